import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.answers import NOW, score_of, spoken

RIGHT = {
    ("year", "en"): [
        "2027", "Twenty twenty-seven.", "two thousand and twenty seven", "It's '27", "two oh two seven",
        "2026, no, 2027", "2026 no 2027", "It isn't 2026 any more, it's 2027", "I don't know, maybe 2027?",
        "It's 2027, isn't it", "2027. I was born in 1945.", "Last year was 2026, so 2027", "2027, I'm 82",
        "2026 or 2027. Yes, 2027.", "I'm not sure I think it's 2027", "The year is 2027 if I'm not mistaken",
        "20, 27", "2,027", "The year is 2000 and 27.", "2000 27", "We are in the year of our Lord 2027",
    ],
    ("year", "de"): ["zweitausendsiebenundzwanzig", "zwanzig siebenundzwanzig", "2000 und 27"],
    ("month", "en"): ["March", "It's the 14th of March", "February, sorry, March", "not April, March"],
    ("month", "de"): ["Wir haben März", "MAERZ", "Februar, nein, März", "März, nicht wahr?"],
    ("time", "en"): [
        "10:30", "10.30 a.m.", "1030", "ten thirty", "half past ten", "half ten", "about eleven", "11:30",
        "quarter to eleven", "a quarter past ten", "twenty-five to ten", "ten to eleven",
        "ten oh five", "9:30am",
        "It must be 10 o'clock in the morning", "ten or eleven", "between ten and eleven", "nearly eleven",
        "twenty minutes after ten", "Ten, I am sure", "three, no, ten", "It's getting on for eleven",
        "I had breakfast at seven, so it's about ten", "Half past 10.", "10-ish",
    ],
    ("time", "de"): [
        "halb elf", "zehn Uhr dreißig", "viertel nach zehn", "dreiviertel elf", "fünf vor halb zwölf",
        "10.30 Uhr", "so gegen elf", "halb zehn", "kurz nach zehn", "drei viertel zehn",
    ],
}  # fmt: skip
WRONG = {
    ("year", "en"): [
        "2026", "nineteen twenty-seven", "2027, no, 2026", "It's not 2027", "I don't know", "2026 or 2027",
        "2024, 2025, 2026, 2027", "I have 27 grandchildren", "I don't think it's 2027", "2000 and 26", "2000",
    ],
    ("month", "en"): [
        "April", "January February March", "March or April", "It isn't February or March", "May I think?",
        "My birthday is in March", "It's April. Last month was March.",
    ],
    ("month", "de"): ["März ist es nicht", "keine Ahnung", "Mai"],
    ("time", "en"): [
        "11:31", "9:29", "ten thirty p.m.", "ten in the evening", "22:30", "noon", "ten to nine", "morning",
        "ten past three", "three or ten", "I have ten fingers", "ten at night",
    ],
    ("time", "de"): ["halb neun", "ein Uhr", "zehn Uhr abends", "zehn nach drei"],
}  # fmt: skip


def cases(table):
    return [(name, language, answer) for (name, language), answers in table.items() for answer in answers]


@pytest.mark.parametrize(("name", "language", "answer"), cases(RIGHT))
def test_right_answers(name, language, answer):
    score = score_of(name, answer, language)
    assert (score.score, score.status, score.ask_again) == (0, "ok", False)


@pytest.mark.parametrize(("name", "language", "answer"), cases(WRONG))
def test_wrong_answers(name, language, answer):
    assert score_of(name, answer, language).score == 1


@given(hour=st.integers(0, 23), minute=st.integers(0, 59), off=st.integers(-200, 200))
def test_the_time_is_right_within_an_hour_all_round_the_clock(hour, minute, off):
    said = (60 * hour + minute + off) % (24 * 60)
    answer = f"{(said // 60 - 1) % 12 + 1}:{said % 60:02} {'am' if said < 12 * 60 else 'pm'}"
    assert score_of("time", answer, now=NOW.replace(hour=hour, minute=minute)).score == (abs(off) > 60)


def test_a_mismatch_with_an_unconfirmed_clock_is_doubtful_but_not_knowing_is_not():
    def limits(answer):
        score = score_of("year", answer, clock_trusted=False)
        return score.lowest, score.highest

    assert [limits("2028"), limits("2027"), limits("I don't know")] == [(0, 1), (0, 0), (1, 1)]


def test_with_no_time_to_compare_there_is_no_score():
    score = score_of("month", "March", now=None)
    assert (score.score, score.lowest, score.highest, score.heard) == (None, 0, 1, ("March",))


def test_a_vague_answer_is_asked_for_again_and_giving_up_is_not():
    assert score_of("time", "It's the morning").ask_again
    assert score_of("month", "March or April").ask_again
    assert not score_of("time", "I have no idea").ask_again
    assert not score_of("time", "three o'clock").ask_again


@pytest.mark.parametrize("answer", ["March*", "May*", "Marge*"])
def test_a_doubtful_word_goes_both_ways(answer):
    assert score_of("month", spoken(answer)).status == "needs_review"


def test_may_without_its_comma_is_no_certain_error_in_may():
    assert score_of("month", "May I think.", now=NOW.replace(month=5)).lowest == 0
    assert score_of("month", "May I think.").lowest == 1
