"""An input's declaration, checked and completed."""

from collections.abc import Mapping
from typing import get_args

from armsbook.language.program import Input
from armsbook.language.values import exact
from armsbook.problems import refusal
from armsbook.rulebook import schema
from armsbook.words import label_of, quoted, suggest

KINDS = (*get_args(schema.Kind), "part")


def input_of(
    key: str, declared: schema.Input, rules: schema.Rulebook, earlier: Mapping[str, Input]
) -> tuple[Input, str | None]:
    """The input, and its `where` formula. Its default is still as written: rows are not read yet."""
    if declared.kind not in KINDS and declared.kind in rules.inputs:
        own = declared.model_dump(exclude_unset=True, exclude={"kind"})
        declared = rules.inputs[declared.kind].model_copy(update=own)
    if declared.kind not in KINDS:
        fix = suggest(declared.kind, [*KINDS, *rules.inputs])
        raise refusal("bad-rule", f"{quoted(declared.kind)} is not a kind of input.", fix)
    tables = tuple(declared.table)
    if declared.kind == "part":
        item = earlier.get(declared.of or "")
        if not item or item.kind != "row":
            raise refusal("bad-rule", "A part needs an earlier row input.", 'Add of = "its name".')
        tables = item.tables
    if declared.kind == "row" and not tables:
        raise refusal("bad-rule", "A row needs a table.", 'Add table = "its key".')
    if unknown := [table for table in tables if table not in rules.tables]:
        raise refusal(
            "unknown-name", f"There is no table {quoted(unknown[0])}.", suggest(unknown[0], rules.tables)
        )
    checked = Input(
        key,
        declared.label or label_of(key),
        declared.kind,
        declared.help,
        required=declared.default is None and not declared.optional and declared.kind != "part",
        default=declared.default,
        rare=declared.rare,
        min=None if declared.min is None else exact(declared.min),
        max=None if declared.max is None else exact(declared.max),
        choices=tuple(declared.choices),
        tables=tables,
        of=declared.of if declared.kind == "part" else None,
        tags=tuple(declared.tags),
        brackets=declared.brackets,
    )
    return checked, declared.where
