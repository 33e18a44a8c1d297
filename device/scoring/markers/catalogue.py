"""Every marker's name, meaning and unit."""

from dataclasses import dataclass

Markers = dict[str, float | None]
"""By name. None means that it could not be computed, which is never the same as zero."""

MFCC_COUNT = 12
FORMANT_COUNT = 4
JITTERS = {
    "jitter_local": "local",
    "jitter_absolute_s": "local, absolute",
    "jitter_rap": "rap",
    "jitter_ppq5": "ppq5",
    "jitter_ddp": "ddp",
}
SHIMMERS = {f"shimmer_{kind}": kind for kind in ("local", "apq3", "apq5", "apq11", "dda")}
PARTS_OF_SPEECH = {
    "noun": ("NOUN",),
    "proper_noun": ("PROPN",),
    "pronoun": ("PRON",),
    "verb": ("VERB",),
    "auxiliary": ("AUX",),
    "adjective": ("ADJ",),
    "adverb": ("ADV",),
    "determiner": ("DET",),
    "preposition": ("ADP",),
    "numeral": ("NUM",),
    "conjunction": ("CCONJ", "SCONJ"),
}
# Each in Universal Dependencies and in the schemes of spaCy's English (ClearNLP) and German (TIGER) parsers.
DEPENDENCIES = {
    "subject": ("nsubj", "nsubj:pass", "nsubjpass", "sb"),
    "object": ("obj", "iobj", "dobj", "dative", "oa", "da"),
    "coordination": ("conj", "cj"),
    "relative_clause": ("acl:relcl", "relcl", "rc"),
    "subordinator": ("mark", "cp"),
    "adverbial_clause": ("advcl",),
    "complement_clause": ("ccomp", "xcomp"),
    "adjective_modifier": ("amod",),
    "time_modifier": ("obl:tmod", "nmod:tmod", "obl:unmarked", "npadvmod"),
}


@dataclass(frozen=True)
class Marker:
    label: str
    unit: str = ""


PLAIN_MARKERS = {
    "informativeness": Marker("Informativeness index"),
    "word_count": Marker("Words"),
    "word_length": Marker("Word length", "letters"),
    "word_frequency": Marker("Word frequency", "Zipf"),
    "word_variety": Marker("Word variety"),
    "content_word_rate": Marker("Content words", "per word"),
    "negation_rate": Marker("Negations", "per word"),
    "repetition_rate": Marker("Repeated word pairs", "per pair"),
    "sentence_count": Marker("Sentences"),
    "sentence_length": Marker("Sentence length", "words"),
    "speech_rate": Marker("Speech rate", "words/s"),
    "articulation_rate": Marker("Articulation rate", "syllables/s"),
    "pause_per_word_s": Marker("Pause between words", "s"),
    "pause_mean_s": Marker("Mean pause", "s"),
    "pause_longest_s": Marker("Longest pause", "s"),
    "pause_rate": Marker("Pauses", "per word"),
}
SYNTAX_MARKERS = {
    "syntax_frequency": Marker("Syntax frequency", "log10 share"),
    **{
        f"{name}_rate": Marker(f"{name.replace('_', ' ').capitalize()}s", "per word")
        for name in (*PARTS_OF_SPEECH, *DEPENDENCIES)
    },
}
VOICE_MARKERS = {
    "f0_mean_hz": Marker("Mean pitch", "Hz"),
    "f0_sd_hz": Marker("Spread of pitch", "Hz"),
    "hnr_db": Marker("Harmonics-to-noise ratio", "dB"),
    **{name: Marker(f"Jitter ({kind})") for name, kind in JITTERS.items()},
    **{name: Marker(f"Shimmer ({kind})") for name, kind in SHIMMERS.items()},
    **{f"mfcc_{number}": Marker(f"MFCC {number}") for number in range(1, MFCC_COUNT + 1)},
    **{f"f{number}_mean_hz": Marker(f"Formant {number}", "Hz") for number in range(1, FORMANT_COUNT + 1)},
}
MARKERS = PLAIN_MARKERS | SYNTAX_MARKERS | VOICE_MARKERS
