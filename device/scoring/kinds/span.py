"""Scores repeating ever longer runs of digits, forward or backward."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby

from msgspec.structs import replace
from rapidfuzz.distance import Levenshtein

from ...languages.items import read_items
from ...languages.mentions import Utterance
from ...records.hearing import Hearing, Vocabulary
from ...records.protocol import Protocol
from ...records.result import Measure
from ...records.scores import Item, SubtestScore, derived, item_at, scored, underived
from ...records.subtests import NumberSpan, Scale
from .cued import is_unsure, split_at_cues
from .doubt import items_of
from .scorer import Scorer, ScoringContext

DIGITS = tuple("0123456789")
NORMED_LENGTHS = {False: range(3, 10), True: range(2, 9)}  # Two trials of each, forward and backward.
NEW_TRIAL_COST = 0.4  # Of an error, for ending a trial where no sentence ends. It only breaks ties.
MOST_DIGITS = 600


class SpanScorer(Scorer[NumberSpan]):
    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(frozenset(DIGITS))

    def mark(self, hearing: Hearing, context: ScoringContext) -> SubtestScore:
        said = self._digits(hearing)
        cued = bool(context.cue_starts_s) and hearing.timed
        items = self._by_cues(hearing, context.cue_starts_s) if cued else self._by_order(hearing, said)
        items = context.settled(items)
        as_heard, least, most = (self._passed(items, doubt) for doubt in (None, False, True))
        return scored(
            self.subtest,
            len(as_heard),
            (len(least), len(most)),
            heard=[one.label for one in said],
            items=items,
        )

    def answers_cue(self, index: int, hearing: Hearing) -> bool:
        return len(self._digits(hearing)) >= len(self._keys[index])

    def goes_on(self, hearings: Sequence[Hearing]) -> bool:
        """A trial that may have been misheard does not end it."""
        items = [self._trial(at, one, 0, one) for at, one in enumerate(hearings)]
        return len(items) < len(self._keys) and len(self._keys) - 1 in self._passed(items, True)

    def measures(self, protocol: Protocol, scores: Mapping[str, SubtestScore]) -> list[Measure]:
        subtest, score = self.subtest, scores[self.subtest.name]
        lengths = [length for length in NORMED_LENGTHS[subtest.backward] for _ in range(2)]
        norms = subtest.norms if list(map(len, self._keys)) == lengths else "none"
        key = "span_backward" if subtest.backward else "span_forward"
        name, scale = f"{subtest.name}_longest", Scale("digits", len(self._keys[-1]))
        lengths = [self._longest(self._passed(score.items, doubt)) for doubt in (None, False, True)]
        longest = derived(name, scale, lengths) if score.items else underived(name, scale)
        return [
            Measure(key=key, score=score, parts=(subtest.name,), norms=norms),
            Measure(key=f"{key}_longest", score=longest, parts=(subtest.name,), norms=norms),
        ]

    @property
    def _keys(self) -> list[list[str]]:
        return [trial.split()[:: -1 if self.subtest.backward else 1] for trial in self.subtest.trials]

    def _digits(self, hearing: Hearing) -> list[Item]:
        utterance = Utterance(hearing.words, self.subtest.language)
        return [one for one in items_of(utterance, read_items(utterance, DIGITS), hearing) if not one.note]

    def _by_cues(self, hearing: Hearing, starts_s: Sequence[float]) -> list[Item]:
        pieces = split_at_cues(hearing, starts_s)
        return [self._trial(at, piece, first, hearing) for at, (first, piece) in enumerate(pieces)]

    def _trial(self, index: int, piece: Hearing, first: int, whole: Hearing) -> Item:
        said, key = self._digits(piece), self._keys[index]
        labels = [one.label for one in said]
        labels = key if labels == key * 2 else labels  # Saying it again is no error.
        unsure = sum(word.doubtful for word in piece.words)
        # Doubt about one digit cannot make a right answer of three wrong ones.
        may_be_right = bool(piece.doubts) or (
            is_unsure(piece) and Levenshtein.distance(labels, key) <= unsure + 1
        )
        words = [first + at for one in said for at in one.words]
        item = item_at(whole, words, " ".join(key), labels == key)
        return replace(item, doubtful=item.doubtful if item.credited else may_be_right)

    def _by_order(self, hearing: Hearing, said: list[Item]) -> list[Item]:
        """A file does not say where each trial starts, so its digits are cut as they fit the trials best."""
        keys, said = self._keys, said[:MOST_DIGITS]
        labels = [one.label for one in said]
        ends = [hearing.words[one.words[-1]].text[-1] in ".?!;" for one in said]

        @cache
        def best(trial: int, start: int) -> tuple[float, tuple[int, ...]]:
            if start == len(said) or trial == len(keys):
                return len(said) - start, ()
            ways = []
            for stop in range(start, min(start + 2 * len(keys[trial]), len(said)) + 1):
                cost, stops = best(trial + 1, stop)
                cost += Levenshtein.distance(labels[start:stop], keys[trial]) + NEW_TRIAL_COST * (
                    not ends[stop - 1]
                )
                ways.append((cost, (stop, *stops)))
            return min(ways)

        stops = best(0, 0)[1]
        items = []
        for key, start, stop in zip(keys, (0, *stops), stops, strict=False):
            words = [at for one in said[start:stop] for at in one.words]
            is_right = labels[start:stop] == key
            # Far too many digits are the examiner's too.
            is_mixed = stop - start > len(key) + 1
            items.append(
                item_at(
                    hearing,
                    words,
                    " ".join(key),
                    is_right,
                    is_mixed or (not is_right and bool(hearing.doubts)),
                )
            )
        utterance, last = Utterance(hearing.words, self.subtest.language), max(said[-1].words) if said else -1
        given_up = {
            utterance.clause_of[at] for at in utterance.giving_up if utterance.tokens[at].words[0] > last
        }
        items += [Item(label=" ".join(key), credited=False) for key in keys[len(items) :][: len(given_up)]]
        if len(said) > 1.5 * sum(map(len, keys[: len(items)])):
            return [replace(one, doubtful=True) for one in items]
        return items

    def _passed(self, items: Sequence[Item], doubt: bool | None) -> list[int]:
        """The trials that count, with doubtful ones and those never given as `doubt` says, or as heard."""

        def is_right(at: int) -> bool:
            if at >= len(items):
                return bool(doubt)
            return items[at].credited if doubt is None or not items[at].doubtful else doubt

        passed: list[int] = []
        for _, trials in groupby(range(len(self.subtest.trials)), lambda at: len(self.subtest.trials[at])):
            if not (right := list(filter(is_right, trials))):
                break
            passed += right
        return passed

    def _longest(self, passed: Sequence[int]) -> int:
        return len(self._keys[passed[-1]]) if passed else 0
