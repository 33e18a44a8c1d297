"""Transcripts as typists and other programs write them."""

import json
from pathlib import Path

import pytest
from support.answers import spoken

from voxcog.device.hearing.transcripts import TranscriptError, parse_transcript, read_transcript
from voxcog.device.protocols.loader import load_protocol, load_subtest
from voxcog.device.records.cuts import Excerpt
from voxcog.device.records.scores import unscored
from voxcog.device.session.recordings import find_recordings
from voxcog.device.study.textgrid import textgrid_of
from voxcog.models.speech import Span
from voxcog.tui.cli import main

CASES = Path(__file__).parents[1] / "cases" / "files"
SRT = "1\n00:00:00,000 --> 00:00:02,000\n20\n\n"
SRT += "2\n00:00:02,000 --> 00:00:03,500\n<i>19,</i>\n18\n3\n00:00:04,000 --> 00:00:05,000\n17\n"
VTT = """WEBVTT - visit

NOTE a dog barks

a-1
00:00.000 --> 00:02.000 align:start
<v Examiner>Name animals, such as a cow.</v>

a-2
00:02.000 --> 00:04.000
<v.loud Mrs Lee>Cat &amp; <00:03.000><c>horse.</c></v>
"""
CHAT = """@UTF8
@Begin
@Participants:\tPAR Participant, INV Investigator
*INV:\ttell me the story .
*PAR:\t&-um <she was> [//] she left (be)cause (..) of the xxx
\tsuit+case@n [: bag] [* s] . \x151200_4300\x15
%mor:\tpro|she v|leave
*PAR:\t&=laughs 0she found 40 +... [+ exc]
@End
"""


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[00:00.000 --> 00:06.140]  20, 19, 18, 17,\n[00:06.140 --> 00:09.5]  16.", "20, 19, 18, 17, 16."),
        ("0:01 20, 19,\n0:05 18", "20, 19, 18"),
        ("00:00:01 Speaker 1\n20, 19,\n00:00:05 Speaker 1\n18", "20, 19, 18"),
        ("Ann Lee  0:03\n20, 19,\nAnn Lee  0:09\n18", "20, 19, 18"),
        ("0.50\t1.20\tdog\n1.90\t2.40\tcat", "dog, cat"),
        ("B: Hund #00:00:02-1#\nI: Gut. #00:00:04-9#", "Hund"),
        ("Examiner (00:01): The time?\nParticipant (00:04): 10:30", "10:30"),
        ("Examiner: The time?\nParticipant:\n10:30", "10:30"),
        ("Cat, horse, (dog barking) cow. [birds chirping] *Pig.*", "Cat, horse, cow. *Pig.*"),
        ("ant\r\nspider\r\n\r\nmonkey", "ant, spider, monkey"),
        ("spider\nmonkey\nthat is all I know", "spider, monkey, that is all I know"),
        ("1. dog\n2. cat\n3. cow", "dog, cat, cow"),
        ("- dog\n- cat", "dog, cat"),
        (
            "There was a big brown spider\nmonkey in the tree",
            "There was a big brown spider monkey in the tree",
        ),
        ("10:30", "10:30"),
        ("10:30 or so", "10:30 or so"),
        ("About 10:30", "About 10:30"),
        ("It is 10:30 or so", "It is 10:30 or so"),
        ("She said: go home", "She said: go home"),
        ("P: It was late and then\nShe said: go home\nE: Good.", "It was late and then She said: go home"),
        ("A nurse: she lost it.", "A nurse: she lost it."),
        ("Date: 2026-03-01\nTask: animals\ndog, cat", "dog, cat"),
        ("I: Name animals.\nB: Hund, Katze\nI: Noch mehr? Kuh?\nB: Nein.", "Hund, Katze, Nein."),
        ("Dr Fox: Like a cow.\nMrs Wolf: Dog.", "Dog."),
        ("**Examiner:** Like a cow? Participant: Dog. Examiner: Or a pig.", "Dog."),
        ("[Examiner] Like a cow.\n[Participant] Dog.", "Dog."),
        ("INV\tLike a cow.\nPAR\tDog.", "Dog."),
        ("Interviewer\nLike a cow.\nParticipant\nDog.", "Dog."),
        ("[SPEAKER_00]: Dog.", "Dog."),
        *(
            (f"Examiner: Go.\nParticipant: Dog.\n{other} Zebra?\nParticipant: Cow.", "Dog. Cow.")
            for other in (
                *("Examiner;", "Examiner", "Examiner.", "- Examiner:", "(pause) Examiner:", "3 Examiner:"),
                *("Examiner (to participant):", "Examiner [softly]:", "Second Examiner:", "Study nurse:"),
                *("Research assistant:", "Nurse Pat:", "Pat (Examiner):", "Dr. P:", "Patient's Wife:"),
                "Her husband:",
            )
        ),
        ("Participant: dog Examiner: like a zebra Participant: cow", "dog, cow"),
        (
            "Examiner: Go.\nParticpant: Dog.\nExaminer: More.\nParticipant; Cow.\nParticipant: Pig.",
            "Dog. Cow. Pig.",
        ),
        ("I: Go.\nP: Dog.\nI think a cow.", "Dog. I think a cow."),
        ("Examiner: Name some animals.", ""),
        ("*PAR:\tdog .\n*INV:\tcat ?", "dog ."),
        (SRT, "20, 19, 18, 17"),
        (VTT, "Cat & horse."),
        (CHAT, "she was she left because of the suit case . found 40..."),
        (
            "@Begin\n*PAR:\t+< <a train> [x 2] ⌈ over ⌉ [>] ≠there ↫b-b↫boy &*INV:mhm .",
            "a train a train over there boy.",
        ),
        (
            "@Begin\n*PAR:\t[- spa] casa@s:spa ba:nana rhi^no ‡ ice_cream &+fr +/.",
            "casa banana rhino, ice cream.",
        ),
    ],
)
def test_the_persons_words(text, words):
    assert parse_transcript(text).text.replace(" .", ".") == words.replace(" .", ".")


@pytest.mark.parametrize(
    ("name", "subtest", "score"),
    [
        ("txt-timestamps.txt", "countdown", 0),
        ("txt-notes-and-speakers.txt", "animals", 4),
        ("txt-line-breaks.txt", "animals", 5),
        ("chat-gems.cha", "animals", 5),
    ],
)
def test_a_cases_score(capsys, name, subtest, score):
    assert main(["score", subtest, str(CASES / name), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["status"], report["score"]) == ("ok", score)


@pytest.mark.parametrize(
    ("name", "text", "pauses_s"),
    [
        ("chat-codes.cha", "she took the the the train.", []),
        ("chat-speaker-code.cha", "a nurse lost her suitcase.", []),
        ("textgrid-silence-labels.TextGrid", "a nurse lost her suitcase", [2, 2]),
        ("textgrid-umlaut-escapes.TextGrid", "Sie verlor den grünen Koffer", []),
        ("textgrid-refused.TextGrid", "the driver spilled it", [2]),
    ],
)
def test_a_cases_words_and_pauses(capsys, name, text, pauses_s):
    assert main(["transcribe", str(CASES / name), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["text"], [one["end_s"] - one["start_s"] for one in report["pauses"]]) == (text, pauses_s)


def test_one_of_several_tasks_is_chosen_or_they_are_listed():
    path = CASES / "chat-gems.cha"
    assert read_transcript(path, subtest=load_subtest("story")).text == "a nurse lost her suitcase."
    assert "knee" in read_transcript(path, Excerpt(gem="interview")).text
    with pytest.raises(TranscriptError, match='"Interview", "Story" and "Animals", with --gem'):
        read_transcript(path, subtest=load_subtest("year"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("one.txt", "Speaker 1: Dog?\nSpeaker 2: Cat."),
        (
            "one.cha",
            "@Participants:\tPAR1 Participant, Speaker2 Participant\n*PAR1:\tDog ?\n*Speaker2:\tCat .",
        ),
    ],
)
def test_of_two_speakers_with_no_roles_one_must_be_chosen(tmp_path, name, content):
    (path := tmp_path / name).write_text(content)
    with pytest.raises(TranscriptError, match=r'1" and "Speaker ?2".*--speaker'):
        read_transcript(path)
    assert read_transcript(path, Excerpt(speaker="speaker 2")).text == "Cat."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_our_own_textgrid_gives_its_words_and_pauses(tmp_path, encoding):
    grid = textgrid_of(spoken('Zoë said "no"'), unscored(load_subtest("story"), "not_given"))
    (tmp_path / "one.TextGrid").write_text(grid.replace("xmin = 0.0\n", "xmin = 1e-05\n"), encoding)
    hearing = read_transcript(tmp_path / "one.TextGrid")
    assert (hearing.text, [pause.duration_s for pause in hearing.pauses]) == ('Zoë said "no"', [0.5, 0.5])


def test_a_short_textgrid_with_an_exponent_and_an_unknown_word(tmp_path):
    head = 'File type = "ooTextFile"\nObject class = "TextGrid"\n\n'
    head += '0\n3\n<exists>\n1\n"IntervalTier"\n"Mary"\n0\n3\n3\n'
    (path := tmp_path / "one.TextGrid").write_text(head + '1e-05\n1\n"dog"\n1\n2\n"<unk>"\n2\n3\n"B\\a""r"\n')
    hearing = read_transcript(path)
    assert (hearing.text, [one.span for one in hearing.doubts]) == ("dog Bär", [Span(1, 2)])


def test_start_and_end_choose_among_timed_lines(tmp_path):
    (path := tmp_path / "one.srt").write_text(SRT)
    assert read_transcript(path, Excerpt(span=Span(2, 4))).text == "19, 18"
    with pytest.raises(TranscriptError, match="no time marks"):
        read_transcript(CASES / "txt-line-breaks.txt", Excerpt(span=Span(2, 4)))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("one.TextGrid", b"She left.", "not a TextGrid"),
        ("one.cha", b"She left.", r"\*PAR"),
        ("one.txt", b"PK\x03\x04\x00\x00\x00\x08word/", "not plain text"),
        ("one.vtt", b"WEBVTT\n\n00:00.000 --> 00:01.000\ndog\n\n00:01 --> soon\ncat\n", "1 of its subtitles"),
        ("one.txt", b"[" * 200_000, "at most"),
    ],
    ids=range(5),
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(TranscriptError, match=cause):
        read_transcript(tmp_path / name)


@pytest.mark.parametrize("heading", ["Participant: A001\nExaminer: Jo Smith", "Examiner: Name some animals."])
def test_an_answer_that_would_fall_to_the_examiner_is_refused(heading):
    with pytest.raises(TranscriptError, match="Start the answer with"):
        parse_transcript(f"{heading}\n\ndog, cat")


def test_a_folder_takes_any_format_and_one_of_whispers_several(tmp_path):
    for name in ("animals.cha", "year.srt", "year.txt", "year.vtt"):
        (tmp_path / name).touch()
    files = find_recordings(tmp_path, load_protocol("brief")).files
    assert {path.name for path in files.values()} == {"animals.cha", "year.txt"}
