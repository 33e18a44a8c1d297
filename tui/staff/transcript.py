"""A transcript in which neighbouring words can be selected, by keys or by tapping the first and the last."""

import textwrap

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.geometry import Region
from textual.widgets import Static

from ...device.reports.document import Run
from ...device.reports.terminal import styled


class WordPicker(VerticalScroll):
    BINDINGS = [  # noqa: RUF012
        Binding("left", "move(-1)"),
        Binding("right", "move(1)"),
        Binding("shift+left", "extend(-1)"),
        Binding("shift+right", "extend(1)"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.selected = range(0)
        self._words: list[Run] = []
        self._tapped: int | None = None

    def compose(self) -> ComposeResult:
        yield Static()

    def show(self, words: list[Run], selected: range) -> None:
        self._words, self._tapped = words, None
        self._select(selected)

    def action_move(self, by: int) -> None:
        at = (self.selected[0 if by < 0 else -1] + by) if self.selected else 0
        if at in range(len(self._words)):
            self._select(range(at, at + 1))

    def action_extend(self, by: int) -> None:
        if self.selected.start < self.selected.stop + by <= len(self._words):
            self._select(range(self.selected.start, self.selected.stop + by))

    def on_click(self, event: events.Click) -> None:
        if (at := event.style.meta.get("word")) is not None:
            first = at if self._tapped is None else self._tapped
            self._tapped = at if self._tapped is None else None
            self._select(range(min(first, at), max(first, at) + 1))

    def _select(self, selected: range) -> None:
        self.selected = selected
        words = [styled(run) for run in self._words]
        for at, word in enumerate(words):
            word.stylize(Style(reverse=at in selected, meta={"word": at}))
        self.query_one(Static).update(Text(" ").join(words))
        before = " ".join(run.text for run in self._words[: selected.stop])
        row = len(textwrap.wrap(before, max(1, self.scrollable_content_region.width)))
        self.call_after_refresh(self.scroll_to_region, Region(0, row - 2, 1, 3), animate=False)
