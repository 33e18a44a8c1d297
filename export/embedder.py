"""Exports a sentence embedder through optimum: int8, its float32 reference, and how far they differ."""

import unicodedata
import warnings
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import numpy as np

from ..models.bundle import Part, PartFacts
from ..models.embedder import (
    CENTRES_FILE,
    ENGLISH_PART,
    FAST_FILE,
    LATIN_PART,
    REFERENCE_FILE,
    TOKENIZER_FILE,
    EmbedderSettings,
    SentenceModel,
    Vectors,
    embedder_part_name,
)
from ..models.errors import VoxcogError
from .parts import ParityError, ensure_part, recipe_of
from .sources import load_pinned, source_of

ENGLISH_SOURCE = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_SOURCE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RECIPE_VERSION = 2
PIECE_TOKENS = 128  # The length that these models were trained on.

LEAST_REFERENCE_COSINE = 0.9999
LEAST_FAST_COSINE = 0.95
MOST_SIMILARITY_ERROR = 0.08

PARITY_TEXTS = (
    "A neighbour found the keys on the steps of the library.",
    "um, somebody next door picked up her keys, I think, outside the library",
    "She lost her umbrella.",
    "The bus was forty minutes late on Tuesday, so the twins walked home through the rain.",
    "they went home on foot",
    "I don't remember his name.",
    "the market",
    "grateful",
    "Eine Nachbarin fand die Schlüssel auf der Treppe vor der Bücherei.",
    "äh, sie sind dann zu Fuß nach Hause gegangen",
    "Das weiß ich nicht mehr.",
    "Regenschirm",
)

# Their means are the model's centres. A multilingual model puts translations together, so English serves all.
EVERYDAY_WORDS = (
    "table river angry doctor paint seven window carry winter music heavy pocket cousin forget market yellow "
    "engine sleep island quickly bread letter climb narrow money church borrow cloud finger polite factory "
    "shout rabbit evening ticket wash honest mountain lesson break"
)
EVERYDAY_PHRASES = (
    "she opened the window, the match was cancelled, it costs too much, we had soup for lunch, "
    "he works in a bank, the children were asleep, and then it began to snow, i called my cousin, "
    "they sold the farm, on the top shelf, nobody answered, a long way from the coast, my knee hurts, "
    "the film was funny, so he signed the form, last year in march"
)


def export_embedder(bundle_folder: Path, language: str = "en", source: str | None = None) -> Part:
    """The embedder for `language`, from the hub name or folder of a mean-pooled sentence model.

    With no `source`, a bundle keeps the model that it has.
    """
    name = embedder_part_name(language)
    default = ENGLISH_SOURCE if name == ENGLISH_PART else MULTILINGUAL_SOURCE
    source = source or recipe_of(bundle_folder, name).rpartition(" v")[0] or default
    return ensure_part(
        bundle_folder, name, f"{source} v{RECIPE_VERSION}", partial(_build, source, name == LATIN_PART)
    )


def measure_parity(original: Vectors, reference: Vectors, fast: Vectors) -> dict[str, float]:
    """How the three forms of a model agree on the same texts. Raises `ParityError` if they do not."""
    reference_cosine = float((original * reference).sum(axis=1).min())
    fast_cosine = float((reference * fast).sum(axis=1).min())
    similarity_error = float(np.abs(reference @ reference.T - fast @ fast.T).max())
    figures = {
        "least_reference_cosine": reference_cosine,
        "least_fast_cosine": fast_cosine,
        "most_similarity_error": similarity_error,
    }
    if not (
        reference_cosine >= LEAST_REFERENCE_COSINE
        and fast_cosine >= LEAST_FAST_COSINE
        and similarity_error <= MOST_SIMILARITY_ERROR
    ):
        raise ParityError(
            f"The exported embedder does not match its source: cosines of {reference_cosine:.4f} in float32 "
            f"(at least {LEAST_REFERENCE_COSINE}) and {fast_cosine:.4f} in int8 (at least "
            f"{LEAST_FAST_COSINE}), similarities off by {similarity_error:.3f} "
            f"(at most {MOST_SIMILARITY_ERROR})."
        )
    return figures


def _build(source: str, latin_only: bool, folder: Path) -> PartFacts:
    model, tokenizer = _load_source(source)
    original = _embed_in_torch(model, tokenizer)
    tokens = _described(tokenizer)
    if latin_only and tokens["model"]["type"] == "Unigram":
        _drop_other_scripts(tokens, model)
    (folder / TOKENIZER_FILE).write_bytes(msgspec.json.encode(tokens))
    _write_graphs(model, folder)
    reference = SentenceModel(folder / REFERENCE_FILE, folder / TOKENIZER_FILE).embed(PARITY_TEXTS)
    fast_model = SentenceModel(folder / FAST_FILE, folder / TOKENIZER_FILE)
    fast = fast_model.embed(PARITY_TEXTS)
    everyday = (EVERYDAY_WORDS.split(), EVERYDAY_PHRASES.split(", "))
    np.save(folder / CENTRES_FILE, [fast_model.embed(texts).mean(axis=0) for texts in everyday])
    settings = EmbedderSettings(PARITY_TEXTS[0], tuple(round(float(value), 4) for value in fast[0]))
    parity = measure_parity(original, reference, fast)
    return PartFacts(source=source, sources=(source_of(source),), settings=settings, parity=parity)


def _load_source(source: str) -> tuple[Any, Any]:
    from transformers import AutoModel, AutoTokenizer

    try:
        model = load_pinned(AutoModel, source, attn_implementation="eager")  # It traces to a smaller graph.
        return model, load_pinned(AutoTokenizer, source)
    except (OSError, ValueError) as error:
        raise VoxcogError(f"Could not load the embedder {source}: {error}") from error


def _embed_in_torch(model: Any, tokenizer: Any) -> Vectors:
    import torch

    batch = tokenizer(list(PARITY_TEXTS), padding=True, return_tensors="pt")
    with torch.inference_mode():
        totals = (model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(dim=1)
    vectors: Vectors = torch.nn.functional.normalize(totals).numpy()
    return vectors


def _described(tokenizer: Any) -> Any:
    """The content of a tokenizer.json."""
    backend = tokenizer.backend_tokenizer
    backend.no_padding()
    backend.enable_truncation(PIECE_TOKENS)
    return msgspec.json.decode(backend.to_str())


def _drop_other_scripts(tokens: Any, model: Any) -> None:
    """Over half of a multilingual vocabulary, and so of the model's memory, is for other alphabets."""
    import torch

    vocabulary = tokens["model"]["vocab"]
    kept = [index for index, (piece, _) in enumerate(vocabulary) if _is_latin(piece)]
    tokens["model"]["vocab"] = [vocabulary[index] for index in kept]
    # The marks for start, end and unknown come first, and so keep their numbers.
    tokens["added_tokens"] = [token for token in tokens["added_tokens"] if token["id"] < len(kept)]
    model.set_input_embeddings(torch.nn.Embedding.from_pretrained(model.get_input_embeddings().weight[kept]))
    model.config.vocab_size = len(kept)


def _is_latin(piece: str) -> bool:
    return all(unicodedata.name(letter, "").startswith("LATIN") for letter in piece if letter.isalpha())


def _write_graphs(model: Any, folder: Path) -> None:
    from optimum.exporters.onnx import onnx_export_from_model
    from optimum.onnxruntime import AutoQuantizationConfig, ORTQuantizer

    with TemporaryDirectory(dir=folder) as name, warnings.catch_warnings(action="ignore"):
        work = Path(name)
        # Keeps optimum from loading and copying the tokenizer again, which takes seconds.
        model.config.name_or_path = str(work)
        # Our own parity check follows, on real text.
        onnx_export_from_model(
            model, work, task="feature-extraction", do_validation=False, no_post_process=True
        )
        # Signed weights with a scale for each column: one file serves both ARM and x86.
        config = AutoQuantizationConfig.arm64(
            is_static=False, per_channel=True, operators_to_quantize=["MatMul", "Gather"]
        )
        ORTQuantizer.from_pretrained(work).quantize(config, work, file_suffix="int8")
        (work / "model.onnx").replace(folder / REFERENCE_FILE)
        (work / "model_int8.onnx").replace(folder / FAST_FILE)
