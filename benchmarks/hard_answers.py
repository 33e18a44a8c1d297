"""Are hard typed answers scored as an examiner would? Their values are model-labelled."""

import argparse
import json
from collections import Counter
from datetime import datetime
from functools import cache
from pathlib import Path

from voxcog.device.protocols.loader import load_subtest
from voxcog.device.records.evidence import Answer, Occasion
from voxcog.device.records.hearing import typed_hearing
from voxcog.device.records.scores import SubtestScore
from voxcog.device.scoring.assess import assess_answer
from voxcog.device.scoring.models import ScoringModels
from voxcog.device.store.locations import default_bundle_folder
from voxcog.models.bundle import Bundle


def score_of(case: dict, models: ScoringModels) -> SubtestScore:
    options = dict(zip(case["args"][::2], case["args"][1::2], strict=True))
    at = datetime.fromisoformat(options["--at"]).astimezone() if "--at" in options else None
    subtest = load_subtest(case["subtest"], case["language"], int(options.get("--form", 1)))
    occasion = Occasion(at=at, clock_trusted=True, from_file=True)
    answer = Answer(subtest=subtest.name, occasion=occasion, hearing=typed_hearing(case["text"]))
    return assess_answer(subtest, answer, models).score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="such as tests/cases/answers.jsonl")
    parser.add_argument("--bundle", type=Path, default=default_bundle_folder())
    parser.add_argument("--show", action="store_true", help="print every answer that is wrong or in doubt")
    args = parser.parse_args()
    models_for = cache(lambda language: ScoringModels(Bundle.open(args.bundle), language))
    for path in args.files:
        counts = Counter()
        for case in map(json.loads, path.read_text("utf-8").splitlines()):
            score, expected = score_of(case, models_for(case["language"])), case["expected"]
            is_silent = not score.lowest <= expected <= score.highest
            counts.update(answers=1, exact=score.score == expected, doubted=score.is_open, silent=is_silent)
            if args.show and (score.score != expected or score.is_open):
                verdict = "SILENT" if is_silent else "doubted" if score.score == expected else "inexact"
                ends = f"{score.score} ({score.lowest:g}-{score.highest:g}) for {expected}"
                print(verdict, case["subtest"], ends, case["text"], sep=" | ")
        shares = (
            f"{name} {count} ({count / counts['answers']:.1%})" for name, count in list(counts.items())[1:]
        )
        print(f"{path.name}: {counts['answers']} answers,", ", ".join(shares))


if __name__ == "__main__":
    main()
