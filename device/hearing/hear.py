"""From one answer's sound to its evidence. The microphone, files and training all come through here."""

from msgspec.structs import replace

from ...models.messages import message
from ...models.speech import Samples
from ..records.evidence import Answer, Occasion
from ..records.hearing import Doubt, Hearing
from ..records.subtests import Subtest
from .editing import contour_of, cut_edges, pauses_look_cut
from .examiners_words import find_examiner
from .noise.quality import NoiseWatch

LONG_FACTOR = 3


def as_answer(
    subtest: Subtest, samples: Samples, hearing: Hearing, occasion: Occasion, watch: NoiseWatch
) -> Answer:
    """`hearing` with all that the sound says about it. A blocked recording keeps no words."""
    quality = watch.check_answer(samples, hearing.speech, hearing.words)
    answer = Answer(subtest=subtest.name, occasion=occasion, quality=quality)
    if quality.verdict == "block":
        return replace(answer, missing="equipment_fault" if quality.equipment_fault else "too_noisy")
    answer = with_edges(
        subtest, replace(answer, hearing=with_other_sounds(subtest, answer, hearing)), samples
    )
    if not occasion.from_file:
        return answer
    pauses_cut = pauses_look_cut(subtest, hearing)
    signs = {
        "recording-word-for-word": find_examiner(subtest, hearing)[1],
        "recording-pauses-cut": pauses_cut,
        "recording-long": hearing.duration_s > LONG_FACTOR * subtest.limit_s,
    }
    return replace(
        answer,
        pauses_cut=pauses_cut,
        notes=tuple(message(code) for code, found in signs.items() if found),
    )


def with_edges(subtest: Subtest, answer: Answer, samples: Samples) -> Answer:
    """With what shows a recording to be cut or copied."""
    speech, from_file = answer.hearing.speech if answer.hearing else (), answer.occasion.from_file
    starts, ends = cut_edges(samples, speech, from_file)
    # A copy passes for an answer only where two subtests share their key.
    shares_key = subtest.domain == "memory" or subtest.teaches_exhibit
    contour = contour_of(samples, speech) if from_file and shares_key else b""
    return replace(answer, starts_in_speech=starts, ends_in_speech=ends, contour=contour)


def with_other_sounds(subtest: Subtest, answer: Answer, hearing: Hearing) -> Hearing:
    """With whatever lies under a short sound, a dropout, another voice or an examiner's words in doubt."""
    spans = find_examiner(subtest, hearing)[0] if answer.occasion.from_file else []
    examiners = tuple(Doubt(span, message("doubt-examiner")) for span in spans)
    return hearing.with_doubts((answer.quality.doubts if answer.quality else ()) + examiners)
