"""Small questions put over another screen. Escape answers None to any of them."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.suggester import Suggester
from textual.widgets import Input, OptionList

from drillbook import InputError, PluginError
from drillbook_tui.widgets.close_once_screen import CloseOnceScreen
from drillbook_tui.widgets.hints import BAD, Hints
from drillbook_tui.widgets.pane import Pane

T = TypeVar("T")
Choice = tuple[str | Text, Callable[[], object]]
"""A line of a menu, and what choosing it does."""


class Dialog(CloseOnceScreen[T | None], ModalScreen[T | None], Generic[T]):
    BINDINGS = [Binding("escape", "dismiss", "Cancel")]
    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 50%; }
    Dialog > Vertical {
        width: 70; max-width: 100%; height: auto; max-height: 100%;
        border: round $primary; background: $surface; padding: 0 1;
    }
    Dialog Input, Dialog Input:focus { border: none; height: 1; margin-top: 1; background: $panel; }
    Dialog OptionList { height: auto; max-height: 60vh; margin: 1 0; }
    Dialog Hints { padding: 0; }
    """

    def then(self, go_on: Callable[[T], object]) -> None:
        """Put the question, and go on with its answer unless it is cancelled."""

        def answered(answer: T | None) -> None:
            if answer is not None:
                go_on(answer)

        self.app.push_screen(self, answered)


class Ask(Dialog[T]):
    """Asks for a line of text. If `read` raises, the cause is shown and the question stays."""

    def __init__(
        self,
        question: str,
        read: Callable[[str], T],
        value: str = "",
        *,
        paths: bool = False,
        hint: str = "",
    ) -> None:
        super().__init__()
        self.question, self._reader = question, read
        suggester = _Paths() if paths else None
        self._input = Input(value, hint, suggester=suggester, select_on_focus=False)

    def compose(self) -> ComposeResult:
        complete = [("→", "complete")] if self._input.suggester else []
        with Vertical():
            yield Pane(Text(self.question, "bold"))
            yield self._input
            yield Pane(id="fault")
            yield Hints(("enter", "accept"), *complete, ("esc", "cancel"))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        try:
            answer = self._reader(event.value.strip())
        except (ValueError, OSError, PluginError) as error:
            self.query_one("#fault", Pane).show(Text(cause_of(error), BAD))
        else:
            self.dismiss(answer)


class Choose(Dialog[int]):
    """Asks for one of some choices, and answers with its index."""

    def __init__(self, question: str, choices: Sequence[str | Text]) -> None:
        super().__init__()
        self.question, self.choices = question, choices

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Pane(Text(self.question, "bold"))
            yield OptionList(*map(Text.assemble, self.choices))
            yield Hints(("↑↓", "choose"), ("enter", "accept"), ("esc", "cancel"))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.dismiss(event.option_index)


class _Paths(Suggester):
    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        begun = re.split(r"[/\\]", value)[-1]
        try:
            folder = path_of(value.removesuffix(begun))
            names = sorted(each.name + "/" * each.is_dir() for each in folder.iterdir())
        except (OSError, ValueError):
            return None
        found = (name for name in names if name.startswith(begun) and (begun or name[0] != "."))
        return next((value + name.removeprefix(begun) for name in found), None)


def path_of(text: str) -> Path:
    """A path as it was typed or pasted: perhaps in quotes, perhaps from `~`."""
    try:
        return Path(text.strip("\"'")).expanduser()
    except RuntimeError:
        raise InputError(f"there is no home folder for {text!r}") from None


def offer(question: str, choices: Sequence[Choice]) -> None:
    """Ask for one of some choices, and do it."""
    Choose(question, [label for label, _ in choices]).then(lambda at: choices[at][1]())


def ask_for_a_file(question: str, read: Callable[[Path], T], then: Callable[[T], object]) -> None:
    """Ask for a file's name until it can be `read`, and `then` go on with what it held."""
    Ask(question, lambda text: read(file_of(text)), paths=True).then(then)


def read_number(least: int, most: int, text: str) -> int:
    """A whole number between two limits. Nothing at all is the least."""
    if text and not (text.isdecimal() and len(text) < 9 and least <= int(text) <= most):
        raise InputError(f"give a number from {least} to {most}")
    return int(text or least)


def file_of(text: str) -> Path:
    """A path that was typed, which must not be blank."""
    if text in ("", "-"):
        raise InputError("give the name of a file")
    return path_of(text)


def cause_of(error: Exception) -> str:
    """What went wrong, for a player."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


@contextmanager
def errors_shown(app: App[None]) -> Iterator[None]:
    """Tell the player of a faulty file or plugin, and go on after the block."""
    try:
        yield
    except (InputError, PluginError, OSError) as error:
        app.notify(cause_of(error), severity="error", markup=False)


def file_name_for(title: str, untitled: str) -> Path:
    """A title in lower case, with hyphens between its words."""
    name = "-".join(re.findall(r"\w+", title.casefold()))[:60]
    return Path(f"{name or untitled}.yaml")


def ask_to_save(
    question: str,
    suggested: Path,
    save: Callable[..., object],
    saved: Callable[[Path], object],
) -> None:
    """Ask where to `save` something, and before replacing a file. Then tell `saved` the path.

    `save` takes a path, and raises `FileExistsError` unless it is also given `overwrite`.
    """

    def attempt(text: str) -> Callable[[], object]:
        try:
            save(path := file_of(text))
        except FileExistsError as error:
            choices: list[Choice] = [
                ("Choose another name", partial(ask, path)),
                ("Replace it, and keep the old one as a .bak file", partial(replace, path)),
            ]
            return partial(offer, f"{cause_of(error)}.", choices)
        return partial(saved, path)

    def replace(path: Path) -> None:
        try:
            save(path, overwrite=True)
        except (OSError, InputError) as error:
            ask(path, f"{cause_of(error)}. ")
        else:
            saved(path)

    def ask(path: Path, why: str = "") -> None:
        Ask(why + question, attempt, str(path), paths=True).then(lambda go_on: go_on())

    ask(suggested)
