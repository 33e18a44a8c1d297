import re
from pathlib import Path

import msgspec
import pytest

from voxcog.device.languages.folders import builtin_languages
from voxcog.device.languages.mentions import Utterance
from voxcog.device.protocols.loader import builtin_protocols, load_forms, load_protocol, load_subtest
from voxcog.device.protocols.toml import ProtocolError
from voxcog.device.records.hearing import typed_hearing
from voxcog.device.records.protocol import Protocol
from voxcog.device.records.stimuli import Spoken
from voxcog.device.scoring.kinds.registry import vocabulary_for

STORY = """
kind = "story"
text = "Nora missed the early ferry. A baker gave her a lift."
units = ["Nora missed the early ferry", "A baker gave her a lift"]
"""
SEQUENCE = """
kind = "sequence"
vocabulary = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"]
expected = ["3", "5", "7"]
"""
every_language = pytest.mark.parametrize("language", builtin_languages())


def written(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def test_the_smallest_files_load(tmp_path):
    assert len(load_subtest(written(tmp_path, "ferry.toml", "\ufeff" + STORY)).units) == 2
    digits = load_subtest(written(tmp_path, "digits.toml", SEQUENCE), "de")
    assert (digits.name, digits.language, digits.expected) == ("digits", "de", ("3", "5", "7"))


@every_language
@pytest.mark.parametrize("name", builtin_protocols())
def test_each_protocol_has_three_forms_that_can_be_stored(name, language):
    forms = [load_protocol(name, language, form) for form in (1, 2, 3, 4)]
    assert [form.form for form in forms] == [1, 2, 3, 1]
    assert len({form.spoken for form in forms}) == 3
    assert all(subtest.all_spoken and subtest.title for subtest in forms[0].subtests)
    assert msgspec.json.decode(msgspec.json.encode(forms[0]), type=Protocol) == forms[0]


@every_language
@pytest.mark.parametrize("form", [1, 2, 3])
def test_no_animal_is_said_or_shown(language, form):
    protocol = load_protocol("full", language, form)
    texts = [spoken.text for spoken in protocol.spoken]
    texts += [picture.names[0] for subtest in protocol.subtests for picture in subtest.all_pictures]
    animals = vocabulary_for(load_subtest("animals", language)).entries
    assert Utterance(typed_hearing(", ".join(texts)).words, language).find([name] for name in animals) == []


@every_language
def test_the_picture_forms_share_no_target(language):
    forms = load_forms("recognition", language)
    assert [len(form.mixed) for form in forms] == [48] * 3
    assert len({picture for form in forms for picture in form.pictures}) == 36


def test_a_recall_takes_the_stimulus_of_its_form_and_never_plays_it():
    subtests = {subtest.name: subtest for subtest in load_protocol("standard", form=2).subtests}
    for first, later in (("story", "story_delayed"), ("address_learning", "address_recall")):
        assert subtests[first].spoken["text"].text == subtests[later].text
        assert "text" not in subtests[later].spoken


def test_a_site_brings_its_own_story_and_recording(tmp_path):
    (tmp_path / "ferry.wav").touch()
    written(tmp_path, "ferry.toml", STORY + 'recordings = { text = "ferry.wav" }')
    text = 'subtests = ["ferry.toml", { use = "story_delayed", of = "ferry", min_delay_s = 1200 }]'
    first, delayed = load_protocol(written(tmp_path, "site.toml", text)).subtests
    assert first.spoken["text"] == Spoken(first.text, str(tmp_path / "ferry.wav"))
    assert (delayed.units, delayed.min_delay_s) == (first.units, 1200)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("kind = story", "line 1"),
        ('kind = "tale"', "expected `kind` to be one of story, fluency"),
        ('kind = "story"\ntext = "Once."', "missing required field `units`"),
        (STORY + "limit = 5", "unknown key `limit`: expected one of"),
        (STORY + 'limit_s = "long"', "`limit_s`: expected a number, got text"),
        (STORY + "limit_s = nan", "`limit_s`"),
        (STORY.replace('"A baker gave her a lift"', '" "'), "`units[1]`: expected text with a word in it"),
        (STORY + "[[forms]]\n[[forms]]\nunits = []", "form 2: `units`"),
        (STORY + 'recordings = { text = "lost.wav" }', "expected `recordings` to name a file"),
        (SEQUENCE.replace('"7"]', '"70"]'), "`expected` in `vocabulary`, which lacks '70'"),
        (SEQUENCE + 'measure = "time"', "`measure`: expected one of correct, errors, seconds, got 'time'"),
        (SEQUENCE + 'language = "xx"', "expected `language` to be de or en"),
        ('kind = "naming"\npictures = [{ emoji = "1F511" }]', "`names`"),
        ('kind = "naming"\npictures = [{ emoji = "key", names = ["key"] }]', "expected a code point"),
    ],
)
def test_a_broken_subtest_names_the_file_the_key_and_what_is_expected(tmp_path, text, message):
    with pytest.raises(ProtocolError, match=f"broken.toml.*{re.escape(message)}"):
        load_subtest(written(tmp_path, "broken.toml", text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "missing required field `subtests`"),
        ('subtests = ["yaer"]', "subtests[0]: no subtest is called 'yaer'"),
        ('subtests = ["year", "year"]', "expected a `name` that no other subtest has"),
        ('subtests = ["story_delayed", "story"]', "expected `of` to name an earlier subtest"),
        ('subtests = [{ use = "year", of = 3 }]', "`of`: expected text"),
        ('subtests = ["year", { use = "month", of = "year" }]', "expected `of` to name a story"),
        ('subtests = ["year"]\nrule = "short_blessed"', "expected a subtest named 'month'"),
        ('subtests = ["year"]\nnorms = [{ subtest = "recall", cuts = [1] }]', "norms[0]: expected `subtest`"),
        (STORY, "this is a subtest"),
    ],
)
def test_a_broken_protocol_does_too(tmp_path, text, message):
    with pytest.raises(ProtocolError, match=f"broken.toml.*{re.escape(message)}"):
        load_protocol(written(tmp_path, "broken.toml", text))


def test_the_examples_in_the_docs_load(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "protocols.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"```toml\n# (\w+\.toml)\n(.*?)```", page, re.DOTALL):
        written(tmp_path, name, text)
    protocol = load_protocol(tmp_path / "clinic.toml", form=2)
    assert protocol.norms
    assert protocol.subtests[-1].text.startswith("Tom")
