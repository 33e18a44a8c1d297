"""Finds a noisy room or a faint voice before the screening, when it can still be put right."""

from ...device.audio.devices import EquipmentError, Fault
from ...device.audio.microphone import Microphone
from ...device.audio.spans import find_speech
from ...device.guidance.turn import Turn
from ...device.listening.listener import Listener
from ...device.noise.quality import NoiseWatch, Quality
from ...device.protocols.spoken import Spoken
from ...models.speech import Samples
from .answering import Answering, Request, after_stop_tone, opened, with_models
from .guide import Guide
from .waiting import in_thread

ROOM_S = 3.0
TRIES = 3  # After that it goes on: every answer has a quality check of its own.


async def check_room(guide: Guide, microphone: Microphone, watch: NoiseWatch) -> None:
    for tries_left in reversed(range(TRIES)):
        quality = await _room_quality(guide, microphone, watch)
        # A headset that gates its signal is perfectly silent here. The voice check finds a dead one.
        if quality.verdict != "block" or quality.equipment_fault or not tries_left:
            return
        await guide.ask("noisy", quality.advice)


async def check_voice(guide: Guide, microphone: Microphone, listener: Listener, watch: NoiseWatch) -> None:
    """It is also the practice at answering between the tones."""
    question = Spoken(guide.card("voice").text)
    for tries_left in reversed(range(TRIES)):
        await guide.tell(question)
        turn = await with_models(lambda: Turn(listener, None))
        samples = await Answering(guide, turn, Request(question=question)).record(microphone)
        quality = await _voice_quality(guide, samples, watch)
        if "no_signal" in quality.problems:
            raise EquipmentError(Fault.MUTED)
        if (turn.has_spoken and quality.verdict == "ok") or not tries_left:
            return
        faint = not quality.problems or "too_quiet" in quality.problems
        await (guide.ask("louder") if faint else guide.ask("unclear", quality.advice))


async def _room_quality(guide: Guide, microphone: Microphone, watch: NoiseWatch) -> Quality:
    card = guide.card("room")
    await guide.stage.show(card)
    await guide.unless_paused(guide.say(Spoken(card.text)))
    async with opened(microphone) as capture:
        samples = await guide.unless_paused(in_thread(lambda: capture.read_for(ROOM_S)))
    return await with_models(lambda: watch.check_room(samples, find_speech(samples)))


async def _voice_quality(guide: Guide, samples: Samples, watch: NoiseWatch) -> Quality:
    return await after_stop_tone(guide, lambda: watch.check_answer(samples, find_speech(samples)))
