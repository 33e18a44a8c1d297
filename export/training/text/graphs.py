"""Writes the teacher and its student as ONNX: token ids in, log-odds out."""

import warnings
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from ....models.text_classifier import (
    FAST_FILE,
    INPUT_NAME,
    REFERENCE_FILE,
    REFERENCE_WEIGHTS_FILE,
    TOKENIZER_FILE,
)
from ...quantizing import write_int8
from .network import DEVICE, Reader, entered, through
from .teacher import Teacher

FLOAT_STUDENT_FILE = "student-float32.onnx"
OPSET = 17


class _Whole(nn.Module):  # type: ignore[misc]
    def __init__(self, embeddings: nn.Module, frozen_layers: nn.ModuleList, reader: Reader) -> None:
        super().__init__()
        self.embeddings, self.frozen_layers, self.reader = embeddings, frozen_layers, reader

    def forward(self, token_ids: Tensor) -> Tensor:
        token_logits = self.reader(through(self.frozen_layers, entered(self.embeddings(token_ids))))
        return self.reader.pooled(token_logits, torch.ones_like(token_logits))


def write_graphs(teacher: Teacher, embeddings: nn.Module, student: Reader, folder: Path) -> None:
    pretrained = teacher.pretrained
    pretrained.tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
    example = pretrained.token_ids(["a few words"])[0][None].to(DEVICE)
    _write(
        _Whole(pretrained.embeddings, pretrained.frozen_layers, teacher.reader),
        example,
        folder / REFERENCE_FILE,
    )
    graph = onnx.load(folder / REFERENCE_FILE)
    onnx.save(graph, folder / REFERENCE_FILE, save_as_external_data=True, location=REFERENCE_WEIGHTS_FILE)
    (folder / REFERENCE_WEIGHTS_FILE).chmod(0o644)  # onnx makes it private, and a kiosk runs as another user.
    _write(_Whole(embeddings, nn.ModuleList(), student), example, folder / FLOAT_STUDENT_FILE)
    write_int8(folder / FLOAT_STUDENT_FILE, folder / FAST_FILE, ["MatMul", "Gather"])


def _write(model: nn.Module, example: Tensor, path: Path) -> None:
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            model.eval(),
            (example,),
            str(path),
            input_names=[INPUT_NAME],
            dynamic_axes={INPUT_NAME: {1: "tokens"}},
            opset_version=OPSET,
            dynamo=False,
        )
