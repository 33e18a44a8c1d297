"""Everything that a protocol says aloud."""

from dataclasses import dataclass

from .records import Address, Fluency, Protocol, Sequence, Story, Subtest


@dataclass(frozen=True)
class Spoken:
    text: str
    recording: str = ""
    """A site's own audio of it, to be played in place of a synthetic voice."""


def spoken_by(subtest: Subtest) -> dict[str, Spoken]:
    """By key. `instruction`, `text` (never shown) and `question` are played in that order."""
    texts = {"instruction": subtest.instruction, "question": subtest.question, "again": subtest.again}
    if isinstance(subtest, Story | Address | Sequence) and not subtest.of:
        texts["text"] = subtest.text
    if isinstance(subtest, Fluency):
        texts["reminder"] = subtest.reminder
    recordings = {str(key): file for key, file in subtest.recordings.items()}
    return {key: Spoken(text, recordings.get(key, "")) for key, text in texts.items() if text}


def spoken_texts(protocol: Protocol) -> tuple[Spoken, ...]:
    """Each once, for this form."""
    return tuple(dict.fromkeys(one for subtest in protocol.subtests for one in spoken_by(subtest).values()))
