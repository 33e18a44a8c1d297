"""A FHIR R4 bundle. Only the Blessed total has a LOINC code, so the rest have a code system of their own."""

import re
import uuid
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import msgspec

from ....models.errors import VoxcogError
from ....models.messages import verbatim
from ...languages.wording import ENGLISH
from ...records.result import ScoredAnswer
from ...reports.facts import title_of
from ...reports.outcome import word_outcome
from ...store.store import Store
from ..totals import blessed_score
from .cases import Case, Disclosure, undisputed_cases_in

NAMESPACE = uuid.UUID("0e6c5d0a-7f4b-4c1e-9a53-2d8b61f7c3a4")
CODE_SYSTEM = NAMESPACE.urn
SCREENING = ("screening", "voxcog spoken cognitive screening")
CATEGORIES = (
    ("http://terminology.hl7.org/CodeSystem/observation-category", "survey"),
    ("http://hl7.org/fhir/us/core/CodeSystem/us-core-category", "cognitive-status"),
)
BLESSED_LOINC = {"system": "http://loinc.org", "code": "72173-8"}
REWORDED = "The Short Blessed items, reworded and scored by machine. This form has not been validated."
ABSENT_REASON_SYSTEM = "http://terminology.hl7.org/CodeSystem/data-absent-reason"
ABSENT_REASONS = {
    "no_response": "asked-unknown",
    "declined": "asked-declined",
    "equipment_fault": "error",
    "too_noisy": "error",
    "could_not_hear": "not-performed",
    "could_not_see": "not-performed",
    "not_given": "not-performed",
}

Json = dict[str, object]


def write_fhir(store: Store, folder: Path, disclosure: Disclosure, system: str = "") -> None:
    """Classifiers stay out: RiskAssessment is for validated models, and a screening is never a Condition."""
    if system and not re.fullmatch(r"(https?://|urn:)\S+", system):
        raise VoxcogError("A FHIR system is a URI, such as https://example.org/our-study/participants.")
    resources = _Resources(disclosure, system or uuid.UUID(store.study_id).urn)
    with (folder / "fhir_bundle.json").open("wb") as file:
        file.write(b'{"resourceType": "Bundle", "type": "collection", "entry": [')
        for index, resource in enumerate(resources.of(store)):
            entry = {"fullUrl": f"urn:uuid:{resource['id']}", "resource": resource}
            file.write((b",\n" if index else b"\n") + msgspec.json.encode(entry))
        file.write(b"\n]}\n")


class _Resources:
    """Ids follow from what they stand for, so a second export updates the first."""

    def __init__(self, disclosure: Disclosure, system: str) -> None:
        self._system = system
        self._disclosure = disclosure
        self._codes: dict[str, str] = {}

    def of(self, store: Store) -> Iterator[Json]:
        written = set()
        for case in undisputed_cases_in(store, self._disclosure):
            for shared in (self._patient(case), _device(case)):
                if shared["id"] not in written:
                    written.add(shared["id"])
                    yield shared
            scores = [*(self._score(case, answer) for answer in case.scores), *self._blessed(case)]
            yield from scores
            yield from self._summary(case, scores)
        concepts = [{"code": code, "display": display} for code, display in self._codes.items()]
        about = {"url": CODE_SYSTEM, "name": "Voxcog", "status": "active", "content": "fragment"}
        yield _resource("CodeSystem", "", **about, caseSensitive=True, concept=concepts)

    def _patient(self, case: Case) -> Json:
        person = case.entry.person
        return _resource(
            "Patient",
            f"{self._system} {case.participant}",
            identifier=[{"system": self._system, "value": case.participant}],
            name=[{"text": person.name}] if self._disclosure.names and person.name.strip() else None,
            gender=person.sex,
        )

    def _score(self, case: Case, answer: ScoredAnswer, title: str = "") -> Json:
        score, title = answer.score, title or title_of(case.result, answer.name, ENGLISH).strip()
        code = self._concept(f"subtest-{'-'.join(answer.name.split())}", title or answer.name)
        notes = case.warnings_of(answer)
        if self._disclosure.transcripts and answer.hearing and answer.hearing.words:
            notes.append(f"Transcript: {answer.hearing.text}")
        if score.score is None:
            reason = {"system": ABSENT_REASON_SYSTEM, "code": ABSENT_REASONS.get(score.status, "unknown")}
            ours = self._coding(f"status-{score.status}", ENGLISH(f"status-{score.status}"))
            value: Json = {"dataAbsentReason": {"coding": [reason, ours]}}
        else:
            value = {"valueQuantity": _quantity(score.score, score.scale.unit)}
        if score.status == "needs_review":
            ends = {
                "low": _quantity(score.lowest, score.scale.unit),
                "high": _quantity(score.highest, score.scale.unit),
            }
            bounds = self._concept("bounds", "The score with doubtful items counted either way")
            value["component"] = [{"code": bounds, "valueRange": ends}]
        return self._observation(
            case, f"/{answer.name}", code, note=[{"text": note} for note in notes], **value
        )

    def _blessed(self, case: Case) -> Iterator[Json]:
        if score := blessed_score(case.result):
            answer = ScoredAnswer(score=score, measures_status=score.status, warnings=(verbatim(REWORDED),))
            observation = self._score(case, answer, "Short Blessed total")
            ours = self._coding(f"subtest-{score.name}", "")
            yield observation | {"code": {"coding": [BLESSED_LOINC, ours], "text": ours["display"]}}

    def _summary(self, case: Case, scores: list[Json]) -> Iterator[Json]:
        level, wording = case.result.outcome.level, word_outcome(case.result, ENGLISH)
        code, outcome = (
            self._concept(*SCREENING),
            self._concept(f"outcome-{level}", ENGLISH(f"headline-{level}")),
        )
        members = [_reference(score) for score in scores]
        yield (panel := self._observation(case, "", code, valueCodeableConcept=outcome, hasMember=members))
        yield _resource(
            "DiagnosticReport",
            case.result.id,
            **self._context(case),
            code=code,
            result=[_reference(panel)],
            conclusionCode=[outcome],
            conclusion=" ".join(
                (f"{wording.headline}.", *wording.basis, wording.next_step, *wording.cautions)
            ),
        )

    def _observation(self, case: Case, part: str, code: Json, **fields: object) -> Json:
        protocol = case.result.protocol
        return _resource(
            "Observation",
            case.result.id + part,
            **self._context(case),
            category=[{"coding": [{"system": system, "code": name}]} for system, name in CATEGORIES],
            code=code,
            method={"text": f"Protocol {protocol.name}, form {protocol.form}, language {protocol.language}"},
            device=_reference(_device(case)),
            **fields,
        )

    def _context(self, case: Case) -> Json:
        """A date from a clock that nobody confirmed is left out."""
        result = case.result
        at = result.started_at if result.clock_trusted else None
        return {
            "status": "final" if case.reviewed else "preliminary",
            "subject": _reference(self._patient(case)),
            "effectiveDateTime": at
            and (at.isoformat(timespec="seconds") if not result.evidence.day_only else at.date()),
        }

    def _coding(self, code: str, display: str) -> Json:
        return {"system": CODE_SYSTEM, "code": code, "display": self._codes.setdefault(code, display)}

    def _concept(self, code: str, display: str) -> Json:
        return {"coding": [self._coding(code, display)], "text": display}


def _device(case: Case) -> Json:
    versions = {"voxcog": case.result.version, "models": case.result.bundle_fingerprint}
    return _resource(
        "Device",
        " ".join(versions.values()),
        deviceName=[{"name": "voxcog", "type": "model-name"}],
        version=[{"type": {"text": what}, "value": value} for what, value in versions.items()],
    )


def _quantity(value: float, unit: str) -> Json:
    code = "s" if unit == "seconds" else f"{{{unit}}}"
    return {"value": round(value, 2), "unit": unit, "system": "http://unitsofmeasure.org", "code": code}


def _resource(kind: str, key: str, /, **fields: object) -> Json:
    """FHIR allows neither nulls nor empty lists."""
    filled = {name: value for name, value in fields.items() if value}
    return {"resourceType": kind, "id": _id_of(kind, key), **filled}


@lru_cache
def _id_of(kind: str, key: str) -> str:
    return str(uuid.uuid5(NAMESPACE, f"{kind} {key}"))


def _reference(resource: Json) -> Json:
    return {"reference": f"urn:uuid:{resource['id']}"}
