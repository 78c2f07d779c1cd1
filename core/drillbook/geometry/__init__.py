"""The geometry service. It knows no game, and works in whatever measure it is given."""

from drillbook.geometry.gaps import gap, nearest_points
from drillbook.geometry.grids import centre, parse_cell
from drillbook.geometry.lengths import convert, digits_apart, parse_angle, parse_length, show
from drillbook.geometry.poses import Point, Pose, angle_between, bearing, compass
from drillbook.geometry.shapes import Bounds, Shape, bounds_of, extent, joined_bounds, middle_of
