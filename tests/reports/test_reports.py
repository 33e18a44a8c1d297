import re
import shutil
import subprocess
from datetime import timedelta
from html.parser import HTMLParser

import pytest
from msgspec.structs import replace
from support.answers import NOW
from support.results import HOSTILE, TREES, screened
from support.screenings import FAULTLESS, PERSON
from support.stored import with_evidence

from voxcog.device.records.classifications import Cohort, Contribution
from voxcog.device.reports import alphabets
from voxcog.device.reports.describe import full_report
from voxcog.device.reports.document import Bars, Paragraph, Plot
from voxcog.device.reports.files import write_doctors_page, write_staff_reports
from voxcog.device.reports.html import as_html
from voxcog.device.reports.text import result_as_text
from voxcog.models.messages import message, verbatim

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler-utils is not installed")


def printed(path):
    """Each page's text."""
    text = subprocess.run(
        ["pdftotext", "-layout", path, "-"], capture_output=True, text=True, check=True
    ).stdout
    return [flat(page) for page in text.split("\f")[:-1]]


def flat(text):
    return " ".join(text.split())


def blocks(report, kind, key):
    return [
        one
        for section in report.sections
        if section.key == key
        for one in section.blocks
        if isinstance(one, kind)
    ]


@pytest.fixture(scope="module")
def result(bundle):
    return screened(
        bundle,
        classifiers=(TREES,),
        month="<too_noisy>",
        year="2026*",
        countdown=FAULTLESS["countdown"].replace("18 ", ""),
    )


@pytest.fixture(scope="module")
def visits(bundle):
    animals = ("dog cat horse sheep pig goat lion tiger", "<declined>", "dog cat horse sheep")
    return [
        screened(bundle, started_at=NOW + timedelta(days=day), animals=said)
        for day, said in enumerate(animals)
    ]


def test_the_text_gives_outcome_scores_norms_credit_and_provenance(result):
    text = flat(result_as_text(result))
    assert "COULD NOT TELL" in text
    assert "The month too noisy" in text
    assert "The year Uncertain: “" in text
    assert re.search(r"15 animals Average: .* typical: 16", text)
    assert "[Helen Carter.] a [retired nurse.]" in text
    assert "✓ Helen Carter" in text
    assert "✗ She was so grateful" in text
    assert "37%, under its threshold of 60%" in text
    assert "Trained on 188 people (Clinic A), prevalence 64%; usual models" in text
    assert "not a diagnosis" in text


def test_german_has_its_own_words_and_dates(result):
    text = flat(result_as_text(replace(result, protocol=replace(result.protocol, language="de"))))
    assert "14.03.2027" in text
    assert re.search(r"15 Tiere Durchschnitt", text)


def test_a_missing_norm_is_explained(bundle):
    text = flat(result_as_text(screened(bundle, replace(PERSON, age_years=None))))
    assert "15 animals No norm without" in text


def test_what_is_simulated_or_withheld_says_so(bundle):
    invented = replace(TREES, cohort=Cohort("demo", 200, 0.5, simulated=True))
    withheld = replace(TREES, name="text", probability=None, withheld=message("withheld-other-story"))
    text = flat(
        result_as_text(with_evidence(screened(bundle, classifiers=(invented, withheld)), source="simulated"))
    )
    assert text.startswith("SIMULATED")
    assert "SIMULATED: fitted to 200 invented people" in text
    assert "No probability: it was trained on another story" in text


def test_shap_bars_and_lime_words_show_their_direction_without_colour(bundle):
    result = screened(bundle, classifiers=(TREES, replace(TREES, name="text", model="text")))
    explanations = {
        ("story", "trees"): (
            Contribution("Pauses", -0.8, 3.0, marker="pauses"),
            Contribution("Rate", 0.2, marker="rate"),
        ),
        ("story", "text"): (Contribution("helen", -0.2, None, (0,)), Contribution("fell", 0.1, None, (2,))),
    }
    report = full_report(result, "en", explanations=explanations)
    (shap,) = blocks(report, Bars, "classifiers")
    assert [(bar.label, bar.figure, bar.share) for bar in shap.bars] == [
        ("Pauses: 3", "-0.8", -1),
        ("Rate: missing", "+0.2", 0.25),
    ]
    assert [run.text for run in blocks(report, Paragraph, "classifiers")[-1].runs[:3]] == [
        "▼Helen",
        "Carter.",
        "▲a",
    ]


def test_a_trend_leaves_a_gap_for_a_missing_score_and_stops_at_its_visit(visits):
    (animals,) = (
        plot
        for plot in blocks(full_report(visits[2], "en", visits), Plot, "trend")
        if "Animals" in plot.title
    )
    assert [(point.figure, point.height) for point in animals.points] == [("8", 0.8), ("–", None), ("4", 0.4)]
    assert not blocks(full_report(visits[0], "en", visits), Plot, "trend")


@needs_poppler
def test_only_the_staff_page_has_probabilities(result, visits, tmp_path):
    write_doctors_page(result, visits, tmp_path / "doctor.pdf")
    path = write_staff_reports(result, visits, full_report(result, "en", visits), tmp_path / "new")
    doctor, staff = (" ".join(printed(one)) for one in (tmp_path / "doctor.pdf", path))
    assert "37%" in staff
    assert "37%" not in doctor
    for page in (doctor, staff):
        assert "Ask a doctor or nurse" in page
        assert "Change since earlier visits" in page
    assert {file.stat().st_mode & 0o777 for file in path.parent.iterdir()} == {0o600}
    assert PERSON.name not in path.name


@needs_poppler
def test_a_long_result_goes_on_overleaf_to_its_end(result, visits, tmp_path):
    warned = tuple(replace(one, warnings=(verbatim(f"Remark {one.name} " * 25),)) for one in result.answers)
    write_doctors_page(replace(result, answers=warned), visits, tmp_path / "long.pdf")
    _, page = printed(tmp_path / "long.pdf")
    assert "emergency care" in page
    assert f"Screening {result.id[:8]}" in page


@needs_poppler
def test_markup_and_escapes_stay_text_in_every_form(bundle, tmp_path):
    result = screened(bundle, replace(PERSON, name=HOSTILE), story=HOSTILE)
    shown = "[bold red]Ann[/] [/x] <script>alert(1)</script> &amp;"
    text, html = result_as_text(result), as_html(full_report(result, "en"))
    tags, words, parser = set(), [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.update([tag, *dict(attributes)])
    parser.handle_data = words.append
    parser.feed(html)
    write_doctors_page(result, [], tmp_path / "page.pdf")
    assert flat(text).count(shown) == flat("".join(words)).count(shown) == 2
    assert shown in printed(tmp_path / "page.pdf")[0]
    assert not {"script", "link", "src", "href"} & tags
    assert not {"\x1b", "\x07"} & set(text + html)


@pytest.mark.skipif(not shutil.which("fc-match"), reason="fontconfig is not installed")
def test_other_alphabets_are_drawn_and_letters_with_no_font_are_numbered(monkeypatch):
    assert re.fullmatch("Jörg <img [^>]*/> Lee", alphabets.markup("Jörg Łucja Иванова Lee", 10))
    monkeypatch.setenv("PATH", "")
    assert alphabets.markup("Li 李", 10) == "Li [U+674E]"
