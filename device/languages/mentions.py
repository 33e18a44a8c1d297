"""Which of the things that an answer mentions it really offers, as an examiner would hear them."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from typing import Literal, Self

from ...models.speech import Word
from .discourse import clauses, find_phrases
from .lexicon import lexicon_of
from .normaliser import normalise, tokenize
from .stance import asked, own_life

Standing = Literal["offered", "denied", "taken back", "aside", "one of several", "misplaced", "another time"]
LIKENING_REACH = 4  # Tokens: "am a" bit of a dinosaur.
TALK_PER_ITEM = 2
"""With up to so many other words of content for each item, items side by side are never an aside."""


@dataclass(frozen=True)
class Mention:
    label: str
    positions: range
    """Among the tokens."""
    standing: Standing = "offered"


class Utterance:
    """An answer's tokens, and what each of them does."""

    def __init__(self, words: Sequence[Word], language: str) -> None:
        self.language = language
        self.lexicon = lexicon = lexicon_of(language)
        self.tokens = tokenize(words, language)
        self.clause_of = [clause for clause in clauses(self.tokens, language) for _ in clause]
        self.asked = asked(self.tokens, language)
        self.own_life = own_life(self.tokens, language)
        # "No?" asks for agreement.
        self.corrections = {
            at for at in self.covered_by(lexicon.corrections) if not self.tokens[at].ends_question
        }
        self.restarts = self.covered_by(lexicon.restarts)
        self.giving_up = self.covered_by(lexicon.dont_know)
        self._digressions = {self.clause_of[position] for position in self.covered_by(lexicon.digressions)}
        self.idioms = idioms = self.covered_by(lexicon.idioms) | self.giving_up
        self._likenings = self.covered_by(lexicon.likenings)
        self._negations = self.covered_by(lexicon.negations) - idioms - self.asked
        small_words = lexicon.function_words | lexicon.lead_ins | lexicon.alternatives | lexicon.negations
        self._small = self.covered_by(small_words | lexicon.corrections) | self.restarts | idioms

    def covered_by(self, phrases: frozenset[str]) -> set[int]:
        return {position for positions, _ in find_phrases(self.tokens, phrases) for position in positions}

    def content(self, positions: Iterable[int] | None = None) -> list[int]:
        """Those of the positions, or of all, whose words have a meaning of their own."""
        everywhere = range(len(self.tokens))
        return [at for at in (everywhere if positions is None else positions) if at not in self._small]

    def word_indexes(self, positions: Iterable[int]) -> list[int]:
        return [index for position in positions for index in self.tokens[position].words]

    def is_listed(self, position: int) -> bool:
        """In a list, words of content stand side by side or alone. In a remark, small words surround them."""
        clause = self.clause_of[position]
        around = range(max(clause.start, position - 2), min(clause.stop, position + 3))
        return len(around) - len(self.content(around)) <= 1

    def is_hedged(self, mention: Mention) -> bool:
        """It is one side of "this or that"."""
        start, stop = mention.positions.start, mention.positions.stop
        sides = (range(start - 1, max(start - 4, -1), -1), range(stop, min(stop + 3, len(self.tokens))))
        for side in sides:
            between = list(takewhile(lambda at: at in self._small, side))
            if len(between) < len(side) and self._offers_choice(between):
                return True
        return False

    def ignoring(self, positions: Iterable[int]) -> Self:
        """With those words taken as no content."""
        other = copy(self)
        other._small = self._small.union(positions)
        return other

    def around_alone(self, mention: Mention, mentions: Sequence[Mention]) -> range:
        """Its clause, as far as the other mentions. What lies between two goes with the later."""
        clause, start = self.clause_of[mention.positions.start], mention.positions.start
        stops = [one.positions.stop for one in mentions if one.positions.stop <= start]
        is_last = all(one.positions.start <= start or one.positions.start not in clause for one in mentions)
        return range(max([clause.start, *stops]), clause.stop if is_last else mention.positions.stop)

    def is_likened(self, positions: range) -> bool:
        """As in "stripy like a horse" and "I'm a silly old goat"."""
        clause = self.clause_of[positions.start]
        return any(at in self._likenings for at in range(clause.start, positions.start)[-LIKENING_REACH:])

    def is_governed(self, positions: range) -> bool:
        """As in "rings a bell": it is part of a longer phrase, which is not about anyone in the task."""
        clause, lexicon = self.clause_of[positions.start], self.lexicon
        last = positions[-1]
        if last + 1 in clause and self.tokens[last + 1].words == self.tokens[last].words:  # "Pear-shaped"
            return True
        if any(self.tokens[at].text in lexicon.others | lexicon.dummies for at in clause[:2]):
            return False
        joins = (at for at in range(clause.start, positions.start) if at in self._small)
        return any(
            at > clause.start
            and self.content([at - 1])
            and self.tokens[at].text not in lexicon.partitives | lexicon.connectors
            for at in joins
        )

    def find(self, names: Iterable[Sequence[str]]) -> list[Mention]:
        """Each mention of a thing by one of its `names` or their plurals, labelled with its first name."""
        labels: dict[str, str] = {}
        for spellings in names:
            labels |= {" ".join(normalise(name, self.language)): spellings[0] for name in spellings}
        found = find_phrases(self.tokens, phrases := self._with_plurals(labels))
        return [Mention(phrases[phrase], positions) for positions, phrase in found]

    def weigh(self, mentions: Sequence[Mention], chatter: int, of_things: bool = False) -> list[Mention]:
        """`mentions`, each with its standing.

        One in a clause with more than `chatter` other words of content is an aside, as is one in a clause
        about the speaker ("I walked out the door"). Names `of_things` turn up in remarks and sayings too.
        """
        stops = [0, *(mention.positions.stop for mention in mentions)]
        starts = [*(mention.positions.start for mention in mentions), len(self.tokens)]
        gaps = [range(stop, start) for stop, start in zip(stops, starts, strict=True)]
        on_task = sum(len(self.content(gap)) for gap in gaps) <= TALK_PER_ITEM * len(mentions)
        weighed: list[Mention] = []
        for mention, (before, after) in zip(mentions, pairwise(gaps), strict=True):
            previous = weighed[-1] if weighed else None
            in_run = on_task and self._is_in_run(mention, before, after)
            if previous and previous.positions == mention.positions and previous.standing != "offered":
                standing: Standing = previous.standing  # The digits of "1963" stand or fall together.
            elif not in_run and (
                self._is_aside(mention, before, after, chatter)
                or (of_things and self._is_in_remark(mention, mentions))
            ):
                standing = "aside"
            elif self._is_denied(mention, before, after) or self._shares_denial(previous, before):
                standing = "denied"
            else:
                standing = (
                    "taken back"
                    if self._is_taken_back(after) or self._is_answered_no(mention, after)
                    else "offered"
                )
            weighed.append(replace(mention, standing=standing))
        return weighed

    def _with_plurals(self, labels: Mapping[str, str]) -> dict[str, str]:
        endings = self.lexicon.plural_endings
        return {name + ending: label for name, label in labels.items() for ending in endings} | dict(labels)

    def _in_clause(self, mention: Mention, gap: range) -> range:
        clause = self.clause_of[mention.positions[-1 if gap.start == mention.positions.stop else 0]]
        return range(max(gap.start, clause.start), min(gap.stop, clause.stop))

    def _is_in_run(self, mention: Mention, before: range, after: range) -> bool:
        follows = not before and before.stop - 1 in self.clause_of[mention.positions[0]]
        return follows or (not after and after.start in self.clause_of[mention.positions[-1]])

    def _is_aside(self, mention: Mention, before: range, after: range, chatter: int) -> bool:
        if self.clause_of[mention.positions[0]] in self._digressions or mention.positions[0] in self.idioms:
            return True
        around = self.content((*self._in_clause(mention, before), *self._in_clause(mention, after)))
        about_self = any(at and self.tokens[at - 1].text in self.lexicon.selves for at in around)
        return about_self or len(around) > chatter

    def _is_in_remark(self, mention: Mention, mentions: Sequence[Mention]) -> bool:
        clause, positions = self.clause_of[mention.positions.start], mention.positions
        is_alone = all(one is mention or one.positions.start not in clause for one in mentions)
        return (
            positions.start in self.own_life
            or self.is_likened(positions)
            or (is_alone and self.is_governed(positions))
        )

    def _is_denied(self, mention: Mention, before: range, after: range) -> bool:
        """As in "it isn't March" and "the key wasn't there"."""
        for position in reversed(self._in_clause(mention, before)):
            # After another item, "no" takes that one back: "five no six".
            corrects = position in self.corrections and position == before.start > 0
            if position in self._negations and not corrects:
                return True
            if self.content([position]):
                break
        rest = self._in_clause(mention, after)
        ends_clause = rest.stop == self.clause_of[mention.positions[-1]].stop
        denying = [at for at in rest if at in self._negations and at not in self.corrections]
        return ends_clause and bool(denying) and not self.content(rest)

    def _shares_denial(self, previous: Mention | None, gap: range) -> bool:
        """As April does in "not March or April"."""
        if not previous or previous.standing != "denied" or self.tokens[gap.start - 1].ends_clause:
            return False
        return not self.content(gap) and self._offers_choice(gap)

    def _offers_choice(self, positions: Iterable[int]) -> bool:
        return any(self.tokens[position].text in self.lexicon.alternatives for position in positions)

    def _is_answered_no(self, mention: Mention, after: range) -> bool:
        """As in "Was it March? No." A "no" before the next item is about that one."""
        ends = (at for at in range(mention.positions[-1], after.stop - 1) if self.tokens[at].ends_question)
        reply = next(ends, None) if mention.positions.start in self.asked else None
        return (
            reply is not None
            and self.tokens[reply + 1].text in self.lexicon.refusals
            and self.tokens[reply + 1].ends_clause
            and reply + 1 not in self.asked
        )

    def _is_taken_back(self, after: range) -> bool:
        """A correction comes straight after, and then another item. "No, that's all" takes nothing back."""
        between = list(takewhile(lambda at: at in self._small, after))
        following = after.start + len(between)
        replaced = following < len(self.tokens) and (following == after.stop or self.is_listed(following))
        return replaced and not self.corrections.isdisjoint(between) and self.giving_up.isdisjoint(between)
