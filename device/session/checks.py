"""Finds a noisy room or a faint voice before the screening, when it can still be put right."""

from ...models.speech import Samples
from ..hearing.audio.devices import EquipmentError, Fault
from ..hearing.audio.spans import find_speech
from ..hearing.listening.listener import Listener
from ..hearing.noise.quality import NoiseWatch
from ..records.quality import Quality
from .answering import Answering, after_stop_tone, opened
from .guide import Guide
from .turn import Turn
from .views import SoundInput
from .waiting import in_thread, with_models

ROOM_S = 3.0
TRIES = 3  # After that it goes on: every answer has a quality check of its own.


async def check_room(guide: Guide, microphone: SoundInput, watch: NoiseWatch) -> None:
    for tries_left in reversed(range(TRIES)):
        quality = await _room_quality(guide, microphone, watch)
        # A headset that gates its signal is perfectly silent here. The voice check finds a dead one.
        if quality.verdict != "block" or quality.equipment_fault or not tries_left:
            return
        await guide.ask("noisy", guide.say(quality.advice))


async def check_voice(guide: Guide, microphone: SoundInput, listener: Listener, watch: NoiseWatch) -> None:
    """It is also the practice at answering between the tones."""
    question = guide.line("voice")
    for tries_left in reversed(range(TRIES)):
        await guide.tell(question)
        turn = await with_models(lambda: Turn(listener, None))
        samples = await Answering(guide, turn, question).record(microphone)
        quality = await _voice_quality(guide, samples, watch)
        if "no_signal" in quality.problems:
            raise EquipmentError(Fault.MUTED)
        if (turn.has_spoken and quality.verdict == "ok") or not tries_left:
            return
        faint = not quality.problems or "too_quiet" in quality.problems
        await (guide.ask("louder") if faint else guide.ask("unclear", guide.say(quality.advice)))


async def _room_quality(guide: Guide, microphone: SoundInput, watch: NoiseWatch) -> Quality:
    await guide.panel.show(guide.card("room"))
    await guide.unless_paused(guide.speak(guide.line("room")))
    async with opened(microphone) as recorder:
        samples = await guide.unless_paused(in_thread(lambda: recorder.read_for(ROOM_S)))
    return await with_models(lambda: watch.check_room(samples, find_speech(samples)))


async def _voice_quality(guide: Guide, samples: Samples, watch: NoiseWatch) -> Quality:
    return await after_stop_tone(guide, lambda: watch.check_answer(samples, find_speech(samples)))
