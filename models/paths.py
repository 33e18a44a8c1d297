"""The fast path, the full-precision reference path, and when one hands over to the other."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from .errors import VoxcogError, cause_of
from .memory import return_free_memory
from .messages import Message, message

Model = TypeVar("Model")
Value = TypeVar("Value")


class Provenance(Struct, frozen=True):
    """Which path gave a value and, for the reference path, why."""

    path: Literal["fast", "reference"] = "fast"
    reason: Message | None = None
    careful: bool = False
    """The second recogniser heard it too."""


class SelfTestError(VoxcogError):
    """A model loaded, but does not give its stored answers on this CPU."""

    def __init__(self, name: str, figure: str = "") -> None:
        figure = figure and f" ({figure})"
        code = message("self-test-failed", name=name, figure=figure)
        super().__init__(f"{name} failed its self-test on this CPU{figure}", code)


@dataclass(frozen=True)
class PathValue(Generic[Value]):
    value: Value
    provenance: Provenance
    fast_value: Value | None = None
    """What the fast path gave before a second look. Where the two differ, the item is doubtful."""


class TwoPaths(Generic[Model]):
    """A model in its two forms, each loaded only when needed.

    `load_fast` also runs the self-test. A `reference_reason` puts every run on the reference path.
    """

    def __init__(
        self,
        load_fast: Callable[[], Model],
        load_reference: Callable[[], Model],
        reference_reason: Message | None = None,
    ) -> None:
        self._load_fast = load_fast
        self._load_reference = load_reference
        self._reference_reason = reference_reason
        self._model: Model | None = None

    def load(self) -> Model:
        """The model that answers first: the fast one, unless that is ruled out or unusable."""
        if self._model is None and not self._reference_reason:
            try:
                self._model = self._load_fast()
                return_free_memory()
            except Exception as error:  # noqa: BLE001 - onnxruntime's errors have no narrower common base
                self._reference_reason = message("reference-unusable", cause=cause_of(error))
        if self._model is None:
            self._model = self._load_reference()
        return self._model

    @property
    def provenance(self) -> Provenance:
        """Of the model that answers first."""
        self.load()
        return Provenance("reference", self._reference_reason) if self._reference_reason else Provenance()

    def run(
        self, work: Callable[[Model], Value], second_look: Callable[[Value], Message | None] = lambda _: None
    ) -> PathValue[Value]:
        """Do `work`, and again at full precision if `second_look` gives a reason to distrust the value."""
        value = work(self.load())
        if self._reference_reason or not (reason := second_look(value)):
            return PathValue(value, self.provenance)
        return PathValue(self.on_reference(work), Provenance("reference", reason), value)

    def on_reference(self, work: Callable[[Model], Value]) -> Value:
        """The reference is not kept: a second look is rare, and its memory is several times ours."""
        value = work(self._load_reference())
        return_free_memory()
        return value

    def release(self) -> None:
        """Give the memory back. The next run loads the model again."""
        self._model = None
        return_free_memory()
