import numpy as np
import pytest
from msgspec.structs import replace

from voxcog.device.languages.wording import ENGLISH
from voxcog.export.embedder import export_embedder, measure_parity
from voxcog.export.parts import ParityError
from voxcog.models.bundle import Bundle, Manifest
from voxcog.models.embedder import ENGLISH_PART, FAST_FILE, Embedder
from voxcog.models.errors import VoxcogError

TEXTS = ["She missed the boat.", "The ferry left without her.", "Prices rose in May."]


def with_entry(bundle, **changes):
    return Bundle(
        bundle.folder, Manifest(parts={ENGLISH_PART: replace(bundle.part(ENGLISH_PART).entry, **changes)})
    )


def test_a_paraphrase_is_nearer_than_an_unrelated_sentence(bundle):
    first, paraphrase, unrelated = Embedder(bundle, "en").embed_centred(TEXTS, "phrase")
    assert first @ first == pytest.approx(1, abs=1e-5)
    assert first @ paraphrase > 0.4
    assert abs(first @ unrelated) < 0.2


def test_a_vector_does_not_depend_on_the_other_texts(bundle):
    alone = Embedder(bundle, "en").embed(TEXTS[:1])[0]
    assert np.array_equal(Embedder(bundle, "en").embed(["word " * 90, *TEXTS])[1], alone)


def test_the_end_of_a_long_text_counts(bundle):
    opening = "The committee met and talked for hours. " * 20
    plain, longer, ending = Embedder(bundle, "en").embed([opening, opening + TEXTS[0] * 25, TEXTS[0]])
    assert longer @ ending > plain @ ending + 0.2


def test_a_damaged_fast_model_hands_over_to_the_reference(bundle):
    hashes = bundle.part(ENGLISH_PART).entry.sha256
    embedder = Embedder(with_entry(bundle, sha256={**hashes, FAST_FILE: "0"}), "en")
    assert embedder.provenance.path == "reference"
    assert "damaged" in ENGLISH(embedder.provenance.reason)
    assert (embedder.embed(TEXTS) * Embedder(bundle, "en").embed(TEXTS)).sum(axis=1).min() > 0.97


def test_a_failed_self_test_hands_over_to_the_reference(bundle):
    facts = bundle.part(ENGLISH_PART).entry.facts
    facts = replace(facts, settings={**facts.settings, "self_test_text": "Something else entirely."})
    assert "self-test" in ENGLISH(Embedder(with_entry(bundle, facts=facts), "en").provenance.reason)


@pytest.mark.parametrize("wrong", ["reference", "fast"])
def test_a_model_that_differs_from_its_source_is_refused(wrong):
    right = np.eye(3, dtype=np.float32)
    assert measure_parity(right, right, right)["least_fast_cosine"] == 1
    with pytest.raises(ParityError):
        measure_parity(right, **{"reference": right, "fast": right, wrong: right[::-1]})


def test_a_local_folder_is_exported(tmp_path):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizerFast

    source = tmp_path / "source"
    letters = [f"{mark}{letter}" for mark in ("", "##") for letter in "abcdefghijklmnopqrstuvwxyz"]
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(vocab_size=57, **sizes)).save_pretrained(source)
    (source / "vocab.txt").write_text("\n".join(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters]))
    BertTokenizerFast(str(source / "vocab.txt")).save_pretrained(source)

    export_embedder(tmp_path / "bundle", "de", str(source))
    embedder = Embedder(Bundle.open(tmp_path / "bundle"), "de")
    assert embedder.embed(TEXTS).shape == (3, 32)
    assert embedder.provenance.path == "fast"


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(VoxcogError, match=f"Could not load the embedder {tmp_path}"):
        export_embedder(tmp_path / "bundle", "en", str(tmp_path))
