"""What can be wrong with a recording, and what a person can do about it."""

from typing import Literal

Problem = Literal[
    "no_signal", "too_quiet", "clipping", "dropouts", "steady_noise", "changing_noise", "other_voices"
]

_ADVICE: dict[str, dict[Problem, str]] = {
    "en": {
        "no_signal": "The microphone gives no sound. Check that it is plugged in and not muted.",
        "too_quiet": "The recording is very faint. Move closer to the microphone or turn it up, and try again.",
        "clipping": "The recording is distorted. Move back from the microphone or turn it down, and try again.",
        "dropouts": "The sound keeps cutting out. Check the microphone's cable or connection, and try again.",
        "steady_noise": "There is a steady noise, perhaps a machine. Switch it off or move, and try again.",
        "changing_noise": "Other sounds are covering the voice. Wait for quiet or move, and try again.",
        "other_voices": "Another voice can be heard. Switch off any television, ask for quiet, and try again.",
    },
    "de": {
        "no_signal": "Das Mikrofon liefert keinen Ton. Prüfen Sie, ob es angeschlossen und eingeschaltet ist.",
        "too_quiet": "Die Aufnahme ist sehr leise. Kommen Sie näher ans Mikrofon oder stellen Sie es lauter.",
        "clipping": "Die Aufnahme ist verzerrt. Halten Sie mehr Abstand zum Mikrofon oder stellen Sie es leiser.",
        "dropouts": "Der Ton setzt immer wieder aus. Prüfen Sie das Kabel oder die Verbindung des Mikrofons.",
        "steady_noise": "Es gibt ein Dauergeräusch, vielleicht ein Gerät. Schalten Sie es aus oder wechseln "
        "Sie den Raum.",
        "changing_noise": "Andere Geräusche übertönen die Stimme. Warten Sie, bis es ruhig ist, oder wechseln "
        "Sie den Raum.",
        "other_voices": "Eine zweite Stimme ist zu hören. Schalten Sie den Fernseher aus und bitten Sie um Ruhe.",
    },
}
_NOTHING_TO_DO = {"en": "The sound is good.", "de": "Der Ton ist gut."}


def advise(problems: tuple[Problem, ...], language: str) -> str:
    """One thing to do, about the worst problem. A language that has no wording here gets English."""
    language = language if language in _ADVICE else "en"
    return _ADVICE[language][problems[0]] if problems else _NOTHING_TO_DO[language]
