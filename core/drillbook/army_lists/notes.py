"""What an import assumed or skipped, with what may change a ruling first."""

GUESS = ", so it is "
"""Notes that differ only after these words make one sentence."""


class Notes:
    """Each note once, with every unit that it is about. One in brackets changes no ruling."""

    def __init__(self) -> None:
        self._units: dict[str, dict[str, None]] = {}

    def add(self, note: str, *units: str) -> None:
        self._units.setdefault(note, {}).update(dict.fromkeys(units))

    def sentences(self) -> tuple[list[str], list[str]]:
        """The main notes, from what was skipped down to what was guessed, and the others."""
        main: dict[str, str] = {}
        other: dict[str, str] = {}
        for note in sorted(self._units, key=lambda n: (not n.startswith("skipped"), GUESS in n)):
            minor = note.startswith("(") and note.endswith(")")
            words, sentences = (note[1:-1], other) if minor else (note, main)
            units = [each for each in self._units[note] if not words.startswith(f"skipped {each},")]
            about = f": {', '.join(units)}" if units else ""
            start, _, guess = words.partition(GUESS)
            if guess and start in sentences:
                sentences[start] += f" It is {guess}{about}."
            else:
                sentences[start] = f"{words[:1].upper()}{words[1:]}{about}."
        return list(main.values()), list(other.values())
