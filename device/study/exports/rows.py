"""The rows of each exported table. A column's meaning stands beside it, and the codebook is made of these."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct

from ...records.classifications import ModelKind, Question
from ...records.corrections import Credit, Exclusion, Insertion, Rewording, Ruling, Undo
from ...records.evidence import Source
from ...records.result import Level
from ...records.scores import Status
from ...records.subtests import Questionnaire, Unit
from ...scoring.comparing import WHOLE_LIST
from .cases import Case

ModelPath = Literal["fast", "reference"]


def _is(meaning: str, needs: Literal["", "names", "transcripts"] = "") -> Meta:
    """A column that `needs` something goes out only when that is asked for."""
    return Meta(description=meaning, extra={"needs": needs})


SubtestName = Annotated[str, _is("The subtest's name in the protocol, or that of a score made of several")]
SubtestStatus = Annotated[Status, _is("The subtest's status. Only ok and needs_review can have a score")]


class Keys(Struct, frozen=True):
    participant: Annotated[
        str, _is("The study code, or else a random id. It ends in ~ and an id while two share a code")
    ]
    visit: Annotated[int, _is("The person's screenings, in the order of their dates or labels")]
    screening: Annotated[str, _is("The screening's id, the same on every device")]
    visit_label: Annotated[str, _is("What the imported files called the visit")]
    day: Annotated[date | None, _is("The date of the screening")]

    @classmethod
    def of(cls, case: Case) -> Self:
        entry, started_at = case.entry, case.result.started_at
        return cls(
            case.participant, entry.visit, entry.id, entry.visit_label, started_at and started_at.date()
        )


class Versions(Struct, frozen=True):
    protocol: Annotated[str, _is("The protocol's name")]
    form: Annotated[int, _is("Which parallel form was given")]
    language: Annotated[str, _is("The language of the test")]
    version: Annotated[str, _is("The version of voxcog that scored it")]
    bundle: Annotated[str, _is("The fingerprint of the models")]

    @classmethod
    def of(cls, case: Case) -> Self:
        result, protocol = case.result, case.result.protocol
        return cls(protocol.name, protocol.form, protocol.language, result.version, result.bundle_fingerprint)


class ScreeningRow(Struct, frozen=True, kw_only=True):
    name: Annotated[str, _is("The person's name", needs="names")]
    clock_trusted: Annotated[bool, _is("The clock was synchronised, or someone confirmed the date")]
    source: Annotated[Source, _is("Given by voxcog, or imported")]
    device: Annotated[str, _is("The name that staff gave the device, or what an imported table calls it")]
    examiner: Annotated[str, _is("Who gave or started it, where that was noted")]
    consent: Annotated[
        str, _is("yes if the person agreed on the device, or else what an imported table says")
    ]
    consent_wording: Annotated[str, _is("The study's own words that they agreed to. Empty for voxcog's")]
    keeps_audio: Annotated[bool, _is("They agreed that their recordings are kept")]
    age_years: Annotated[int | None, _is("Age on the day")]
    schooling_years: Annotated[int | None, _is("Years of schooling")]
    sex: Annotated[Literal["female", "male"] | None, _is("Sex")]
    status: Annotated[Literal["ok", "needs_review"], _is("Whether any score is still in doubt")]
    outcome: Annotated[Level, _is("The screening's outcome, which is not a diagnosis")]
    outcome_best: Annotated[Level, _is("The outcome with every missing and doubtful item for the person")]
    outcome_worst: Annotated[Level, _is("The outcome with every such item against them")]
    blessed: Annotated[float | None, _is("Weighted errors on the Short Blessed items, 0 to 28")]
    word_list_z: Annotated[float | None, _is("Learning and delayed recall together, against their norm")]
    findings: Annotated[str, _is("What raised the outcome, each as kind:subtest, with spaces between")]
    signs: Annotated[str, _is("What the questionnaires show, such as low_mood, with spaces between")]
    site_points: Annotated[float | None, _is("Total points by the site's own norm tables")]
    estimated_total: Annotated[float | None, _is("The total as a site's trained model estimates it")]
    corrections: Annotated[int, _is("How many corrections staff made")]

    @classmethod
    def all_of(cls, case: Case) -> Iterator[Self]:
        result, outcome, paperwork = case.result, case.result.outcome, case.result.evidence.paperwork
        agreed = result.source == "microphone" and result.person.consented
        yield cls(
            name=case.entry.person.name,
            clock_trusted=result.clock_trusted,
            source=result.source,
            device=paperwork.device or result.evidence.site,
            examiner=paperwork.examiner,
            consent="yes" if agreed else paperwork.consent,
            consent_wording=result.protocol.consent if agreed else "",
            keeps_audio=result.person.keeps_audio,
            age_years=result.person.age_years,
            schooling_years=result.person.schooling_years,
            sex=result.person.sex,
            status="needs_review" if case.in_doubt else "ok",
            outcome=outcome.level,
            outcome_best=outcome.best,
            outcome_worst=outcome.worst,
            blessed=outcome.blessed.value if outcome.blessed else None,
            word_list_z=next((one.z.value for one in result.comparisons if one.subtest == WHOLE_LIST), None),
            findings=" ".join(f"{one.kind}:{one.subtest}" for one in outcome.findings if one.certain),
            signs=" ".join(outcome.signs),
            site_points=result.points.total if result.points else None,
            estimated_total=result.total.value if result.total else None,
            corrections=len(result.corrections),
        )


class SubtestRow(Struct, frozen=True, kw_only=True):
    subtest: SubtestName
    status: SubtestStatus
    score: Annotated[float | None, _is("The score. It is empty when missing, and never zero for that")]
    lowest: Annotated[float, _is("The least that it can be, with doubtful and missing items")]
    highest: Annotated[float, _is("The most that it can be, with doubtful and missing items")]
    model_score: Annotated[float | None, _is("The score as a site's trained model estimates it")]
    unit: Annotated[Unit, _is("What the score counts. For errors, missed and seconds, less is better")]
    z: Annotated[float | None, _is("Standard deviations from the norm, where one covers the person")]
    delay_s: Annotated[float | None, _is("Seconds from the stimulus to its recall")]
    start_s: Annotated[float | None, _is("Where it starts in a longer file that it was cut from")]
    end_s: Annotated[float | None, _is("Where it ends there")]
    audio_quality: Annotated[Literal["ok", "warn", "block"] | None, _is("The noise check's verdict")]
    path: Annotated[ModelPath | None, _is("Which recogniser heard it")]
    corrections: Annotated[int, _is("How many corrections staff made to it")]
    warnings: Annotated[str, _is("Anything else that bears on its validity")]
    transcript: Annotated[str, _is("What was heard, after corrections", needs="transcripts")]

    @classmethod
    def all_of(cls, case: Case) -> Iterator[Self]:
        z_scores = {comparison.subtest: comparison.z.value for comparison in case.result.comparisons}
        cuts = {
            one.id: one.cut.span
            for one in case.result.evidence.answers
            if one.cut and one.cut.note in one.notes
        }
        for answer in case.scores:
            cut = cuts.get(answer.id)
            yield cls(
                subtest=answer.name,
                status=answer.score.status,
                start_s=cut.start_s if cut else None,
                end_s=cut.end_s if cut else None,
                score=answer.score.score,
                lowest=answer.score.lowest,
                highest=answer.score.highest,
                model_score=answer.estimate.score if answer.estimate else None,
                unit=answer.score.scale.unit,
                z=z_scores.get(answer.name),
                delay_s=answer.occasion.delay_s,
                audio_quality=answer.quality.verdict if answer.quality else None,
                path=answer.hearing.provenance.path if answer.hearing else None,
                corrections=sum(one.subtest == answer.name for one in case.result.corrections),
                warnings=" ".join(case.warnings_of(answer)),
                transcript=answer.hearing.text if answer.hearing else "",
            )


class ItemRow(Struct, frozen=True, kw_only=True):
    subtest: SubtestName
    status: SubtestStatus
    position: Annotated[int, _is("Its place among the subtest's items, from 1")]
    item: Annotated[str, _is("What was asked for or credited. Other words are there only with transcripts")]
    credited: Annotated[bool | None, _is("It earned credit. Empty for a questionnaire")]
    points: Annotated[int | None, _is("Of a questionnaire's item")]
    doubtful: Annotated[bool, _is("It may be the machine's mistake, and is scored both ways")]
    reviewed: Annotated[bool, _is("Staff have ruled on it")]
    note: Annotated[str, _is("Such as repeat, intrusion or omitted")]
    start_s: Annotated[float | None, _is("When it was said, from the start of the answer")]
    end_s: Annotated[float | None, _is("When it ended")]
    said: Annotated[str, _is("The words that it rests on", needs="transcripts")]

    @classmethod
    def all_of(cls, case: Case) -> Iterator[Self]:
        for answer in case.result.answers:
            subtest, words = case.result.subtest(answer.name), answer.hearing.words if answer.hearing else ()
            own = partial(cls, subtest=answer.name, status=answer.score.status)
            for position, item in enumerate(answer.score.items, 1):
                is_key = item.credited or not item.words or item.note == "repeat" or bool(subtest.cues)
                yield own(
                    position=position,
                    item=item.label if is_key or case.disclosure.transcripts else "",
                    credited=item.credited,
                    points=None,
                    doubtful=item.doubtful,
                    reviewed=item.reviewed,
                    note=item.note,
                    start_s=item.span.start_s if item.span else None,
                    end_s=item.span.end_s if item.span else None,
                    said=" ".join(words[at].text for at in item.words),
                )
            if isinstance(subtest, Questionnaire):
                choices = (
                    one for tried in case.result.evidence.tries(answer.name)[-1:] for one in tried.choices
                )
                blank = partial(
                    own,
                    credited=None,
                    doubtful=False,
                    reviewed=False,
                    note="",
                    start_s=None,
                    end_s=None,
                    said="",
                )
                for position, (text, choice) in enumerate(zip(subtest.items, choices, strict=False), 1):
                    yield blank(
                        position=position,
                        item=text,
                        points=None if choice is None else subtest.first_points + choice,
                    )


class CorrectionRow(Struct, frozen=True, kw_only=True):
    subtest: SubtestName
    status: Annotated[Literal["standing", "undone"], _is("Whether it still counts")]
    correction: Annotated[str, _is("Its id, the same on every device")]
    at: Annotated[str, _is("When it was made, by that device's clock")]
    by: Annotated[str, _is("Who made it")]
    kind: Annotated[
        Literal["ruling", "credit", "rewording", "insertion", "exclusion", "undo"], _is("What it changes")
    ]
    score: Annotated[str, _is("Of a ruling: the score that was set, or why there is none")] = ""
    item: Annotated[
        str, _is("Of a credit: the item. One that was refused is there only with transcripts")
    ] = ""
    credited: Annotated[bool | None, _is("Of a credit: whether the item earns it")] = None
    start_s: Annotated[float | None, _is("Where the change starts, from the start of the answer")] = None
    end_s: Annotated[float | None, _is("Where it ends")] = None
    undoes: Annotated[str, _is("Of an undo: the correction that no longer counts")] = ""
    heard: Annotated[str, _is("Of a rewording: the words as they were", needs="transcripts")] = ""
    said: Annotated[
        str, _is("Of a rewording or an insertion: the words as they are", needs="transcripts")
    ] = ""

    @classmethod
    def all_of(cls, case: Case) -> Iterator[Self]:
        corrections = sorted(case.result.corrections, key=lambda one: (one.subtest, one.seen, one.at, one.id))
        undone = {one.change.correction for one in corrections if isinstance(one.change, Undo)}
        for one in corrections:
            row = partial(
                cls,
                subtest=one.subtest,
                status="undone" if one.id in undone else "standing",
                correction=one.id,
                at=one.at.isoformat(timespec="seconds"),
                by=one.by,
            )
            match change := one.change:
                case Ruling(score):
                    yield row(kind="ruling", score=score if isinstance(score, str) else f"{score:g}")
                case Credit(item, credited):
                    is_key = credited or item.credited or not item.words or case.disclosure.transcripts
                    yield row(kind="credit", item=item.label * is_key, credited=credited)
                case Rewording(words, text):
                    heard = " ".join(word.text for word in words)
                    yield row(
                        kind="rewording",
                        start_s=words[0].start_s,
                        end_s=words[-1].end_s,
                        heard=heard,
                        said=text,
                    )
                case Insertion(span, text):
                    yield row(kind="insertion", start_s=span.start_s, end_s=span.end_s, said=text)
                case Exclusion(span):
                    yield row(kind="exclusion", start_s=span.start_s, end_s=span.end_s)
                case _:
                    yield row(kind="undo", undoes=change.correction)


class MeasureRow(Struct, frozen=True):
    subtest: SubtestName
    status: Annotated[Status, _is("The status of the words, which a score that staff set does not settle")]
    measure: Annotated[str, _is("A speech marker, or a detail of the score")]
    value: Annotated[float | None, _is("Empty if it could not be computed")]

    @classmethod
    def all_of(cls, case: Case) -> Iterator[Self]:
        for answer in case.result.answers:
            for name, value in {**answer.score.details, **answer.markers}.items():
                if not isinstance(value, str | tuple):  # Those may quote the person.
                    yield cls(answer.name, answer.measures_status, name, value)


class ClassifierRow(Struct, frozen=True, kw_only=True):
    subtest: SubtestName
    classifier: Annotated[str, _is("Its name in the bundle")]
    model: Annotated[ModelKind, _is("Trees over markers, a text model, or a linear one")]
    question: Annotated[Question, _is("Impaired or not, or Alzheimer's or another cause")]
    status: Annotated[
        Literal["ok", "needs_review", "withheld"], _is("Withheld if the answer is unlike the cohort's")
    ]
    probability: Annotated[float | None, _is("It holds only at the cohort's prevalence")]
    threshold: Annotated[float, _is("The probability from which it counts as a yes")]
    cohort: Annotated[str, _is("The people that it was trained on")]
    prevalence: Annotated[float, _is("The share of yes in that cohort")]
    path: Annotated[ModelPath, _is("Which form of the model ran")]
    weights: Annotated[str, _is("The fingerprint of its weights")]

    @classmethod
    def all_of(cls, case: Case) -> Iterator[Self]:
        for answer in case.result.answers:
            for one in answer.classifiers:
                yield cls(
                    subtest=answer.name,
                    classifier=one.name,
                    model=one.model,
                    question=one.question,
                    status="withheld"
                    if one.probability is None
                    else "needs_review"
                    if one.doubtful
                    else "ok",
                    probability=one.probability,
                    threshold=one.threshold,
                    cohort=one.cohort.name,
                    prevalence=one.cohort.prevalence,
                    path=one.provenance.path,
                    weights=one.fingerprint,
                )
