"""Screens that close only once."""

from __future__ import annotations

from typing import TypeVar

from textual.await_complete import AwaitComplete
from textual.screen import Screen

T = TypeVar("T")


class Closing(Screen[T]):
    """Textual pops whatever is on top at each `dismiss`, so two quick keys would close two."""

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        on_top = self.app.screen_stack[-1:] == [self]
        return super().dismiss(result) if on_top else AwaitComplete()
