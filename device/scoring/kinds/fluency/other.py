"""Scores fluency for a letter, and for a category whose members a protocol lists."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from ....languages.lexicon import Lexicon, fold
from ....languages.mentions import Mention, Utterance
from ....records.hearing import Hearing, Vocabulary
from ....records.protocol import Protocol
from ....records.result import Measure
from ....records.scores import Item, SubtestScore, summed
from ....records.subtests import Fluency
from ..checklist import CHATTER
from ..doubt import items_of
from .scorer import FluencyScorer, Named

SHORTEST_STEM = 3


class CategoryScorer(FluencyScorer):
    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(frozenset(name for own in _names(self.subtest) for name in own), closed=False)

    def read(self, hearing: Hearing) -> Named:
        utterance = Utterance(hearing.words, self.subtest.language)
        found = utterance.weigh(utterance.find(_names(self.subtest)), CHATTER)
        taken = {at for one in found for at in one.positions}
        strays = [
            _word(utterance, at) for at in utterance.content() if at not in taken and utterance.is_listed(at)
        ]
        # No list of members is complete, so an examiner might credit any other word.
        others = [
            replace(one, doubtful=True, note="intrusion") for one in items_of(utterance, strays, hearing)
        ]
        return _named([*_once_each(items_of(utterance, found, hearing)), *others])


class LetterScorer(FluencyScorer):
    def read(self, hearing: Hearing) -> Named:
        utterance = Utterance(hearing.words, self.subtest.language)
        letter, names = fold(self.subtest.letter), set(map(fold, self.subtest.not_counted))
        content, items, stems = set(utterance.content()), [], dict[str, str]()
        for at, token in enumerate(utterance.tokens):
            fits = token.text.startswith(letter)
            is_said_alone = len(utterance.clause_of[at]) == 1 or _is_among_its_like(utterance, at, letter)
            is_listed = is_said_alone or (at in content and utterance.is_listed(at))
            (item,) = items_of(utterance, [_word(utterance, at)], hearing)
            if fits and token.text in names:
                items.append(replace(item, note="a name"))
            elif fits and is_listed:
                first = next(
                    (stems[one] for one in _stems(token.text, utterance.lexicon) if one in stems), item.label
                )
                stems |= dict.fromkeys(_stems(token.text, utterance.lexicon), first)
                items.append(replace(item, label=first))
            elif fits and at in content:
                items.append(replace(item, note="aside", doubtful=True))
            elif is_listed and at in content:
                # In speech, a word with another letter is as likely one that was misheard.
                items.append(replace(item, note="intrusion", doubtful=hearing.timed))
        return _named(_once_each(items))

    def measures(self, protocol: Protocol, scores: Mapping[str, SubtestScore]) -> list[Measure]:
        """F and L have a norm together too."""
        (own,) = super().measures(protocol, scores)
        others = (LetterScorer(one) for one in protocol.subtests if isinstance(one, Fluency) and one.letter)
        pair = [
            one
            for other in others
            for one in FluencyScorer.measures(other, protocol, scores)
            if one.key == "letter_l"
        ]
        if own.key != "letter_f" or not pair:
            return [own]
        both = summed("letters", [own.score, pair[0].score])
        return [own, Measure(key="letters", score=both, parts=own.parts + pair[0].parts, norms=own.norms)]


def _names(subtest: Fluency) -> list[tuple[str, ...]]:
    return [(one,) if isinstance(one, str) else one for one in subtest.members]


def _word(utterance: Utterance, at: int) -> Mention:
    return Mention(utterance.tokens[at].written.lower(), range(at, at + 1))


def _is_among_its_like(utterance: Utterance, at: int, letter: str) -> bool:
    """As "for" is in "fish for fun", and is not in "waiting for it"."""
    beside = [other for other in (at - 1, at + 1) if other in utterance.clause_of[at]]
    return all(utterance.tokens[other].text.startswith(letter) for other in beside)


def _stems(word: str, lexicon: Lexicon) -> Iterator[str]:
    """Two words with one in common are forms of one word: "fly" and "flying", "love" and "loving"."""
    yield word
    for ending in lexicon.inflections:
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) >= SHORTEST_STEM + (
            len(ending) == 1 and ending != "s"
        ):
            yield stem
            if len(ending) > 1:
                yield stem[:-1] if stem[-1] == stem[-2] else f"{stem}e"


def _once_each(items: Iterable[Item]) -> Iterator[Item]:
    seen = set()
    for item in items:
        if item.note:
            yield replace(item, doubtful=item.doubtful or item.note in ("aside", "taken back"))
        else:
            yield replace(item, note="repeat") if item.label in seen else replace(item, credited=True)
            seen.add(item.label)


def _named(items: Iterable[Item]) -> Named:
    ordered = sorted(items, key=lambda one: one.words)
    return Named(ordered, [one.label for one in ordered])
