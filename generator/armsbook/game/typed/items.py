"""Rows into items: joining an item's parts, and giving each item a label and a link."""

from collections import defaultdict
from collections.abc import Iterable

from armsbook.game import model
from armsbook.game.typed.column import Findings
from armsbook.language.values import Row, show
from armsbook.problems import NOWHERE, Problem
from armsbook.reading.sorted_rows import SortedRows
from armsbook.words import fold, quoted, slug


def _error(code: str, message: str, fix: str) -> Problem:
    return Problem("error", code, NOWHERE, message, fix)


def assemble_items(table: model.Table, rows: SortedRows, found: dict[str, int], findings: Findings) -> None:
    for parts in _join_parts(table, rows, found, findings):
        _share(table, parts, rows, found)
    _require(table, rows, found, findings)
    _label(table)
    _anchor(table)
    _find_twins(table, findings)


def _join_parts(
    table: model.Table, rows: SortedRows, found: dict[str, int], findings: Findings
) -> Iterable[list[Row]]:
    """The rows of each item that has several."""
    key = table.declared.part or ""
    items: dict[str, list[list[Row]]] = defaultdict(list)
    joined: dict[Row, list[Row]] = {}
    above: list[Row] = []
    headings = sorted(rows.headings, reverse=True)
    for row in table.rows:
        while headings and headings[-1] < row.line:
            headings.pop()
            above = []
        name, part = row.values["name"], row.values.get(key)
        has_part = found.get(key) in rows.items[row.line] and part is not None
        if name is None and has_part and above and (row, "name") not in findings.failed:
            if _has_part(table, above, part):
                message = f"{quoted(above[0].values['name'])} already has the {key} {quoted(show(part))}."
                findings.add(row, key, _error("duplicate-part", message, "Change it, or type a new name."))
        elif name is None:
            _name_the_unnamed(table, row, has_part, findings)
            above = []
        elif not key:
            continue
        else:
            # Only the latest few are tried, so that thousands of one name stay quick.
            namesakes = items[fold(name)]
            above = next((item for item in namesakes[:-20:-1] if not _has_part(table, item, part)), [])
            if not above:
                namesakes.append(above)
        above.append(row)
        if len(above) == 2:
            joined[above[0]] = above
    # Sorting can leave an item's main row, the one with no part named, under its others.
    return (sorted(parts, key=lambda row: row.values[key] is not None) for parts in joined.values())


def _has_part(table: model.Table, item: list[Row], part: object) -> bool:
    # An encounter may name a fighter twice, such as once on each side.
    rows, key = () if table.declared.for_fights else item, table.declared.part or ""
    return any(fold(show(row.values[key])) == fold(show(part)) for row in rows)


def _name_the_unnamed(table: model.Table, row: Row, has_part: bool, findings: Findings) -> None:
    name = table.columns["name"]
    row.values["name"] = ""
    if has_part:
        part = table.columns[table.declared.part or ""].label
        message = (
            f"This row has a {part} but no {name.label}, and there is no item above for it to belong to."
        )
        fix = f"Type its {name.label}, or move it under its item's first row."
        findings.add(row, "name", _error("orphan-part", message, fix))
    else:
        message, fix = f"This row has no {name.label}.", "Type one, or delete the row."
        findings.add(row, "name", _error("missing-value", message, fix))


def _share(table: model.Table, parts: list[Row], rows: SortedRows, found: dict[str, int]) -> None:
    first, whole = parts[0], tuple(parts)
    inherited = [key for key, column in table.columns.items() if column.inherit]
    for row in parts:
        row.parts = whole
        row.values["name"] = first.values["name"]
        row.broken |= not first.values["name"]
        for key in inherited:
            if found.get(key) not in rows.items[row.line]:
                row.values[key] = first.values[key]
                row.broken |= first.broken
                if key in first.shown:
                    row.shown[key] = first.shown[key]


def _require(table: model.Table, rows: SortedRows, found: dict[str, int], findings: Findings) -> None:
    present = {*found, *(["group"] if rows.headings else [])}
    required = [key for key, column in table.columns.items() if column.required and key in present]
    for key in required:
        for row in [row for row in table.rows if row.values[key] is None]:
            column, row.broken = table.columns[key], True
            # A row with no name has had its one error, and an inherited blank has it on the first row.
            if row.values["name"] and (row is row.parts[0] or not column.inherit):
                choices = f": {', '.join(column.choices)}" if column.kind == "choice" else ""
                fix = f"Type its {column.label}{choices}. {column.help}".strip()
                findings.add(row, key, _error("missing-value", f"{column.label} is missing.", fix))


def _label(table: model.Table) -> None:
    namesakes: dict[str, list[Row]] = defaultdict(list)
    for item in table.items:
        namesakes[fold(item.values["name"])].append(item)
    for row in table.rows:
        row.label = row.values["name"]
    for items in (it for it in namesakes.values() if len(it) > 1 and it[0].values["name"]):
        for item, ending in zip(items, _endings(table, items), strict=True):
            for row in item.parts:
                row.label = f"{item.values['name']} {ending}".strip()


def _endings(table: model.Table, items: list[Row]) -> list[str]:
    """What follows each name: the column that best tells the items apart, and a number where it fails."""
    best = [""] * len(items)
    preferred = table.declared.tell_apart
    keys = [key for key in table.columns if key not in ("name", "copies")]
    for key in sorted(keys, key=lambda key: key != preferred):
        texts = [table.text(item, key) for item in items]
        better = len(set(map(fold, texts))) > len(set(map(fold, best))) and max(map(len, texts)) <= 30
        if key == preferred or (better and all(texts)):
            best = texts
        if all(best) and len(set(map(fold, best))) == len(items):
            return best
    alike: dict[str, list[int]] = defaultdict(list)
    for index, text in enumerate(best):
        alike[fold(text)].append(index)
    for text, indexes in alike.items():
        if len(indexes) > 1 or not text:
            for number, index in enumerate(sorted(indexes, key=lambda n: _content(items[n])), 1):
                best[index] += f"{' ' * bool(text)}#{number}"
    return best


def _content(item: Row) -> list[list[str]]:
    """Orders items by what they say, so that sorting the sheet renumbers nothing."""
    return [[show(value) for value in row.values.values()] for row in item.parts]


def _anchor(table: model.Table) -> None:
    part = table.declared.part or ""
    wanted: dict[str, list[Row]] = defaultdict(list)
    for row in table.rows:
        ending = "" if row is row.parts[0] else f"-{slug(show(row.values[part]))}"
        row.anchor = slug(row.label) + ending
        wanted[row.anchor].append(row)
    taken = set(wanted)
    for anchor, rows in sorted(it for it in wanted.items() if len(it[1]) > 1):
        number = 2
        for row in sorted(rows, key=lambda row: (row.label, _content(row)))[1:]:
            while f"{anchor}-{number}" in taken:
                number += 1
            row.anchor = f"{anchor}-{number}"
            taken.add(row.anchor)


def _find_twins(table: model.Table, findings: Findings) -> None:
    seen: dict[tuple[object, ...], Row] = {}
    for item in table.items:
        if item.label != item.values["name"] and not item.broken:
            content = tuple(tuple(row.values.values()) for row in item.parts)
            if (first := seen.setdefault(content, item)) is not item:
                message = f"This row is the same as row {first.line}. Both are kept."
                fix = "Delete one. To print a card twice, use a Copies column."
                findings.add(
                    item, "name", Problem("warning", "duplicate-row", NOWHERE, message, fix, cause="twins")
                )
