"""Reads game.toml and the files beside it."""

import io
import tomllib
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from armsbook import bundled
from armsbook.folder import RULE_FILE, Folder
from armsbook.problems import Place, Problem, Refusal, refusal
from armsbook.rulebook import schema
from armsbook.rulebook.fighters import add_fighters
from armsbook.rulebook.inputs import asked_for
from armsbook.upgrade import upgraded_rules
from armsbook.words import label_of, quoted, suggest

MAX_FILE_BYTES = 2**20
PROSE_FILES = ("rules.md", "cards.md", "reference.md")
SHARED = "_shared"
_PROSE = ("help", "means", "gives", "note", "summary", "caution", "order_help", "assumptions")

Model = TypeVar("Model", bound=BaseModel)
# The file that declares each `section.key`, for messages.
Files = dict[str, str]
# The players' copy and the next save have the same files. What it gives is never changed.
_parsed = lru_cache(maxsize=64)(tomllib.loads)


def read_text(folder: Folder, name: str, most: int = MAX_FILE_BYTES) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(folder.read(name, most)), encoding="utf-8-sig").read()
    except UnicodeDecodeError:
        raise refusal("unreadable", "It is not UTF-8 text.", "Save it again as UTF-8.", Place(name)) from None


def _read_toml(folder: Folder, name: str) -> dict[str, Any]:
    try:
        return _parsed(read_text(folder, name))
    except (ValueError, RecursionError) as error:
        fix = "Check the quotes and brackets on that line."
        raise refusal("bad-toml", f"It is not valid TOML: {error}.", fix, Place(name)) from None


def read_rulebook(folder: Folder) -> tuple[schema.Rulebook, Files]:
    """game.toml with what it includes: files in its folder, or bundled ones under `_shared/`."""
    own = _read_toml(folder, RULE_FILE)
    if own.get("format", schema.FORMAT) != schema.FORMAT:
        message = f"It is in format {quoted(own['format'])}; this Armsbook reads format {schema.FORMAT}."
        raise refusal("newer-format", message, "Upgrade Armsbook.", Place(RULE_FILE))
    merged: dict[str, Any] = {}
    files: Files = {}
    _merge(merged, own, RULE_FILE, files)
    for name in _validate(schema.Rulebook, {"include": own.get("include", [])}, {"": RULE_FILE}).include:
        included = _read_toml(bundled.GAMES if name.startswith(f"{SHARED}/") else folder, name)
        if "include" in included:
            fix = f"List them all in {RULE_FILE}."
            raise refusal("bad-rule", "An included file cannot include others.", fix, Place(name))
        _merge(merged, included, name, files)
    files[""] = RULE_FILE
    return rulebook_of(upgraded_rules(merged), files), files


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
    add_fighters(rules, rule_place(files, "fight"))
    _label(rules.settings)
    for key, table in rules.tables.items():
        complete_table(key, table)
    for key, procedure in (*rules.formulas.items(), *rules.actions.items(), *rules.moves.items()):
        procedure.title = procedure.title or label_of(key)
        procedure.inputs = asked_for(procedure, rules)
        _label(procedure.steps)
        for step in procedure.steps.values():
            step.quiet |= procedure.quiet
    return rules


def complete_table(key: str, table: schema.TableRule) -> schema.TableRule:
    table.title = table.title or label_of(key)
    table.sheet = table.sheet or table.title
    if "name" not in table.columns:
        table.columns = {"name": schema.Column(), **table.columns}
    table.columns["name"].required = True
    _label(table.columns)
    _label(table.derived)
    return table


def _label(declared: Mapping[str, schema.Column | schema.StepRule]) -> None:
    for key, it in declared.items():
        it.label = it.label or label_of(key)


def reworded(value: Any, reword: Callable[[str], str], is_prose: bool = False) -> Any:
    """A declaration, with other words wherever it speaks to readers."""
    match value:
        case str() if is_prose:
            return reword(value)
        case dict():
            return {key: reworded(it, reword, is_prose) for key, it in value.items()}
        case list():
            return [reworded(it, reword, is_prose) for it in value]
        case schema.Declaration():
            old = {key: getattr(value, key) for key in value.model_fields_set}
            new = {key: reworded(it, reword, key in _PROSE) for key, it in old.items()}
            return value if new == old else value.model_copy(update=new)
    return value


def read_examples(folder: Folder) -> list[schema.Example]:
    if (name := "examples.toml") not in folder.names():
        return []
    return _validate(schema.Examples, _read_toml(folder, name), {"": name}).examples


def read_prose(folder: Folder) -> dict[str, str]:
    """The game's Markdown, with the bundled pieces that it may include."""
    shared = [(bundled.GAMES, name) for name in bundled.GAMES.names(SHARED) if name.endswith(".md")]
    own = [(folder, name) for name in PROSE_FILES if name in folder.names()]
    return {name: read_text(holder, name) for holder, name in shared + own}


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
                message, fix = f"{quoted(path[-1])} is not a key here.", suggest(path[-1], keys_of(model))
            place = rule_place(files, ".".join(path))
            problems.setdefault(str(place), Problem("error", "bad-rule", place, message, fix))
        raise Refusal(problems.values()) from None


def keys_of(model: type[BaseModel]) -> list[str]:
    """Its own, and those of every declaration inside it."""
    whole = model.model_json_schema()
    return [key for shape in (whole, *whole["$defs"].values()) for key in shape["properties"]]
