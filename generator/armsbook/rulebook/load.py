"""Reads game.toml and the files beside it."""

import keyword
import tomllib
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from armsbook import bundled
from armsbook.problems import Place, Problem, Refusal, refusal
from armsbook.rulebook import schema
from armsbook.words import label_of, quoted, suggest

MAX_FILE_BYTES = 1_000_000
SHARED = "_shared"

Model = TypeVar("Model", bound=BaseModel)
# The file that declares each `section.key`, for messages.
Files = dict[str, str]


def read_text(path: Path, folder: Path, most: int = MAX_FILE_BYTES) -> str:
    """A file of the game, which must really be inside its folder: a link could lead anywhere."""
    place = Place(path.name)
    try:
        if not path.resolve().is_relative_to(folder.resolve()):
            raise refusal("outside-folder", "It is outside the game's folder.", "Copy it there.", place)
        if path.stat().st_size > most or not path.is_file():
            raise refusal(
                "too-large", f"It must be a file of at most {most // 10**6} MB.", "Split it.", place
            )
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise refusal("unreadable", "It is not UTF-8 text.", "Save it again as UTF-8.", place) from None
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or "its name is not usable"
        raise refusal("unreadable", f"It cannot be read: {reason}.", "Check its name.", place) from None


def _read_toml(path: Path, folder: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path, folder))
    except (ValueError, RecursionError) as error:
        fix = "Check the quotes and brackets on that line."
        raise refusal("bad-toml", f"It is not valid TOML: {error}.", fix, Place(path.name)) from None


def read_rulebook(path: Path) -> tuple[schema.Rulebook, Files]:
    """game.toml with what it includes: files in its folder, or bundled ones under `_shared/`."""
    own = _read_toml(path, path.parent)
    if own.get("format", schema.FORMAT) != schema.FORMAT:
        message = f"It is in format {quoted(own['format'])}; this Armsbook reads format {schema.FORMAT}."
        raise refusal("newer-format", message, "Upgrade Armsbook.", Place(path.name))
    merged: dict[str, Any] = {}
    files: Files = {}
    _merge(merged, own, path.name, files)
    for name in _validate(schema.Rulebook, {"include": own.get("include", [])}, {"": path.name}).include:
        shared = name.startswith(f"{SHARED}/")
        folder = bundled.TABLES / SHARED if shared else path.parent
        included = _read_toml(folder / name.removeprefix(f"{SHARED}/"), folder)
        if "include" in included:
            fix = f"List them all in {path.name}."
            raise refusal("bad-rule", "An included file cannot include others.", fix, Place(name))
        _merge(merged, included, name, files)
    files[""] = path.name
    return rulebook_of(merged, files), files


def _merge(merged: dict[str, Any], more: dict[str, Any], file: str, files: Files) -> None:
    for section, value in more.items():
        known = merged.get(section)
        twice = [section] if known is not None else []
        if isinstance(value, dict) and isinstance(known, dict | None):
            twice = [f"{section}.{key}" for key in value if key in (known or {})]
            files |= {f"{section}.{key}": file for key in value}
            value = (known or {}) | value
        elif isinstance(value, list) and isinstance(known, list):
            twice, value = [], known + value
        if twice:
            raise refusal("bad-rule", "It is declared in two files.", "Keep one.", Place(file, item=twice[0]))
        merged[section] = value


def rulebook_of(declared: dict[str, Any], files: Files) -> schema.Rulebook:
    """A rulebook with its labels filled in, and a name column in every table."""
    rules = _validate(schema.Rulebook, declared, files)
    labelled: list[tuple[str, schema.Column | schema.Step | schema.Input]] = [*rules.settings.items()]
    for key, table in rules.tables.items():
        table.title = table.title or label_of(key)
        table.sheet = table.sheet or table.title
        if "name" not in table.columns:
            table.columns = {"name": schema.Column(), **table.columns}
        table.columns["name"].required = True
        labelled += [*table.columns.items(), *table.derived.items()]
    for key, procedure in (*rules.formulas.items(), *rules.actions.items()):
        procedure.title = procedure.title or label_of(key)
        labelled += procedure.steps.items()
        for step in procedure.steps.values():
            step.quiet |= procedure.quiet
    for key, item in labelled:
        item.label = item.label or label_of(key)
    return rules


def is_usable_name(key: str) -> bool:
    return key.isidentifier() and not keyword.iskeyword(key) and key not in ("row", "settings", "tables")


class _Examples(schema.Declaration):
    examples: list[schema.Example] = []  # noqa: RUF012 - pydantic copies defaults


def read_examples(folder: Path) -> list[schema.Example]:
    path = folder / "examples.toml"
    return _validate(_Examples, _read_toml(path, folder), {"": path.name}).examples if path.exists() else []


def read_prose(folder: Path) -> dict[str, str]:
    """The game's Markdown, with the bundled pieces that it may include."""
    shared = bundled.TABLES / SHARED
    prose = {f"{SHARED}/{path.name}": read_text(path, shared) for path in sorted(shared.glob("*.md"))}
    own = [folder / name for name in ("rules.md", "cards.md")]
    return prose | {path.name: read_text(path, folder) for path in own if path.exists()}


def rule_place(files: Files, key: str) -> Place:
    return Place(files.get(".".join(key.split(".")[:2])) or files.get(""), item=key)


def _validate(model: type[Model], data: dict[str, Any], files: Files) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as invalid:
        problems: dict[str, Problem] = {}
        for error in invalid.errors():
            # A value that fits no kind of a union fails once for each kind.
            path = [str(part) for part in error["loc"] if part not in ("bool", "int", "float", "str")]
            message, fix = f"{error['msg']}.", "The manual's page on game.toml lists each key."
            if error["type"] == "extra_forbidden":
                message, fix = f"{quoted(path[-1])} is not a key here.", suggest(path[-1], _all_keys())
            place = rule_place(files, ".".join(path))
            problems.setdefault(str(place), Problem("error", "bad-rule", place, message, fix))
        raise Refusal(problems.values()) from None


def _all_keys() -> list[str]:
    shapes = schema.Declaration.__subclasses__()
    return [field.alias or key for shape in shapes for key, field in shape.model_fields.items()]
