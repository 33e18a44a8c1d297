"""Does unrelated talk earn credit? Scores the speech corpora's transcripts as answers to each subtest."""

from collections import Counter
from datetime import UTC, datetime

from corpus import arguments, clips

from voxcog.device.protocols.loader import load_protocol
from voxcog.device.records.hearing import typed_hearing
from voxcog.device.records.subtests import Description, Fluency, Story
from voxcog.device.scoring.kinds.registry import score_subtest
from voxcog.device.scoring.kinds.scorer import ScoringContext

CONTEXT = ScoringContext(now=datetime(2027, 5, 14, 13, 0, tzinfo=UTC), clock_trusted=True)
"""May, at one o'clock: the month and the hour that are also everyday words."""


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--show", action="store_true", help="print each answer that earned something")
    args = parser.parse_args()
    for language in ("en", "de"):
        texts = sorted({clip.transcript for clip in clips(args.data / f"speech_{language}")} - {""})
        given = (subtest for form in (1, 2, 3) for subtest in load_protocol("full", language, form).subtests)
        # Story and fluency have their own benchmarks, and any talk of a house describes the picture.
        subtests = {repr(one): one for one in given if not isinstance(one, Story | Fluency | Description)}
        earned: Counter[str] = Counter()
        for subtest in subtests.values():
            for text in texts:
                score = score_subtest(subtest, typed_hearing(text), CONTEXT)
                nothing = 0 if score.scale.higher_is_better else score.scale.most
                if score.score not in (None, nothing):
                    earned[subtest.name] += 1
                    if args.show:
                        print(subtest.name, score.credited, text)
        print(
            f"{language}: {earned.total()} of {len(texts) * len(subtests)} answers ({len(texts)} texts)",
            dict(earned),
        )


if __name__ == "__main__":
    main()
