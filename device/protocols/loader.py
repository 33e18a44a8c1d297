"""Reads protocols and subtests, built-in or a site's own, from TOML."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, get_args

import msgspec

from ..languages.folders import FOLDER, SUBTESTS, builtin_languages
from ..languages.lexicon import has_lexicon
from ..records.protocol import BLESSED_ERRORS, LocalNorm, NormRow, Protocol
from ..records.stimuli import Record
from ..records.subtests import Scale, Subtest
from .toml import ProtocolError, Table, convert, read_table

DATA = Path(__file__).with_name("data")
LONGEST_CONSENT = 2000
MOST_EXTENDED = 10
STIMULUS_KEYS = ("text", "units", "parts", "pictures", "words")
RECALLS = (
    ("story", "story"),
    ("address", "address"),
    ("recall", "naming"),
    ("recognition", "naming"),
    ("words", "words"),
    ("word_recognition", "words"),
)

Form = TypeVar("Form")


class _ProtocolFile(Record, frozen=True, kw_only=True):
    name: str = ""
    language: str = ""
    rule: Literal["short_blessed", "none"] = "none"
    subtests: Annotated[tuple[str | Table, ...], msgspec.Meta(min_length=1, max_length=100)]
    norms: tuple[NormRow, ...] = ()
    local_norms: tuple[LocalNorm, ...] = ()
    consent: Annotated[str, msgspec.Meta(max_length=LONGEST_CONSENT)] = ""
    stop_when_clear: bool = False


class _Links(msgspec.Struct, frozen=True):
    """The keys that the loader acts on before it knows a subtest's kind."""

    use: str = ""
    of: str = ""
    forms: tuple[Table, ...] = ()


@dataclass(frozen=True)
class _Draft:
    """A subtest's keys in each of its forms, not yet checked, and where they were written."""

    forms: tuple[Table, ...]
    source: str


def builtin_protocols() -> tuple[str, ...]:
    return _names_in(DATA)


def protocol_file(name_or_path: str | Path) -> Path:
    return _locate(name_or_path, DATA, Path(), "protocol")


def load_protocol(name_or_path: str | Path, language: str = "en", form: int = 1) -> Protocol:
    """A built-in protocol or a TOML file. Forms count from 1 and start again after the last."""
    path = protocol_file(name_or_path)
    table, folder = _extended(path)
    if "kind" in table:
        raise ProtocolError(f'{path}: this is a subtest. Expected a protocol: subtests = ["{path.name}"]')
    file = convert(table, _ProtocolFile, str(path))
    language = file.language or language
    drafts: dict[str, _Draft] = {}
    for index, entry in enumerate(file.subtests):
        source = f"{path}, subtests[{index}]"
        draft = _draft({"use": entry} if isinstance(entry, str) else entry, folder, language, source)
        name = str(draft.forms[0].get("name", ""))
        if not name or name in drafts:
            raise ProtocolError(f"{source}: expected a `name` that no other subtest has, got {name!r}")
        if of := draft.forms[0].get("of"):
            if str(of) not in drafts:
                raise ProtocolError(f"{source}: expected `of` to name an earlier subtest, got {of!r}")
            draft = _with_stimulus(draft, drafts[of])
        drafts[name] = draft
    form_count = max(len(draft.forms) for draft in drafts.values())
    form = (form - 1) % form_count + 1
    protocol = Protocol(
        name=file.name or path.stem,
        source=path.stem if path.parent == DATA else str(path.resolve()),
        language=language,
        form=form,
        form_count=form_count,
        rule=file.rule,
        subtests=tuple(_pick(_build(draft, language), form - 1) for draft in drafts.values()),
        norms=file.norms,
        local_norms=file.local_norms,
        consent=" ".join(file.consent.split()),
        stop_when_clear=file.stop_when_clear,
    )
    _check_references(protocol, path)
    return protocol


def load_subtest(name_or_path: str | Path, language: str = "en", form: int = 1) -> Subtest:
    """A built-in subtest or a TOML file."""
    return _pick(load_forms(name_or_path, language), form - 1)


def load_forms(name_or_path: str | Path, language: str) -> tuple[Subtest, ...]:
    """Every parallel form of a subtest."""
    draft = _draft({"use": str(name_or_path)}, Path(), language, "")
    if of := str(draft.forms[0].get("of", "")):
        folder = Path(name_or_path).parent
        sibling = f"{of}.toml" if Path(name_or_path).suffix and (folder / f"{of}.toml").is_file() else of
        draft = _with_stimulus(draft, _draft({"use": sibling}, folder, language, draft.source))
    return _build(draft, language)


def _extended(path: Path, depth: int = 0) -> tuple[Table, Path]:
    """Its keys, laid over those of the protocol that it `extends`, and the folder of its subtests."""
    table = read_table(path)
    if (name := table.pop("extends", None)) is None:
        return table, path.parent
    if depth == MOST_EXTENDED:
        raise ProtocolError(f"{path}: expected `extends` not to lead back to this file")
    base_path = _locate(str(name), DATA, path.parent, "protocol", str(path))
    base, folder = _extended(base_path, depth + 1)
    return {"name": base_path.stem} | base | table, path.parent if "subtests" in table else folder


def _check_references(protocol: Protocol, path: Path) -> None:
    scales = {subtest.name: subtest.scale for subtest in protocol.subtests if not subtest.practice}
    for name, most in BLESSED_ERRORS.items():
        if protocol.rule == "short_blessed" and scales.get(name) != Scale("errors", most):
            needed = f"a subtest named {name!r} that counts 0 to {most} errors"
            raise ProtocolError(f"{path}: `rule` is short_blessed, so expected {needed} in `subtests`")
    for at, subtest in enumerate(protocol.subtests):
        asked = [one.name for one in protocol.subtests[:at] if one.is_questionnaire]
        if subtest.follows and subtest.follows not in asked:
            raise ProtocolError(
                f"{path}: {subtest.name} has `only_if`, so expected {subtest.follows!r} before it"
            )
    for index, row in enumerate(protocol.norms):
        if row.subtest not in scales:
            expected = f"expected `subtest` to be one of {', '.join(scales)}"
            raise ProtocolError(f"{path}, norms[{index}]: {expected}, got {row.subtest!r}")


def _draft(table: Table, folder: Path, language: str, source: str) -> _Draft:
    """`table`'s forms, laid over those of the subtest that it names in `use`."""
    use = convert(table, _Links, source).use
    own = _forms(table, folder, source)
    if not use:
        return _Draft(own, source)
    path = _locate(use, FOLDER / language / SUBTESTS, folder, "subtest", source)
    base = _forms({"name": re.sub(r"[^\w .-]", "_", path.stem), **read_table(path)}, path.parent, str(path))
    forms = (_pick(base, index) | _pick(own, index) for index in range(len(own if len(own) > 1 else base)))
    return _Draft(tuple(forms), str(path) if len(table) == 1 else f"{source} (using {path.name})")


def _forms(table: Table, folder: Path, source: str) -> tuple[Table, ...]:
    shared = {key: value for key, value in table.items() if key not in ("use", "forms")}
    forms = convert(table, _Links, source).forms or ({},)
    return tuple(_anchor(shared | form, folder, source) for form in forms)


def _anchor(value: Any, folder: Path, source: str, key: str = "") -> Any:
    """`value` with the images and recordings that it names as absolute paths."""
    if isinstance(value, list):
        return [_anchor(item, folder, source) for item in value]
    if isinstance(value, dict):
        return {k: _anchor(v, folder, source, key if key == "recordings" else k) for k, v in value.items()}
    if isinstance(value, str) and key in ("file", "recordings"):
        if not (folder / value).is_file():
            raise ProtocolError(
                f"{source}: expected `{key}` to name a file, but there is no {folder / value}"
            )
        return str((folder / value).resolve())
    return value


def _with_stimulus(draft: _Draft, earlier: _Draft) -> _Draft:
    stimuli = ({key: form[key] for key in STIMULUS_KEYS if key in form} for form in earlier.forms)
    kinds = (draft.forms[0].get("kind"), earlier.forms[0].get("kind"))
    if kinds not in RECALLS:
        expected = "a story, address or word list for one of its kind, or a naming for recall and recognition"
        raise ProtocolError(f"{draft.source}: expected `of` to name {expected}")
    forms = (_pick(draft.forms, index) | stimulus for index, stimulus in enumerate(stimuli))
    return _Draft(tuple(forms), draft.source)


def _pick(forms: tuple[Form, ...], index: int) -> Form:
    return forms[index % len(forms)]


def _build(draft: _Draft, language: str) -> tuple[Subtest, ...]:
    """Every form, since a fault in one must not wait for someone's third visit."""
    kinds = {record.__struct_config__.tag: record for record in get_args(Subtest)}
    built: list[Subtest] = []
    for index, table in enumerate(draft.forms):
        source = f"{draft.source}, form {index + 1}" if len(draft.forms) > 1 else draft.source
        if (kind := str(table.get("kind", ""))) not in kinds:
            raise ProtocolError(f"{source}: expected `kind` to be one of {', '.join(kinds)}, got {kind!r}")
        subtest = convert({"language": language} | table, kinds[kind], source)
        # A story is scored by meaning. The other kinds would misread numbers and denials without word lists.
        if kind != "story" and not has_lexicon(subtest.language):
            expected = f"expected `language` to be {' or '.join(builtin_languages())}"
            raise ProtocolError(f"{source}: {expected}, got {subtest.language!r}")
        built.append(subtest)
    return tuple(built)


def _locate(name_or_path: str | Path, builtin: Path, folder: Path, what: str, source: str = "") -> Path:
    name = str(name_or_path)
    if name.lower() in _names_in(builtin):
        return builtin / f"{name.lower()}.toml"
    if (folder / name).is_file():
        return folder / name
    if Path(name).suffix:
        problem = f"there is no {what} file {folder / name}"
    elif builtin.is_dir():
        problem = f"no {what} is called {name!r}: expected a TOML file or {', '.join(_names_in(builtin))}"
    else:
        problem = (
            f"no built-in {what}s in {builtin.parent.name!r}: expected {' or '.join(builtin_languages())}"
        )
    raise ProtocolError(f"{source}: {problem}" if source else problem)


def _names_in(folder: Path) -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in folder.glob("*.toml")))
