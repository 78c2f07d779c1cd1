"""A rough model of the rest of a game, played a thousand times at once in arrays.

Each unit is a rectangle. In its side's turn it charges if it has even odds, or else follows the way
to its goal, and combats go as the stand-in's would. It serves only to compare options: no order
rests on it. Every array has a row for each unit and a column for each playout. An array of pairs is
by acting unit, other unit and playout. Places and facings are complex numbers, so an offset times a
facing's conjugate has how far it lies ahead as its real part, and to one side as its imaginary.
"""
