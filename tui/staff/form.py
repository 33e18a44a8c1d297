"""A question for staff, with any fields that it needs."""

import os
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Input, Select, Static

from ...models.errors import VoxcogError
from ..app import VoxcogApp
from ..widgets.plain import plain
from .page import Action, StaffPage, T, text_box

Values = Mapping[str, str]


class EntryError(VoxcogError):
    """What was typed or chosen cannot be used. The form stays open with it."""


@dataclass(frozen=True)
class Field:
    key: str
    value: str = ""
    secret: bool = False
    options: Mapping[str, str] | None = None
    """Labels by value, to choose from."""


class Form(StaffPage[T]):
    """Each button takes the values. The form closes with what it returns, unless that is None.

    Its messages begin with `name`: a `title` and an `intro`, into which `facts` go, and each field's label.
    A `careful` form does what cannot be undone, so there a press of Enter turns back.
    """

    AUTO_FOCUS = "Input, Select, Button"

    def __init__(
        self,
        name: str,
        buttons: Mapping[str, Callable[[Values], Awaitable[T | None]]],
        fields: Sequence[Field] = (),
        leave: str = "back",
        facts: Mapping[str, object] | None = None,
        careful: bool = False,
    ) -> None:
        super().__init__(name=name)
        self.leave = leave
        self._buttons = buttons
        self._fields = fields
        self._facts = facts or {}
        self.careful = careful

    def body(self) -> ComposeResult:
        with VerticalScroll(can_focus=not self._fields):
            yield Static(plain(self.say(f"{self.name}-intro", **self._facts)), id="intro")
            for field in self._fields:
                label = Static(plain(self.say(f"{self.name}-{field.key}")))
                yield Horizontal(label, self._entry(field), classes="field")

    def actions(self) -> Mapping[str, Action]:
        return {name: partial(self._submit, name) for name in self._buttons}

    def on_mount(self) -> None:
        self.set_title(self.say(f"{self.name}-title", **self._facts))
        if self.careful and self.leave:
            self.query_one(f"#{self.leave}").focus()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.input is self.query(Input).last():
            self.attempt(next(iter(self.actions().values())))
        else:
            self.focus_next()

    def _entry(self, field: Field) -> Input | Select[str]:
        if field.options is None:
            return text_box(field.value, secret=field.secret, id=f"field-{field.key}")
        options = [(plain(f"{label}\n"), value) for value, label in field.options.items()]
        return Select(options, value=field.value, allow_blank=False, compact=True, id=f"field-{field.key}")

    async def _submit(self, button: str) -> None:
        boxes, menus = self.query(Input), self.query(Select)
        entries = {entry.id: str(entry.value).strip() for entry in (*boxes, *menus)}
        values = {field.key: entries[f"field-{field.key}"] for field in self._fields}
        try:
            answer = await self._buttons[button](values)
        except VoxcogError:
            if secrets := [box for box in boxes if box.password]:
                secrets[0].focus()
            for box in secrets:
                box.clear()
            raise
        if answer is not None:
            self.dismiss(answer)


def returning(answer: T) -> Callable[[Values], Awaitable[T]]:
    """A button that only answers the question."""

    async def press(_: Values) -> T:
        return answer

    return press


async def confirm_quit(app: VoxcogApp) -> bool:
    return bool(await app.push_screen_wait(Form("quit", {"quit": returning(True)}, careful=True)))


def whole_number(text: str, limits: range, problem: Callable[..., str]) -> int | None:
    """None if nothing was typed."""
    if text and not (text.isdecimal() and int(text) in limits):
        raise EntryError(problem(least=limits[0], most=limits[-1]))
    return int(text) if text else None


def typed_path(text: str) -> Path:
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 - Path's own raises on "~nobody"
