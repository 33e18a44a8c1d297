"""The score of a task that is done against the clock."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ...records.hearing import Hearing
from ...records.scores import Detail, Item, SubtestScore, scored
from ...records.subtests import Subtest
from .scorer import ScoringContext

FINISHED_SHARE = 0.75
"""Someone who gets through less of the task has not done it, however quick, and scores the time limit."""


def timed_score(
    subtest: Subtest,
    hearing: Hearing,
    context: ScoringContext,
    items: Sequence[Item],
    finished: Sequence[bool],
    *,
    heard: Iterable[str],
    details: dict[str, Detail],
) -> SubtestScore:
    """Seconds from the start of the recording, when the stimulus appears, to the end of the last item.

    `finished` says whether the task was done: as heard, then with what is doubtful going each way.
    """
    answering = (index for item in items if item.note != "aside" for index in item.words)
    last_word = max(answering, default=len(hearing.words) - 1)
    time_s = round(_end_s(hearing, last_word), 2)
    seconds = [time_s if done else subtest.limit_s for done in finished]
    # Practice saved them its own length at the most. What came before a late start may have been any length.
    seconds += [max(seconds) + context.practice_s, subtest.limit_s if context.cut_start else seconds[0]]
    if not hearing.timed and all(finished):
        details = details | {"finished": 1}
    score = scored(subtest, seconds[0], seconds, heard=heard, items=items, details=details)
    if not hearing.timed and any(finished):
        return replace(score, status="needs_review", score=None, lowest=0, highest=subtest.limit_s)
    return score


def _end_s(hearing: Hearing, index: int) -> float:
    """From the waveform, since a word's own time may cover a pause, unless a remark runs on from it."""
    word = hearing.words[index]
    speech = max(hearing.speech, key=word.span.overlap_s, default=word.span)
    if not speech.overlap_s(word.span):
        return word.end_s
    runs_on = any(
        speech.overlap_s(after.span) > after.span.duration_s / 2 for after in hearing.words[index + 1 :]
    )
    return min(word.end_s, speech.end_s) if runs_on else speech.end_s
