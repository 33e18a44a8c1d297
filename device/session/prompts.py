"""What the device says aloud: rendered into the bundle at export, or a site's own recordings."""

import hashlib
from pathlib import Path

from msgspec import Struct

from ...models.bundle import Bundle
from ...models.messages import message
from ...models.speech import Samples
from ..hearing.audio.files import AudioFileError, read_audio
from ..languages.wording import WordedError, Wording
from ..protocols.forms import all_forms
from ..records.protocol import Protocol
from ..records.stimuli import Spoken


class PromptError(WordedError):
    """Something that a screening would say has no audio."""


class PromptSettings(Struct, frozen=True):
    voice: str


def prompts_part(language: str) -> str:
    return f"prompts-{language}"


def prompt_file(text: str) -> str:
    """Named after its words, so audio of an earlier wording can never be played for a new one."""
    return f"{hashlib.sha256(text.encode()).hexdigest()[:20]}.wav"


def everything_spoken(protocol: Protocol) -> tuple[Spoken, ...]:
    """In every form, since an interruption can call for another, and by the app around it."""
    spoken = [one for form in (protocol, *all_forms(protocol)) for one in form.spoken]
    return tuple(dict.fromkeys((*spoken, *map(Spoken, Wording(protocol.language).spoken_lines()))))


class Prompts:
    def __init__(self, bundle: Bundle, language: str) -> None:
        self._bundle = bundle
        self._part = prompts_part(language)

    def check(self, protocol: Protocol) -> None:
        """Raise now, not halfway through someone's screening, if anything cannot be played."""
        spoken = everything_spoken(protocol)
        missing = [one.text for one in spoken if not one.recording and not self._has(one.text)]
        if missing:
            command = f"voxcog export --language {protocol.language} --protocol {protocol.source}"
            raise PromptError(message("bundle-lacks-prompt", text=missing[0][:60], command=command))
        for one in spoken:
            if one.recording:
                self.audio(one)
            else:
                self._bundle.part(self._part).file(prompt_file(one.text))

    def audio(self, spoken: Spoken | str) -> Samples:
        if isinstance(spoken, Spoken) and spoken.recording:
            try:
                return read_audio(Path(spoken.recording))
            except AudioFileError as error:
                raise PromptError(f"The prompt {spoken.recording} cannot be played. {error}") from error
        text = spoken if isinstance(spoken, str) else spoken.text
        return read_audio(self._bundle.part(self._part).file(prompt_file(text)))

    def _has(self, text: str) -> bool:
        return self._part in self._bundle and prompt_file(text) in self._bundle.part(self._part).entry.sha256
