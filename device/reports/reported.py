"""What the person and a relative answered, and how the scores have changed, in words."""

from collections.abc import Iterator

from ..languages.wording import Wording
from ..records.result import Change, Result
from ..records.subtests import Questionnaire
from .document import Run
from .facts import ends, number, title_of


def reported(result: Result, say: Wording) -> Iterator[Run]:
    for subtest in (one for one in result.protocol.subtests if isinstance(one, Questionnaire)):
        if (score := result.answer(subtest.name).score).score is None:
            continue
        if len(subtest.items) == 1:
            answer = subtest.options[round(score.score) - subtest.first_points]
        else:
            figures = {
                "score": number(score.score, say, 2),
                "most": score.scale.most,
                "least": subtest.first_points,
            }
            answer = say("reported-mean" if subtest.averaged else "reported-sum", **figures)
            answer += f" {say('reported-limit', limit=number(subtest.shows_from, say))}" * bool(subtest.shows)
        yield Run(
            f"{subtest.label}: {answer}", "caution" if subtest.shows in result.outcome.signs else "plain"
        )


def credits_in(result: Result) -> list[str]:
    asked = (one for one in result.protocol.subtests if isinstance(one, Questionnaire))
    return [one.credit for one in asked if one.credit and result.answer(one.name).score.score is not None]


def change_in_words(result: Result, change: Change, say: Wording) -> str:
    earlier = change.earlier
    kind = "fallen" if change.has_fallen else "uncertain" if change.may_have_fallen else "steady"
    return say(
        f"change-{kind}",
        title=title_of(result, change.name, say),
        earlier=number(earlier.score, say),
        when=say("change-on", day=earlier.day.strftime(say("date-short")))
        if earlier.day
        else say("change-earlier"),
        now=ends(change.now, say),
        fall=change.reliable_fall,
    )
