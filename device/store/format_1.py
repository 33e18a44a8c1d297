"""Reads the records of format 1, which held scores and English sentences in place of evidence and codes.

A result keeps its scores and its outcome. Its evidence is taken from the revision before any correction.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from ...models.messages import message
from ..records.evidence import Screening
from ..records.protocol import Protocol
from ..records.result import Result
from .schema import unpack

Old = dict[str, Any]

CODES = {
    "a dropout": "doubt-dropout",
    "a short sound": "doubt-short-sound",
    "a sound could not be made out": "doubt-unclear-sound",
    "another voice": "doubt-another-voice",
    "it sounds like the examiner": "doubt-examiner",
    "only one path heard words here": "doubt-one-path",
    "some speech gave no words": "doubt-no-words",
    "there were more syllables than words": "doubt-more-syllables",
    "the recogniser looped": "doubt-looped",
    "--reference was given": "reference-asked",
    "a noisy answer counts against the person": "reference-noise",
    "the outcome depends on a doubtful item": "reference-doubt",
    "Some of it sounds like the examiner.": "recording-examiner",
    "Its pauses look removed": "recording-pauses-cut",
    "The same recording is also filed": "recording-twin",
    "It runs far past": "recording-long",
    "It may answer another story or form.": "handicap-other-form",
    "It was corrected on two devices.": "review-conflict",
}
"""By how a sentence began. Any other stays as it was written."""
UUID_DIGITS = 32
DERIVED = ("recording-examiner", "handicap-other-form", "review-conflict")
VOICE_MARKERS = ("f0_", "f1_", "f2_", "f3_", "f4_", "hnr_", "jitter_", "shimmer_", "mfcc_")


def is_named_by_code(screening_id: str) -> bool:
    """An imported visit's id was a version 5 UUID of its code and label. All others are version 4."""
    return len(screening_id) == UUID_DIGITS and screening_id[12] == "5"


def read_unfinished(content: bytes) -> Screening:
    old = _read(content)
    evidence = _evidence(old, [*old["answers"], *old["pending"]])
    subtests = old["protocol"]["subtests"]
    limit_s = subtests[min(len(old["answers"]), len(subtests) - 1)]["limit_s"]
    evidence |= {"presented": old["presented"], "begun": old["begun"], "lost_s": old["lost_tries"] * limit_s}
    return msgspec.convert(old | {"evidence": evidence}, Screening)


def read_revisions(contents: Sequence[bytes]) -> list[Result]:
    """All of one screening's."""
    revisions = [_read(content) for content in contents]
    # Later entries win, so the least corrected come last.
    versions = [(_corrections_to(answer, old), answer) for old in revisions for answer in old["answers"]]
    original = {answer["id"]: answer for _, answer in sorted(versions, key=lambda pair: -pair[0])}
    return [_result(old, original) for old in revisions]


def _read(content: bytes) -> Old:
    """Format 1 let a record leave out the fields that have a default."""
    old: Old = {"lost_tries": 0} | _with_codes(unpack(content, Old))
    if old["protocol"].get("source") == "standard":  # That name now has the word list too.
        old["protocol"]["source"] = "classic"
    for answer in (*old["tries"], *old["answers"], *old.get("pending", ())):
        answer.setdefault("corrected", None)
        answer["occasion"] = {"practised": False, "pauses_cut": False, "adaptations": []} | answer["occasion"]
    return old


def _corrections_to(answer: Old, old: Old) -> int:
    return sum(one["subtest"] == answer["score"]["name"] for one in old["corrections"])


def _result(old: Old, original: Mapping[str, Old]) -> Result:
    protocol, seen = msgspec.convert(old["protocol"], Protocol), Counter[str]()
    for correction in old["corrections"]:
        correction["seen"] = seen[correction["subtest"]]
        seen[correction["subtest"]] += 1
    for finding in old["outcome"]["findings"]:
        finding["domain"] = protocol.subtest(finding["subtest"]).domain
    heard = [original[one["id"]] if _corrections_to(one, old) else one for one in old["answers"]]
    evidence = _evidence(old, heard) | {"corrections": old["corrections"], "earlier": None}
    answers = [_scored(one, old) for one in old["answers"]]
    return msgspec.convert(old | {"evidence": evidence, "answers": answers}, Result)


def _evidence(old: Old, answers: Sequence[Old]) -> Old:
    tries = [
        *(_answer(one, old, counts=False) for one in old["tries"]),
        *(_answer(one, old) for one in answers),
    ]
    names = ("id", "source", "started_at", "clock_trusted", "interrupted")
    return {name: old[name] for name in names} | {"answers": tries, "day_only": _is_day_only(old)}


def _is_day_only(old: Old) -> bool:
    """An import kept no time of day."""
    return old["source"] == "recordings" and "T00:00:00" in (old["started_at"] or "")


def _answer(answer: Old, old: Old, counts: bool = True) -> Old:
    score = answer["score"]
    return answer | {
        "subtest": score["name"],
        "occasion": _occasion(answer, old) | {"restart": old["interrupted"].count(score["name"]) * counts},
        "missing": None if answer["hearing"] else score["status"],
        "hearing": answer["hearing"]
        and answer["hearing"] | {"words": list(map(_word, answer["hearing"]["words"]))},
        "pauses_cut": answer["occasion"]["pauses_cut"],
        "edges_unknown": True,
        "voice_markers": {
            name: value for name, value in answer["markers"].items() if name.startswith(VOICE_MARKERS)
        },
        "estimate": _estimate(answer),
        "notes": [one for one in answer["warnings"] if one["code"] not in DERIVED],
    }


def _word(word: Old) -> Old:
    """Its scorers doubted a word of under even confidence, marked or not."""
    return word | {"doubtful": word["doubtful"] or word["confidence"] < 0.5}


def _occasion(answer: Old, old: Old) -> Old:
    occasion: Old = answer["occasion"]
    return occasion | {
        "day_only": _is_day_only(old),
        "delay_lost": occasion["handicap"] == "overdue" and occasion["delay_s"] is None,
        "practice_s": _limit_s(answer, old) * occasion["practised"],
        "slowed": occasion["handicap"] == "slowed" or _was_paged(occasion),
        "from_file": old["source"] == "recordings",
        "form_guessed": any(one["code"] == "handicap-other-form" for one in answer["warnings"]),
    }


def _was_paged(occasion: Old) -> bool:
    """Of the adaptations, only this one had a number in it."""
    return any(char.isdigit() for one in occasion["adaptations"] for char in str(one["arguments"]))


def _limit_s(answer: Old, old: Old) -> float:
    return float(
        next(one["limit_s"] for one in old["protocol"]["subtests"] if one["name"] == answer["score"]["name"])
    )


def _estimate(answer: Old) -> Old | None:
    return answer["corrected"] | {"rule_score": answer["score"]["score"]} if answer["corrected"] else None


def _scored(answer: Old, old: Old) -> Old:
    occasion, name, status = answer["occasion"], answer["score"]["name"], answer["score"]["status"]
    retaken = any(one["score"]["name"] == name and one["score"]["score"] is None for one in old["tries"])
    signs = {
        message(f"handicap-{occasion['handicap']}"): occasion["handicap"]
        and status == "needs_review"
        and not _occasion(answer, old)["form_guessed"],
        message("handicap-practised", seconds=_limit_s(answer, old)): occasion["practised"]
        and status == "needs_review",
        message("given-abandoned" if status == "not_given" else "given-restarted"): name
        in old["interrupted"],
        message("given-retaken"): retaken,
    }
    remarks = msgspec.to_builtins([one for one, holds in signs.items() if holds])
    return answer | {
        "measures_status": status,
        "occasion": _occasion(answer, old),
        "estimate": _estimate(answer),
        "excused": bool(occasion["handicap"]),
        "retaken": retaken,
        "warnings": [*answer["warnings"], *occasion["adaptations"], *remarks],
    }


def _with_codes(value: Any, key: str = "") -> Any:
    if isinstance(value, list):
        return [_with_codes(one, key) for one in value]
    if isinstance(value, dict) and key not in ("protocol", "no_norm", "words"):
        value = {name: _with_codes(one, name) for name, one in value.items()}
        if (note := value.get("note", "")).startswith("heard as "):
            return value | {"note": "heard as", "heard_as": note.removeprefix("heard as ")}
        return value | {"note": "", "reviewed": True} if note == "reviewed" else value
    if isinstance(value, str) and key in ("reason", "withheld", "warnings", "adaptations"):
        code = next((code for start, code in CODES.items() if value.startswith(start)), "")
        return {"code": code or "verbatim", "arguments": [] if code else [["text", value]]} if value else None
    return value
