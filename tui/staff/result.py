"""One result, a section to a tab."""

import asyncio
from collections.abc import Mapping
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static, TabbedContent, TabPane, Tabs

from ...device.records.result import Result
from ...device.reports.classifiers import Explanations, explain_result
from ...device.reports.describe import full_report
from ...device.reports.document import Report
from ...device.reports.files import write_staff_reports
from ...device.reports.terminal import drawn
from ..widgets.plain import plain
from .form import EntryError, Field, Form, Values, typed_path
from .page import Action, StaffPage
from .shift import Shift


class ResultScreen(StaffPage[None]):
    """Without a store there is no history, and a review is not kept."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS = [Binding("right", "turn(True)", priority=True), Binding("left", "turn(False)", priority=True)]  # noqa: RUF012

    def __init__(self, result: Result, shift: Shift | None = None) -> None:
        super().__init__()
        self.leave = "back" if shift else "quit"
        self._shift = shift or Shift()
        self._store = store = self._shift.store
        self._result = result
        self._original = store.revisions(result.id)[0] if store else result
        self._history = store.history(result.person.id) if store else []
        self._explanations: Explanations | None = None

    def body(self) -> ComposeResult:
        report = self._report()
        yield Static(plain(report.facts))
        with TabbedContent():
            for section in report.sections:
                with TabPane(section.title, id=section.key), VerticalScroll():
                    yield Static(drawn(section.blocks))

    def actions(self) -> Mapping[str, Action]:
        actions = {"review": self._review, "report": self._save_reports}
        return actions | {"erase": self._erase} if self._store else actions

    def on_mount(self) -> None:
        report = self._report()
        self.set_title(f"{report.name} · {report.title}")

    def on_tabbed_content_tab_activated(self, event: TabbedContent.TabActivated) -> None:
        event.pane.query_one(VerticalScroll).focus()
        if event.pane.id == "classifiers" and self._explanations is None:
            self.run_worker(self._show_explanations(), group="explain", exclusive=True)

    def action_turn(self, forward: bool) -> None:
        tabs = self.query_one(Tabs)
        self.set_focus(None)  # A pane that holds the focus would pull its tab back.
        tabs.action_next_tab() if forward else tabs.action_previous_tab()

    def _report(self) -> Report:
        return full_report(self._result, self.say.language, self._history, self._original, self._explanations)

    async def _explain(self) -> None:
        """The models run only when someone asks to see why."""
        if self._explanations is None:
            self._explanations = await asyncio.to_thread(
                explain_result, self.app.launch.bundle_folder, self._result
            )

    async def _show_explanations(self) -> None:
        await self._explain()
        (section,) = (section for section in self._report().sections if section.key == "classifiers")
        self.query_one("#classifiers Static", Static).update(drawn(section.blocks))

    async def _review(self) -> None:
        from .review import ReviewScreen

        self.workers.cancel_group(self, "explain")
        review = ReviewScreen(self._result, self._shift)
        await self.app.push_screen_wait(review)
        if review.result is not self._result:
            self._result, self._explanations = review.result, None
        await self.recompose()
        self.on_mount()

    async def _save_reports(self) -> None:
        async def save(values: Values) -> Path:
            if not values["folder"]:
                raise EntryError(self.say("problem-no-folder"))
            await self._explain()
            folder = typed_path(values["folder"])
            path = await asyncio.to_thread(
                write_staff_reports, self._result, self._history, self._report(), folder
            )
            self._shift.reports_folder = str(folder)
            return path

        form = Form("save_report", {"save": save}, [Field("folder", self._shift.reports_folder)])
        if path := await self.app.push_screen_wait(form):
            self.tell(self.say("save-report-done", path=path))

    async def _erase(self) -> None:
        if not (store := self._store):
            return

        async def screening(_: Values) -> bool:
            await asyncio.to_thread(store.discard, self._result.id)
            return True

        async def person(_: Values) -> bool:
            await asyncio.to_thread(store.erase_person, self._result.person.id)
            return True

        buttons = {"erase_screening": screening, "erase_person": person}
        if await self.app.push_screen_wait(
            Form("erase", buttons, facts={"name": self._report().name}, careful=True)
        ):
            self.dismiss()
