"""The tables that cells of the Formulas and Rolls sheets name, and the columns that their formulas may."""

from collections.abc import Iterable, Mapping

from armsbook.game.model import Contents, Table
from armsbook.language.excel.scope import SheetNames, TableNames, measured
from armsbook.language.excel.units import commonest_unit
from armsbook.language.kinds import ANY, TEXT, Kind
from armsbook.language.parse import Meaning
from armsbook.language.values import Value
from armsbook.reading.names import Spellings
from armsbook.reading.references import table_named_by
from armsbook.rulebook import schema
from armsbook.rulebook.check import Formulas
from armsbook.rulebook.vocabulary import meaning_of

# To Excel, a list is a whole column.
_DERIVED = {"text": TEXT, "list": ANY, "record": ANY}


def titles_of(tables: Mapping[str, schema.TableRule]) -> Spellings:
    return Spellings({key: [it.title, key] for key, it in tables.items()})


def sheet_names(contents: Contents, formulas: Formulas, units: Mapping[tuple[str, str], str]) -> SheetNames:
    """`units` are those already settled, so that both copies of a game count in the same coins."""
    tables, settings, found = contents.tables, contents.settings, {}
    items = {key: (it.title, {row.label for row in it.rows}) for key, it in tables.items()}
    for name, table in tables.items():
        others, columns = {key: it for key, it in items.items() if key != name}, {}
        for key in sorted(table.columns, key=lambda it: _position(table, it)):
            column = table.columns[key]
            values = (
                [row.values[key] for row in table.rows] if column.kind == "text" and key != "name" else []
            )
            if values and (named := table_named_by(column.label, {*values} - {None}, others)):
                columns[key] = Meaning(Kind("text", item=Kind("row", (named,))), column.label)
            else:
                columns[key] = _meaning(column, values, units.get((name, key)))
        for key, step in ((key, it) for key, it in table.declared.derived.items() if not it.hidden):
            kind = known.kind if (known := formulas.names[name].get(key)) else ANY
            columns[key] = Meaning(_DERIVED.get(kind.name, kind), step.label)
        found[name] = TableNames(table.title, columns)
    typed = [
        *(it.declared for it in settings.values()),
        *(c for it in tables.values() for c in it.columns.values()),
    ]
    meanings = {key: _meaning(it.declared, [it.value]) for key, it in settings.items()}
    return SheetNames(meanings, found, tuple(sorted({tag for it in typed for tag in it.tags})))


def _meaning(column: schema.Column, values: Iterable[Value], unit: str | None = None) -> Meaning:
    """Text such as `5 gp` is measured in the commonest unit of its cells."""
    if column.kind == "text" and (unit := commonest_unit(values) if unit is None else unit):
        return Meaning(measured(unit), column.label)
    return Meaning(meaning_of(column).kind, column.label)


def _position(table: Table, key: str) -> tuple[bool, int, str]:
    """VLOOKUP counts columns as they stand on the sheet."""
    letter = table.rows[0].letters.get(key, "") if table.rows else ""
    return not letter, len(letter), letter
