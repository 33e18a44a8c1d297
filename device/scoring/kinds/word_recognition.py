"""Scores saying yes or no to each word of a list, and to others."""

from ...languages.lexicon import lexicon_of
from ...languages.mentions import Utterance
from ...records.hearing import Hearing, Vocabulary
from ...records.scores import Item, SubtestScore, item_at, scored
from ...records.subtests import WordRecognition
from .cued import is_unsure, split_at_cues
from .scorer import Scorer, ScoringContext

Reply = tuple[bool | None, list[int], bool]
"""Yes, no or neither; its words; and whether it is unsure."""


class WordRecognitionScorer(Scorer[WordRecognition]):
    @property
    def vocabulary(self) -> Vocabulary:
        lexicon = lexicon_of(self.subtest.language)
        return Vocabulary(
            frozenset({*(one for one in lexicon.yes if " " not in one), *lexicon.refusals}), closed=False
        )

    def mark(self, hearing: Hearing, context: ScoringContext) -> SubtestScore:
        subtest, asked = self.subtest, self.subtest.mixed
        if context.cue_starts_s and hearing.timed:
            pieces = split_at_cues(hearing, context.cue_starts_s)
            replies = {
                word: self._reply(piece, first) for word, (first, piece) in zip(asked, pieces, strict=False)
            }
        else:
            replies = self._replies_in_file(hearing)
        items = []
        for word in asked:
            verdict, words, unsure = replies.get(word, (None, [], True))
            is_right = verdict == (word in subtest.words)
            note = (
                ""
                if is_right
                else "false alarm"
                if verdict
                else "missed"
                if verdict is False
                else "no answer"
            )
            items.append(item_at(hearing, words, word, is_right, unsure or verdict is None, note))
        items = context.settled(items)
        right = [
            sum(one.credited if doubt is None or not one.doubtful else doubt for one in items)
            for doubt in (None, False, True)
        ]
        return scored(
            subtest,
            right[0],
            right,
            heard=["yes" if verdict else "no" for verdict, *_ in replies.values() if verdict is not None],
            items=items,
            details={
                "hits": sum(one.credited for one in items if one.label in subtest.words),
                "false_alarms": sum(one.note == "false alarm" and not one.credited for one in items),
            },
        )

    def answers_cue(self, index: int, hearing: Hearing) -> bool:
        return self._reply(hearing, 0)[0] is not None

    def is_keyed(self, item: Item) -> bool:
        return True

    def _reply(self, piece: Hearing, first: int) -> Reply:
        """The last thing said counts."""
        verdicts = _verdicts(Utterance(piece.words, self.subtest.language))
        if not verdicts:
            return None, [first + at for at in range(len(piece.words))], True
        # In "yes, I didn't forget that", the plain word is the answer.
        verdict, words = ([one for one in verdicts if len(one[1]) == 1] or verdicts)[-1]
        return (
            verdict,
            [first + at for at in words],
            bool(piece.doubts) or (len(verdicts) > 1 and is_unsure(piece)),
        )

    def _replies_in_file(self, hearing: Hearing) -> dict[str, Reply]:
        """Each word followed by its answer, or else just as many answers as there are words."""
        utterance, asked = Utterance(hearing.words, self.subtest.language), self.subtest.mixed
        named, verdicts = utterance.find([word] for word in asked), _verdicts(utterance)
        if 2 * len({one.label for one in named}) <= len(asked):
            is_whole = len(verdicts) == len(asked)
            return {word: (*one, not is_whole) for word, one in zip(asked, verdicts, strict=False)}
        starts = [utterance.word_indexes(one.positions)[0] for one in named]
        replies: dict[str, Reply] = {}
        for mention, start, stop in zip(named, starts, (*starts[1:], len(hearing.words)), strict=True):
            if own := [one for one in verdicts if start <= one[1][0] < stop]:
                replies[mention.label] = (*own[0], len({verdict for verdict, _ in own}) > 1)
        return replies


def _verdicts(utterance: Utterance) -> list[tuple[bool, list[int]]]:
    """Each yes or no, with its words. "I don't think so" is a no, and "I don't know" is neither."""
    lexicon, tokens = utterance.lexicon, utterance.tokens
    yes, refusals = (
        utterance.covered_by(lexicon.yes),
        utterance.covered_by(lexicon.refusals) - utterance.idioms,
    )
    negations = utterance.covered_by(lexicon.negations) - utterance.idioms - refusals
    verdicts: list[tuple[bool, list[int]]] = []
    for clause in dict.fromkeys(utterance.clause_of):
        plain = [at for at in clause if at in refusals or tokens[at].text in lexicon.yes]
        if (
            verdicts
            and not plain
            and not tokens[clause.start - 1].ends_sentence
            and len(verdicts[-1][1]) == 1
        ):
            continue  # "No, it was not" is one answer.
        if negations.intersection(clause):
            verdicts.append((False, utterance.word_indexes(clause)))
        elif plain:
            verdicts += [(at not in refusals, utterance.word_indexes([at])) for at in plain]
        elif clause.start in yes and clause.start - 1 in yes and verdicts:
            continue  # The "so" of "I don't think so" opens no new answer.
        elif yes.intersection(clause) and utterance.giving_up.isdisjoint(clause):
            verdicts.append((True, utterance.word_indexes(clause)))
    return verdicts
