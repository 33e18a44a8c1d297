"""What can be wrong with a recording, and what a person can do about it."""

from typing import Literal

Problem = Literal[
    "no_signal", "too_quiet", "clipping", "dropouts", "steady_noise", "changing_noise", "other_voices"
]
AllClear = Literal["good_sound", "quiet_room"]
EQUIPMENT_PROBLEMS: tuple[Problem, ...] = ("no_signal", "too_quiet", "clipping", "dropouts")

_ADVICE: dict[str, dict[Problem | AllClear, str]] = {
    "en": {
        "good_sound": "The sound is good.",
        "quiet_room": "Nobody is speaking, and the room is quiet enough.",
        "no_signal": "The microphone gives no sound. Check that it is plugged in and not muted.",
        "too_quiet": "The sound is very faint. Move closer to the microphone or turn it up, and try again.",
        "clipping": "The sound is distorted. Move back from the microphone or turn it down, and try again.",
        "dropouts": "The sound keeps cutting out. Check the microphone's cable or connection, and try again.",
        "steady_noise": "There is steady noise, perhaps a machine. Switch it off or move, and try again.",
        "changing_noise": "Other sounds are covering the voice. Wait for quiet or move, and try again.",
        "other_voices": "There may be another voice. Switch off any television, ask for quiet and try again.",
    },
    "de": {
        "good_sound": "Der Ton ist gut.",
        "quiet_room": "Niemand spricht, und der Raum ist ruhig genug.",
        "no_signal": "Das Mikrofon liefert keinen Ton. Ist es angeschlossen und eingeschaltet?",
        "too_quiet": "Der Ton ist sehr leise. Kommen Sie näher ans Mikrofon oder stellen Sie es lauter.",
        "clipping": "Der Ton ist verzerrt. Halten Sie mehr Abstand zum Mikrofon oder stellen Sie es leiser.",
        "dropouts": "Der Ton setzt immer wieder aus. Prüfen Sie das Kabel oder die Verbindung des Mikrofons.",
        "steady_noise": "Vielleicht läuft in der Nähe ein Gerät. Bitte ausschalten oder den Raum wechseln.",
        "changing_noise": "Geräusche übertönen die Stimme. Warten Sie auf Ruhe oder wechseln Sie den Raum.",
        "other_voices": "Vielleicht spricht jemand mit. Bitte den Fernseher ausschalten und um Ruhe bitten.",
    },
}


def advise(finding: Problem | AllClear, language: str) -> str:
    """A language that has no wording here gets English."""
    return _ADVICE.get(language, _ADVICE["en"])[finding]
