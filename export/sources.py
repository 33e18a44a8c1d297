"""Every model that export downloads: its pinned revision, its makers and its licence.

To add one, give it a row in `PINNED`, load it with `load_pinned` or `fetch_file`, and put its `source_of` in
the part's facts. The manifest and the part's notice follow from that.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from ..models.bundle import Source

NOTICE_FILE = "NOTICE.txt"
PIPER_VOICES = "rhasspy/piper-voices"
UNCHECKED = "not checked by voxcog: see the terms that came with it"

# OpenAI's own repository says MIT, and its cards on the hub say Apache.
_WHISPER = ("MIT AND Apache-2.0", "Copyright (c) 2022 OpenAI")
_MINILM = ("Apache-2.0", "Sentence Transformers, from Microsoft's MiniLM")
_FAIRSEQ = ("MIT", "Copyright (c) Facebook, Inc. and its affiliates")
_ROWS = {
    "openai/whisper-tiny": ("169d4a4341b33bc18d8881c4b69c2e104e1cc0af", *_WHISPER),
    "openai/whisper-tiny.en": ("87c7102498dcde7456f24cfd30239ca606ed9063", *_WHISPER),
    "openai/whisper-base": ("e37978b90ca9030d5170a5c07aadb050351a65bb", *_WHISPER),
    "openai/whisper-base.en": ("911407f4214e0e1d82085af863093ec0b66f9cd6", *_WHISPER),
    "openai/whisper-small": ("973afd24965f72e36ca33b3055d56a652f456b4d", *_WHISPER),
    "openai/whisper-small.en": ("e8727524f962ee844a7319d92be39ac1bd25655a", *_WHISPER),
    "openai/whisper-medium": ("abdf7c39ab9d0397620ccaea8974cc764cd0953e", *_WHISPER),
    "openai/whisper-medium.en": ("2e98eb6279edf5095af0c8dedb36bdec0acd172b", *_WHISPER),
    "sentence-transformers/all-MiniLM-L6-v2": ("1110a243fdf4706b3f48f1d95db1a4f5529b4d41", *_MINILM),
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        *_MINILM,
    ),
    "cross-encoder/nli-deberta-v3-xsmall": (
        "a150876415327c80daeff35ca6f68f5ed8cf5c24",
        "Apache-2.0",
        "Sentence Transformers, from Microsoft's DeBERTa",
    ),
    "distilbert/distilroberta-base": (
        "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b",
        "Apache-2.0",
        "Hugging Face, from Facebook's RoBERTa",
    ),
    "FacebookAI/roberta-base": ("e2da8e2f811d1448a5b465c236feacd80ffbac7b", *_FAIRSEQ),
    "FacebookAI/xlm-roberta-base": ("e73636d4f797dec63c3081bb6ed5c7b0bb3f2089", *_FAIRSEQ),
    "facebook/wav2vec2-base-960h": ("22aad52d435eb6dbaf354bdad9b0da84ce7d6156", "Apache-2.0", "Facebook AI"),
    "onnx-community/pyannote-segmentation-3.0": (
        "733a93b6473d019a773298e08cefa686894b1854",
        "MIT",
        "Copyright (c) 2023 CNRS (pyannote, by Hervé Bredin and others)",
    ),
    PIPER_VOICES: ("787e2bde51f316fdd6727dbe37b765f37c766413", "MIT", "Copyright (c) 2022 Michael Hansen"),
    # A Python package, which pip fetches.
    "resemblyzer": ("0.1.4", "Apache-2.0", "Corentin Jemine, Resemble AI"),
}
PINNED = {name: Source(name, *row) for name, row in _ROWS.items()}


@cache
def source_of(name: str) -> Source:
    """For a folder or a hub name. One that has no row is held at the revision that the hub has now."""
    if Path(name).is_dir():
        return Source(Path(name).resolve().name, "", UNCHECKED)
    if name in PINNED:
        return PINNED[name]
    from huggingface_hub import hf_hub_download

    # The hub's cache files each download under its commit.
    return Source(name, Path(hf_hub_download(name, "config.json")).parent.name, UNCHECKED)


def load_pinned(loader: Any, name: str, **options: object) -> Any:
    """`loader` is a class of `transformers`. Raises `OSError` or `ValueError`, as that does."""
    return loader.from_pretrained(name, revision=source_of(name).revision or None, **options)


def fetch_file(name: str, file: str) -> Path:
    from huggingface_hub import hf_hub_download

    return Path(hf_hub_download(name, file, revision=PINNED[name].revision))


def is_superseded(source: Source) -> bool:
    return source.name in PINNED and source.revision != PINNED[source.name].revision


def notice(part_name: str, sources: Iterable[Source]) -> str:
    """Who made what a part holds, and the whole text of each licence that asks to be passed on."""
    paragraphs = [f"The part {part_name} of a voxcog bundle was converted or made from:"]
    licences: dict[str, str] = {}
    texts = {path.stem: path for path in Path(__file__).with_name("licences").glob("*.txt")}
    for source in sources:
        facts = {"Revision": source.revision, "By": source.makers, "Licence": source.licence}
        lines = (f"    {label}: {value}" for label, value in facts.items() if value)
        paragraphs.append("\n".join((source.name, *lines)))
        for name in filter(texts.get, source.licence.split(" AND ")):
            licences[name] = f"{name}\n{'=' * len(name)}\n{texts[name].read_text(encoding='utf-8')}"
    if len(paragraphs) == 1:
        paragraphs.append("No one else's model or material.")
    return "\n\n".join((*paragraphs, *licences.values())) + "\n"
