"""The recognisers that benchmarks/speed.py races, each as a function from samples to text."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from faster_whisper import WhisperModel

from voxcog.device.hearing.listening.listener import Listener
from voxcog.device.scoring.kinds.fluency.lexicon import animal_vocabulary
from voxcog.models.bundle import Bundle
from voxcog.models.messages import Message
from voxcog.models.sessions import thread_count
from voxcog.models.speech import SAMPLE_RATE_HZ, Samples
from voxcog.models.whisper.part import PART_NAME, STOCK_FOLDER

Engine = Callable[[Samples], str]
OPTIMUM_GRAPHS = {
    "encoder_file_name": "encoder_model.onnx",
    "decoder_file_name": "decoder_model.onnx",
    "decoder_with_past_file_name": "decoder_with_past_model.onnx",
}


def ours(bundle: Bundle, language: str, fluency: bool, reference_reason: Message | None = None) -> Engine:
    listener = Listener(bundle, language, reference_reason)
    vocabulary = animal_vocabulary(language) if fluency else None
    return lambda samples: listener.listen(samples, vocabulary).text


def our_reference(bundle: Bundle, language: str, fluency: bool) -> Engine:
    return ours(bundle, language, fluency, "asked for")


def faster_whisper(bundle: Bundle, language: str, fluency: bool) -> Engine:
    folder = str(bundle.part(PART_NAME).folder / STOCK_FOLDER)
    model = WhisperModel(folder, device="cpu", compute_type="int8", cpu_threads=thread_count())
    settings = {"beam_size": 1, "temperature": 0, "word_timestamps": True, "vad_filter": fluency}
    return lambda samples: "".join(
        segment.text for segment in model.transcribe(samples, language=language, **settings)[0]
    )


def optimum_int8(bundle: Bundle, language: str, fluency: bool) -> Engine:
    """Greedy. It gives no word times, and hears only the first 30 s."""
    from onnxruntime import SessionOptions
    from optimum.onnxruntime import ORTModelForSpeechSeq2Seq
    from transformers import AutoProcessor

    source, options = bundle.part(PART_NAME).entry.facts.source, SessionOptions()
    options.intra_op_num_threads = thread_count()
    files = {role: name.replace(".onnx", "_quantized.onnx") for role, name in OPTIMUM_GRAPHS.items()}
    model = ORTModelForSpeechSeq2Seq.from_pretrained(
        _optimum_export(source).name, session_options=options, use_merged=False, **files
    )
    processor = AutoProcessor.from_pretrained(source)

    def engine(samples: Samples) -> str:
        features = processor(samples, sampling_rate=SAMPLE_RATE_HZ, return_tensors="pt").input_features
        tokens = model.generate(features, language=language, task="transcribe")
        return processor.decode(tokens[0], skip_special_tokens=True)

    return engine


@cache
def _optimum_export(source: str) -> TemporaryDirectory:
    from optimum.exporters.onnx import main_export
    from optimum.onnxruntime import AutoQuantizationConfig, ORTQuantizer

    folder = TemporaryDirectory()
    task = "automatic-speech-recognition-with-past"
    main_export(source, folder.name, task, no_post_process=True, do_validation=False)
    config = AutoQuantizationConfig.avx512_vnni(is_static=False, operators_to_quantize=["MatMul"])
    for name in OPTIMUM_GRAPHS.values():
        ORTQuantizer.from_pretrained(Path(folder.name), name).quantize(config, folder.name)
    return folder
