"""Excel's functions that go through a table."""

from armsbook.language.excel.comparing import criterion_of
from armsbook.language.excel.compiler import PLAIN_NUMBERS, Compiler, either, found_in, unless_refused
from armsbook.language.excel.scope import unit_of
from armsbook.language.excel.syntax import Part, slip
from armsbook.language.kinds import NUMBER
from armsbook.language.parse import Typed
from armsbook.language.program import Node, constant
from armsbook.words import quoted, suggest


def _table(compiler: Compiler, part: Part) -> str:
    if part.sort not in ("name", "text") or not (table := compiler.table_named(part.text)):
        fix = suggest(part.text, (it.title for it in compiler.scope.tables.values()))
        raise slip(part.at, f"{quoted(part.text)} is not a table.", fix, "unknown-name")
    compiler.uses.tables.add(table)
    return table


def _table_of(compiler: Compiler, call: Part, *columns: Part) -> str:
    tables = {_table(compiler, it.parts[0]) if it.sort == "field" else "" for it in columns}
    if len(tables) > 1 or not (table := tables.pop()):
        message = f"{call.text} needs {'two columns of one table' if columns[1:] else 'a column of a table'}."
        raise slip(columns[0].at, message, "Write a column like Table[Name].")
    return table


def _row(compiler: Compiler, wanted: Part, table: str, among: Part, way: int) -> Node:
    cell, kind = compiler.column((table,), among, constant(None))
    if way and unit_of(kind):
        fix = "Type plain numbers in that column, and put the unit in its header."
        message = f"the nearest {quoted(among.text)} is asked for, and it has units."
        raise slip(among.at, message, fix, "wrong-kind")
    compiler.uses.spans |= {table} if way else set()
    sought = compiler.counted(compiler.value(wanted)) if kind == NUMBER else compiler.value(wanted)
    return found_in(sought.node, table, compiler.scope.tables[table].title, cell.data, way)


def _one_of(compiler: Compiler, part: Part, allowed: tuple[int, ...], fix: str) -> int:
    node = compiler.value(part).node
    if node.op != "value" or (node.data or 0) not in allowed:
        raise slip(part.at, "this cannot be used here.", fix)
    return int(node.data or 0)


def vlookup(compiler: Compiler, call: Part) -> Typed:
    wanted, named, gives, *rest = call.parts
    table = _table(compiler, named)
    labels = [it.label for it in compiler.scope.tables[table].columns.values()]
    if gives.sort not in ("name", "text"):
        fix = f"Type a header in quotes, or a number from 1 to {len(labels)}."
        gives = gives._replace(text=labels[_one_of(compiler, gives, (*range(1, len(labels) + 1),), fix) - 1])
    near = _one_of(compiler, rest[0], (0, 1), "Type FALSE for an exact match, or TRUE.") if rest else 1
    row = _row(compiler, wanted, table, named._replace(text=labels[0]), -near)
    return compiler.column((table,), gives, row)


def xlookup(compiler: Compiler, call: Part) -> Typed:
    wanted, among, gives, missing, way = [*call.parts, *[Part("empty", "", call.at)] * 2][:5]
    table = _table_of(compiler, call, among, gives)
    fix = "Type 0 for an exact match, -1 for the next below, or 1 for the next above."
    row = _row(compiler, wanted, table, among, _one_of(compiler, way, (-1, 0, 1), fix))
    found = compiler.column((table,), gives, row)
    if missing.sort == "empty":
        return found
    otherwise = compiler.value(missing)
    return Typed(unless_refused(call, found.node, otherwise.node), either(found, otherwise))


def match(compiler: Compiler, call: Part) -> Typed:
    table, row = _matched(compiler, call)
    compiler.uses.spans.add(table)
    return Typed(Node("MATCH", (row.args[1], row)), NUMBER)


def _matched(compiler: Compiler, call: Part) -> tuple[str, Node]:
    wanted, among, *rest = call.parts
    table = _table_of(compiler, call, among)
    fix = "Type 0 for an exact match, 1 for the next below, or -1 for the next above."
    near = _one_of(compiler, rest[0], (-1, 0, 1), fix) if rest else 1
    return table, _row(compiler, wanted, table, among, -near)


def index(compiler: Compiler, call: Part) -> Typed:
    gives, place = call.parts
    table = _table_of(compiler, call, gives)
    # Within one table it is a lookup, which no other row's place affects.
    if place.sort == "call" and place.text.upper() == "MATCH" and len(place.parts) in (2, 3):
        among, row = _matched(compiler, place)
        if among == table:
            return compiler.column((table,), gives, row)
    compiler.uses.spans.add(table)
    row = Node("INDEX", (Node("table", data=table), compiler.number(place)))
    return compiler.column((table,), gives, row)


def total_if(compiler: Compiler, call: Part) -> Typed:
    among, criterion, *rest = call.parts
    added = (rest or [among]) if call.text == "SUMIF" else []
    table, tested = _table_of(compiler, call, among, *added), compiler.read(among)
    sums = [compiler.counted(compiler.read(it)) for it in added]
    if sums and (kind := sums[0].kind.item) and kind.name not in ("number", "any"):
        raise slip(added[0].at, f"SUMIF needs numbers, and this is {kind}.", PLAIN_NUMBERS, "wrong-kind")
    if criterion.sort == "text" and set(criterion.text) & set("*?"):
        raise slip(criterion.at, f"{call.text} has no wildcards here.", "Give the whole text of the cell.")
    cells, wanted = compiler.counted(tested).node, compiler.value(criterion).node
    if tested.kind.item and unit_of(tested.kind.item):
        first, *more = criterion.parts if criterion.sort == "join" else [criterion]
        if first.sort == "text" and not more:
            sign, amount = criterion_of(first.text)
            first, more = first._replace(text=sign), [first._replace(text=amount)]
        wanted = Node("text", tuple(compiler.counted(compiler.value(it)).node for it in (first, *more)))
    rows = f"{compiler.scope.tables[table].title} whose {among.text} fits"
    label = f"({added[0].text} of {rows})" if added else f"({rows})"
    return Typed(Node("SUMIF", (cells, wanted, *(it.node for it in sums)), label=label), NUMBER)
