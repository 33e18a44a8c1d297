"""Listening to an answer, and correcting what the machine made of it."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from ...device.hearing.audio.speaker import Speaker
from ...device.records.corrections import Change, Correction, Credit, Exclusion, Insertion, Rewording
from ...device.records.hearing import Hearing
from ...device.records.result import Result, ScoredAnswer
from ...device.reports.answers import marked_words
from ...device.reports.changes import change_text
from ...device.reports.document import Run, paragraph
from ...device.reports.facts import item_run, name_of, score_run
from ...device.reports.outcome import headline
from ...device.reports.terminal import drawn, styled
from ...device.scoring.review import correct
from ...device.session.waiting import in_thread
from ...models.speech import Samples, Span, Word
from ..app import Launch
from ..person.screening import examiner_for
from .form import EntryError, Field, Form, Values, returning
from .page import Action, StaffPage
from .questions import ask_reviewer, ask_ruling, ask_undo
from .settings import needs_headset
from .shift import Shift
from .spots import Spot, all_spots, doubtful_spots
from .transcript import WordPicker

CONTEXT_S = 0.4  # A word that is cut at its estimated edges is hard to make out.


class ReviewScreen(StaffPage[None]):
    """Each correction is scored and stored at once. `result` is the newest revision."""

    AUTO_FOCUS = "#list"

    def __init__(self, result: Result, shift: Shift) -> None:
        super().__init__()
        self.result = result
        self._shift = shift
        self._reviewer = ""
        self._doubtful: list[Spot] = []
        self._spots: list[Spot] = []

    def body(self) -> ComposeResult:
        with Horizontal(id="panes"):
            yield OptionList(id="list")
            yield Vertical(Static(id="about"), WordPicker(), id="answer")

    def actions(self) -> Mapping[str, Action]:
        return {
            "listen": self._listen,
            "credit": partial(self._credit, True),
            "no_credit": partial(self._credit, False),
            "reword": self._reword,
            "exclude": self._exclude,
            "rule": self._rule,
            "undo": self._undo,
        }

    def on_mount(self) -> None:
        self._list()

    def on_screen_resume(self) -> None:
        self._keep_mark_in_view()

    def tell(self, text: str, style: str = "bold") -> None:
        super().tell(text, style)
        self._keep_mark_in_view()

    def _keep_mark_in_view(self) -> None:
        """A message, or a title of two lines, takes rows from the list."""
        for options in self.query(OptionList):
            self.call_after_refresh(options.scroll_to_highlight)

    def on_option_list_option_highlighted(self) -> None:
        self._show()

    def on_option_list_option_selected(self) -> None:
        self.attempt(self._listen)

    @property
    def _spot(self) -> Spot:
        return self._spots[self.query_one(OptionList).highlighted or 0]

    @property
    def _answer(self) -> ScoredAnswer:
        return self.result.answer(self._spot.subtest)

    @property
    def _hearing(self) -> Hearing:
        return self._answer.hearing or Hearing(words=(), timed=False)

    def _selection(self) -> tuple[tuple[Word, ...], Span | None]:
        selected = self.query_one(WordPicker).selected
        words = tuple(self._hearing.words[at] for at in selected)
        if selected == self._spot.words_in(self._hearing):
            return words, self._spot.span
        return words, Span(words[0].start_s, words[-1].end_s) if self._hearing.timed else None

    def _list(self) -> None:
        """A settled doubt leaves the list, and the next one takes its place under the mark."""
        options = self.query_one(OptionList)
        place, before = options.highlighted or 0, len(self._doubtful)
        self._doubtful = doubtful_spots(self.result)
        if self._spots and place >= before:
            place += len(self._doubtful) - before
        self._spots = self._doubtful + all_spots(self.result)
        runs = [self._label(spot, at < len(self._doubtful)) for at, spot in enumerate(self._spots)]
        options.set_options([Option(Text(" " * indent) + styled(run) + "\n") for indent, run in runs])
        options.highlighted = min(place, len(self._spots) - 1)
        outcome = headline(self.result.outcome.level, self.result.outcome.at_least, self.say)
        name = name_of(self.result.person, self.say)
        self.set_title(self.say("review-title", name=name, outcome=outcome, doubts=len(self._doubtful)))
        self._show()

    def _label(self, spot: Spot, doubtful: bool) -> tuple[int, Run]:
        title = self.result.subtest(spot.subtest).label
        if spot.item:
            return 0 if doubtful else 1, item_run(spot.item, self.say)
        if spot.doubt:
            return 0, Run(f"? {self.say(spot.doubt.reason)}", "caution")
        return 0, Run(f"? {title}", "caution") if doubtful else Run(title, "strong")

    def _show(self) -> None:
        answer, spot = self._answer, self._spot
        score = score_run(answer.score, self.say)
        about = [
            paragraph(self.result.subtest(answer.name).label, "strong"),
            paragraph(score.text, score.mark),
        ]
        about += [paragraph(self.say(one), "caution") for one in answer.warnings]
        hint = self.say("review-no-item" if spot.doubt else "review-key")
        self.query_one("#about", Static).update(drawn([*about, paragraph(hint, "quiet")]))
        for button in self.query("#credit, #no_credit"):
            button.disabled = spot.item is None
        runs = marked_words(self._hearing, answer.score.items)
        self.query_one(WordPicker).show(runs, spot.words_in(self._hearing))

    async def _listen(self) -> None:
        """A second press stops it."""
        if self.workers.cancel_group(self, "listen"):
            return
        store, (_, span) = self._shift.store, self._selection()
        if not store or (samples := await asyncio.to_thread(store.audio, self._answer.id)) is None:
            raise EntryError(self.say("problem-no-audio"))
        if await needs_headset(store):
            raise EntryError(self.say("problem-listen-no-headset"))
        clip = Span(span.start_s - CONTEXT_S, span.end_s + CONTEXT_S).cut(samples) if span else samples
        self.run_worker(self._play(Speaker(store.site.speaker), clip), group="listen")

    async def _play(self, speaker: Speaker, clip: Samples) -> None:
        with self.showing_errors():
            await in_thread(partial(speaker.play, clip), speaker.stop)

    async def _credit(self, credited: bool) -> None:
        if self._spot.item:
            await self._correct(Credit.of(self._answer.score.items, self._spot.at, credited))

    async def _undo(self) -> None:
        await self._correct(await ask_undo(self.app, self.result, self._spot.subtest))

    async def _reword(self) -> None:
        words, span = self._selection()
        if not (words or span) and self._hearing.words:
            raise EntryError(self.say("problem-no-words"))

        async def reword(values: Values) -> Change:
            if words:
                return Rewording(words, " ".join(values["text"].split()))
            return Insertion(span or Span(0, self._hearing.duration_s), values["text"])

        heard = " ".join(word.text for word in words)
        others = ", ".join(other.text for word in words for other in word.alternatives) or "–"
        form = Form(
            "reword", {"save": reword}, [Field("text", heard)], facts={"heard": heard, "others": others}
        )
        await self._correct(await self.app.push_screen_wait(form))

    async def _exclude(self) -> None:
        words, span = self._selection()
        if not (words or span):
            raise EntryError(self.say("problem-no-words"))
        change: Change = Exclusion(span) if span else Rewording(words, "")
        facts = {"heard": " ".join(word.text for word in words)}
        await self._correct(
            await self.app.push_screen_wait(Form("exclude", {"exclude": returning(change)}, facts=facts))
        )

    async def _rule(self) -> None:
        await self._correct(
            await ask_ruling(self.app, self.result.subtest(self._answer.name), self._answer.score)
        )

    async def _correct(self, change: Change | None) -> None:
        if change and not self._reviewer:
            self._reviewer = await ask_reviewer(self.app, self._shift.reviewer)
        if not (change and self._reviewer):
            return
        self._shift.reviewer = self._reviewer
        correction = Correction(subtest=self._spot.subtest, change=change, by=self._reviewer)
        self.result = await asyncio.to_thread(self._rescored, self.app.launch, correction)
        self._list()
        score = score_run(self.result.answer(correction.subtest).score, self.say).text
        self.tell(self.say("review-done", change=change_text(change, self.result, self.say), score=score))

    def _rescored(self, launch: Launch, correction: Correction) -> Result:
        examiner = examiner_for(
            replace(launch, simulated=self.result.simulated), self.result.protocol.language
        )
        result = correct(self.result, [correction], examiner.models)
        if self._shift.store:
            return self._shift.store.save_result(result)
        return result
