"""Transcripts as typists and other programs write them."""

import pytest

from voxcog.device.hearing.transcripts import TranscriptError, parse_transcript


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[00:00.000 --> 00:06.140]  20, 19, 18, 17,\n[00:06.140 --> 00:09.5]  16.", "20, 19, 18, 17, 16."),
        ("Cat, horse, (dog barking) cow. [birds chirping]", "Cat, horse, cow."),
        ("ant\r\nspider\r\n\r\nmonkey", "ant, spider, monkey"),
        (
            "There was a big brown spider\nmonkey in the tree",
            "There was a big brown spider monkey in the tree",
        ),
        ("10:30", "10:30"),
        ("It is 10:30 or so", "It is 10:30 or so"),
        ("She said: go home", "She said: go home"),
        ("I: Name animals.\nB: Hund, Katze\nI: Noch mehr? Kuh?\nB: Nein.", "Hund, Katze, Nein."),
        ("*PAR:\tdog .\n*INV:\tcat ?", "dog ."),
    ],
)
def test_the_persons_words(text, words):
    assert parse_transcript(text).text == words


def test_two_speakers_of_unknown_roles_are_refused():
    with pytest.raises(TranscriptError, match='"speaker 1" and "speaker 2"'):
        parse_transcript("Speaker 1: Dog?\nSpeaker 2: Cat.")
