import pytest
from hypothesis import given
from hypothesis import strategies as st

from voxcog.device.languages.normaliser import normalise, tokenize
from voxcog.models.speech import Word


@pytest.mark.parametrize(
    ("text", "language", "normalised"),
    [
        ("Um, I DIDN’T see the dog's bowl.", "en", "i did not see the dog bowl"),
        ("twenty-one, twenty, one", "en", "21 20 1"),
        ("twenty nineteen eighteen", "en", "20 19 18"),
        ("three hundred and six dollars and two cents", "en", "306 dollars and 2 cents"),
        ("$1,000", "en", "1000"),
        ("neunzehnhundertvierundachtzig", "de", "1984"),
        ("ein Hund, hunderteins Dalmatiner", "de", "ein hund 101 dalmatiner"),
        ("Ma\u0308rz MÄRZ Maerz Straße", "de", "maerz maerz maerz strasse"),
        ("Deux éléphants, 3", "fr", "deux éléphants 3"),
    ],
)
def test_spellings(text, language, normalised):
    assert normalise(text, language) == tuple(normalised.split())


@given(tens=st.integers(2, 9), unit=st.integers(1, 9))
def test_german_numbers_put_the_unit_first(tens, unit):
    unit_word = ["ein", "zwei", "drei", "vier", "fünf", "sechs", "sieben", "acht", "neun"][unit - 1]
    tens_word = ["zwanzig", "dreißig", "vierzig", "fünfzig", "sechzig", "siebzig", "achtzig", "neunzig"][
        tens - 2
    ]
    assert normalise(f"{unit_word}und{tens_word}", "de") == (f"{tens}{unit}",)
    assert normalise(f"{unit_word} und {tens_word}", "de") == (f"{tens}{unit}",)


def test_a_long_silence_parts_two_numbers():
    def tokens(gap_s):
        return tokenize([Word("forty", 0, 1), Word("two", 1 + gap_s, 2 + gap_s)], "en")

    assert [(token.text, list(token.words)) for token in tokens(0.1)] == [("42", [0, 1])]
    assert [token.text for token in tokens(3)] == ["40", "2"]
