"""What must hold for any screening. Each subtest's answers are listed from the best to the worst."""

from functools import partial

from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from support.routes import from_folder, gist, imported, printed
from support.screenings import (
    ANIMALS,
    FAULTLESS,
    PICTURES,
    Room,
    TypedExaminer,
    assessed,
    corrected,
    findings,
    recalled,
    retelling,
)

from voxcog.device.protocols.loader import load_protocol
from voxcog.device.records.corrections import (
    Correction,
    Credit,
    Exclusion,
    Insertion,
    Rewording,
    Ruling,
    Undo,
)
from voxcog.device.scoring.assess import assess
from voxcog.models.speech import Span

# Shrinking a whole screening takes minutes.
seeded = partial(settings, phases=[Phase.generate])

GIVES_UP = "I don't know."
SEVERITY = ["no_concern_found", "worth_a_follow_up", "see_a_clinician"]
GROUNDWORK = (
    "practice",
    "practice_sight",
    "address_learning",
    "story",
    "naming",
    "words_1",
    "words_2",
    "words_3",
)
"""Later answers are judged by these, so the rules leave them aside."""


def without(name, *items):
    return " ".join(word for word in FAULTLESS[name].split() if word not in items)


LADDERS = {name: [said, GIVES_UP] for name, said in FAULTLESS.items()} | {
    "year": ["2027", "1986"],
    "month": ["March", "June"],
    "time": ["half past ten", "four o'clock"],
    "countdown": [without("countdown", *gone) for gone in ((), ("15",), ("15", "9", "4"))],
    "months_backward": [without("months_backward", *gone) for gone in ((), ("July",), ("July", "April"))],
    "address_recall": [
        *(" ".join(FAULTLESS["address_recall"].split()[:count]) for count in (6, 5, 3, 2, 1)),
        GIVES_UP,
    ],
    "animals": [*(" ".join(ANIMALS.split()[:count]) for count in (15, 10, 9, 8, 7, 2, 1))],
    **{name: [retelling(count) for count in (14, 9, 6, 3, 2, 0)] for name in ("story", "story_delayed")},
    "words_delayed": [recalled(count) for count in (8, 4, 2, 1, 0)],
    "recognition": [*(", ".join(PICTURES[:count]) for count in (12, 7, 6, 1)), GIVES_UP],
}
DAMAGE = (None, "", "*", "<too_noisy>", "<equipment_fault>", "<declined>", "I can't hear you.")


def screenings(protocol, damaged=True, groundwork=True):
    """Mostly good answers, so that every outcome comes up."""

    def answers(name):
        ladder = LADDERS[name]
        if name in GROUNDWORK and not groundwork:
            return st.just(ladder[0])
        unsure = [f"{one} *" for one in ladder] + [f"{one} blur*" for one in ladder]
        return st.sampled_from([ladder[0]] * 3 * len(ladder) + ladder + [*DAMAGE, *unsure][: 99 * damaged])

    return st.fixed_dictionaries(
        {one.name: answers(one.name) for one in load_protocol(protocol).spoken_subtests}
    )


def judged_in(protocol):
    return st.sampled_from(
        [one.name for one in load_protocol(protocol).spoken_subtests if one.name not in GROUNDWORK]
    )


def meaning(result):
    return (
        gist(result),
        result.outcome,
        result.comparisons,
        [(one.score.credited, one.markers) for one in result.answers],
    )


def changes_to(answer):
    """Each concerns one item or one word."""
    items, words = answer.score.items, answer.hearing.words if answer.hearing else ()
    keyed = [at for at, item in enumerate(items) if item.note in ("", "missed", "omitted")]
    credits = [Credit.of(items, at, credited) for at in keyed for credited in (True, False)]
    return credits + [Rewording((word,), text) for word in words for text in ("", "Boston", "15")]


@seeded(max_examples=6)
@given(screenings("standard", damaged=False))
def test_every_route_gives_the_same_result(bundle, models, tmp_path_factory, answers):
    scratch = tmp_path_factory.mktemp("routes")
    direct = assessed(models, **answers)
    assert gist(from_folder(bundle, scratch, "standard", **answers)) == gist(direct)
    assert gist(imported(bundle, scratch, "standard", **answers)) == gist(direct)

    examiner = TypedExaminer(bundle, "en")
    examiner.models = models
    live = Room(examiner).finish(**answers)
    assert meaning(assess(live.protocol, live.person, live.evidence, models)) == meaning(live)
    spoken = [one for one in live.evidence.answers if one.subtest in answers]
    if len(spoken) == len(answers) and all(one.was_taken for one in spoken):
        assert gist(live) == gist(direct)  # Nothing was asked again or left out.

    given = [direct.answer(name).score for name in answers]
    if all(one.status == "ok" and not one.is_open for one in given):
        scores = {one.name: f"{one.score:g}" for one in given}
        (scratch / "raw.csv").write_text(
            f"participant,age,schooling,{','.join(scores)}\nA,72,11,{','.join(scores.values())}"
        )
        (row,) = printed("assess", scratch / "raw.csv")[1]
        assert gist(row | {"subtests": []})[:4] == gist(direct)[:4]


@seeded()
@given(screenings("full"), st.data())
def test_a_correction_that_changes_nothing_leaves_the_result_as_it_was(models, answers, data):
    result = assessed(models, "full", **answers)
    answer = result.answer(data.draw(st.sampled_from(sorted(answers))))
    assume(answer.hearing and not answer.score.is_open)
    items = answer.score.items
    changes = [
        Credit.of(items, at, True) for at, item in enumerate(items) if item.credited and not item.doubtful
    ]
    changes += [Rewording((word,), word.text) for word in answer.hearing.words if not word.doubtful]
    change = data.draw(st.sampled_from([*changes, Ruling(answer.score.score)]))
    assert meaning(corrected(result, models, answer.name, change)) == meaning(result)


@seeded()
@given(screenings("full"), st.data())
def test_a_correction_that_is_undone_leaves_the_result_as_it_was(models, answers, data):
    result = assessed(models, "full", **answers)
    answer = result.answer(data.draw(st.sampled_from(sorted(answers))))
    others = [Ruling(1), Ruling("declined"), Exclusion(Span(0, 2)), Insertion(Span(0.6, 0.9), "dog")]
    changed = corrected(result, models, answer.name, data.draw(st.sampled_from(changes_to(answer) + others)))
    undone = corrected(changed, models, answer.name, Undo(changed.corrections[0].id))
    assert replace(undone, evidence=result.evidence) == result


@seeded()
@given(screenings("standard"), st.data())
def test_the_order_of_corrections_to_different_items_does_not_matter(models, answers, data):
    result = assessed(models, **answers)
    answer = result.answer(data.draw(st.sampled_from(sorted(answers))))
    assume(changes := changes_to(answer))
    chosen = data.draw(
        st.lists(
            st.sampled_from(changes),
            min_size=2,
            max_size=4,
            unique_by=lambda one: repr(getattr(one, "item", None) or one.words),
        )
    )

    def with_(ordered):
        made = (
            Correction(subtest=answer.name, change=one, by="Nurse", seen=at) for at, one in enumerate(ordered)
        )
        return meaning(
            assess(result.protocol, result.person, replace(result.evidence, corrections=tuple(made)), models)
        )

    assert with_(data.draw(st.permutations(chosen))) == with_(chosen)


@seeded(max_examples=100)
@given(screenings("full", groundwork=False), st.data())
def test_a_missing_or_damaged_answer_never_adds_a_certain_finding(models, answers, data):
    name, whole = data.draw(st.sampled_from(sorted(answers))), assessed(models, "full", **answers)
    damages = [*DAMAGE]
    if (tries := whole.evidence.tries(name)) and (hearing := tries[0].hearing) and hearing.words:
        kept = data.draw(st.integers(1, len(hearing.words)))
        cut = replace(hearing, words=hearing.words[:kept], speech=hearing.speech[:kept], duration_s=kept)
        damages += [replace(tries[0], hearing=cut, ends_in_speech=True)] * 4
    damaged = assessed(models, "full", **answers | {name: data.draw(st.sampled_from(damages))})
    assert findings(damaged) <= findings(whole)
    assert damaged.outcome.blessed.lowest <= whole.outcome.blessed.lowest


@seeded(max_examples=60)
@given(screenings("full"), judged_in("full"))
def test_a_further_answer_never_removes_a_finding(models, answers, name):
    assert findings(assessed(models, "full", **answers | {name: None})) <= findings(
        assessed(models, "full", **answers)
    )


@seeded(max_examples=60)
@given(screenings("full"), judged_in("full"))
def test_a_worse_answer_never_gives_a_milder_outcome(models, answers, name):
    levels = (assessed(models, "full", **answers | {name: said}).outcome.level for said in LADDERS[name])
    ranks = [SEVERITY.index(level) for level in levels if level in SEVERITY]
    assert ranks == sorted(ranks)
