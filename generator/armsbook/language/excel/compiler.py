"""From a formula's tree to checked nodes: its values, names and signs. Calls are in `functions`."""

import re
from collections.abc import Callable, Iterable
from functools import reduce

from armsbook.language.excel.comparing import YES_NO
from armsbook.language.excel.scope import Scope, Uses, key_of, measured, unit_of
from armsbook.language.excel.syntax import Part, dice_fix, slip
from armsbook.language.excel.units import family_of, measure
from armsbook.language.kinds import ANY, NUMBER, TEXT, YESNO, Kind
from armsbook.language.notation import parse_dice
from armsbook.language.operators import MAX_NUMBER
from armsbook.language.parse import Meaning, Typed
from armsbook.language.program import Node, Program, constant, named
from armsbook.language.values import exact
from armsbook.problems import Refusal
from armsbook.words import closest, fold, quoted, suggest

NAMED = ("name", "field", "own")
PLAIN_NUMBERS = (
    "Type plain numbers in that column, or amounts like 5 gp. For digits cut from text, use VALUE."
)
ORDERS = ("LESS", "MORE", "AT_MOST", "AT_LEAST")
_SIGNS = {
    **{"+": "PLUS", "-": "MINUS", "*": "TIMES", "×": "TIMES", "/": "DIVIDE", "÷": "DIVIDE", "^": "POWER"},
    **{"=": "EQUAL", "<>": "UNEQUAL", "≠": "UNEQUAL", "<": "LESS", ">": "MORE"},
    **{"<=": "AT_MOST", "≤": "AT_MOST", ">=": "AT_LEAST", "≥": "AT_LEAST"},
}


def found_in(value: Node, table: str, title: str, key: str = "", way: int = 0) -> Node:
    return Node("FIND", (value, Node("table", (), table, title), *map(constant, (key, way, title))))


class Compiler:
    def __init__(self, scope: Scope, call: Callable[["Compiler", Part], Typed]) -> None:
        self.scope, self.call, self.uses = scope, call, Uses()
        self._units: list[str] = []

    def read(self, part: Part) -> Typed:
        match part.sort:
            case "number":
                if float(part.text) > MAX_NUMBER:
                    raise slip(part.at, "the number is too large.", f"Use numbers up to {MAX_NUMBER:,}.")
                return Typed(constant(exact(float(part.text))), NUMBER)
            case "text":
                _, unit = measure(part.text) or (0, "")
                return Typed(constant(part.text), measured(unit) if unit else TEXT)
            case "empty":
                return Typed(constant(None), ANY)
            case "name":
                return self._name(part)
            case "field":
                return self._field(part)
            case "own":
                is_own = self.scope.table and self.table_named(part.parts[0].text) == self.scope.table
                if not is_own:
                    raise slip(part.at, "@ means this row, which is not in that table.", "Take out the @.")
                return self._name(part)
            case "call":
                return self.call(self, part)
            case "join":
                return Typed(Node("text", tuple(map(self.text, part.parts))), TEXT)
            case "infix" if _SIGNS[fold(part.text)] in (*ORDERS, "EQUAL", "UNEQUAL"):
                return Typed(Node(_SIGNS[part.text], self.compared(part)), YESNO)
            case "infix":
                return self.calculated(_SIGNS[fold(part.text)], part.parts)
            case "prefix" if part.text == "+":
                return self.value(part.parts[0])
            case "prefix" if part.parts[0].sort == "number":
                return Typed(constant(-self.read(part.parts[0]).node.data), NUMBER)
        return self.calculated("NEGATIVE" if part.sort == "prefix" else "PERCENT", part.parts)

    def value(self, part: Part) -> Typed:
        """One value, and not a whole column."""
        typed = self.read(part)
        if typed.kind.name == "list":
            fix = "Total it with SUM, MIN, MAX or AVERAGE, or find one row with XLOOKUP."
            raise slip(part.at, f"{quoted(part.text)} is a whole column of another table.", fix, "wrong-kind")
        return typed

    def counted(self, typed: Typed) -> Typed:
        """With `5 gp` as a number. Coins that meet in a formula are all counted in the first one named."""
        node, kind = typed
        if kind.name == "list" and kind.item and unit_of(kind.item):
            cell = self.counted(Typed(node.args[2], kind.item)).node
            label = f"{node.label}, in {cell.args[1].data}"
            return Typed(node._replace(args=(*node.args[:2], cell), label=label), Kind("list", item=NUMBER))
        if not (own := unit_of(kind)):
            return typed
        self._units.append(own)
        family = family_of(own)
        unit = next(it for it in self._units if it in family)
        rates = map(constant, (unit, (*family,), (*family.values(),), own))
        return Typed(Node("AMOUNT", (node, *rates)), NUMBER)

    def once(self, node: Node, use: Callable[[Node], Node]) -> Node:
        """What `use` makes of a value that it may name many times, though its dice are rolled only once."""
        if not Program().rolls(node):
            return use(node)
        only = Node("each", (Node("list", (node,)), constant(True), use(named("#"))), "#")
        return Node("INDEX", (only, constant(1)))

    def number(self, part: Part) -> Node:
        node, kind = self.counted(self.value(part))
        what = quoted(part.text) if part.sort in NAMED else "this"
        if kind.name == "dice" or (part.sort == "text" and dice_fix(part.text)):
            fix = "Put it in ROLL(…) to roll it, or in AVERAGE(…) for its average."
            raise slip(part.at, f"{what} is dice, and a number is needed.", fix, "wrong-kind")
        if kind.name == "row":
            fix = f"Name one of its columns, like {part.text}[Column]."
            raise slip(part.at, f"{what} is a row, and a number is needed.", fix, "wrong-kind")
        return node

    def calculated(self, op: str, parts: Iterable[Part]) -> Typed:
        return Typed(Node(op, tuple(map(self.number, parts))), NUMBER)

    def condition(self, part: Part) -> Node:
        node, kind = self.value(part)
        return node if kind == YESNO else Node("TRUTH", (node,))

    def text(self, part: Part) -> Node:
        """A comparison is TRUE or FALSE, and a cell that says yes still says so."""
        node = self.value(part).node
        return node if part.sort in (*NAMED, "text") else Node("TEXT", (node,))

    def compared(self, part: Part) -> tuple[Node, Node]:
        left, right = part.parts
        first = self.value(left)
        if first.kind.name == "text" and right.sort == "name" and not self._knows(right.text):
            unknown = self._unknown(right).problems[0]
            fix = f'If it is text, put it in quotes: "{right.text}". {unknown.fix}'
            raise Refusal([unknown._replace(fix=fix)])
        second = self.value(right)
        equal = _SIGNS[part.text] not in ORDERS
        if not equal and _SIGNS.get(left.text) in ORDERS and left.parts:
            fix = "Write AND(1 < Weight, Weight < 5)."
            raise slip(part.at, "a comparison is compared again, which tests no range.", fix)
        is_ranked = not equal and TEXT not in (first.kind, second.kind)
        if is_ranked or NUMBER in (first.kind, second.kind):
            first, second = self.counted(first), self.counted(second)
        other = {first.kind.name, second.kind.name} - {"number"}
        # To Excel any text is more than any number, so "3 gp" > 10.
        if not equal and NUMBER in (first.kind, second.kind) and other & {"text", "dice"}:
            fix = "Put the dice in ROLL(…) or AVERAGE(…)." if "dice" in other else PLAIN_NUMBERS
            raise slip(part.at, f"a number is compared with {other.pop()}.", fix, "wrong-kind")
        return _suited(left, first.node, second.kind, equal), _suited(right, second.node, first.kind, equal)

    def _knows(self, name: str) -> bool:
        return fold(name) in YES_NO or any(key_of(name, it) for it in (self.scope.names, self.scope.settings))

    def _name(self, part: Part) -> Typed:
        scope = self.scope
        if key := key_of(part.text, scope.names):
            self.uses.columns |= {(scope.table, key)} if scope.table else set()
            return Typed(named(key, scope.names[key].label), scope.names[key].kind)
        if key := key_of(part.text, scope.settings):
            self.uses.settings.add(key)
            return Typed(Node("setting", (), key, scope.settings[key].label), scope.settings[key].kind)
        if fold(part.text) in YES_NO:
            return Typed(constant(YES_NO[fold(part.text)]), YESNO)
        raise self._unknown(part)

    def _unknown(self, part: Part, others: Iterable[str] = ()) -> Refusal:
        scope, name = self.scope, part.text
        if fold(name) in map(fold, scope.later):
            fix = "A step can use only the steps above it. Move it up."
            return slip(part.at, f"{quoted(name)} is not worked out yet.", fix, "unknown-name")
        labels = [*(it.label for it in (*scope.names.values(), *scope.settings.values())), *others]
        holders = [it.title for it in scope.tables.values() if key_of(name, it.columns)]
        fix = self.bracketed(name) or suggest(name, labels)
        if re.search(r" (and|or) ", name.lower()):
            fix = "Write AND(a, b) or OR(a, b)."
        elif fold(name) in ("attacker", "target") and not scope.table:
            fix = "To choose fighters, add a sheet named Party, with a character in each row."
        elif dice := dice_fix(name):
            fix = dice
        elif re.fullmatch(r"[A-Z]{1,2}[0-9]+", name) and not closest(name, labels):
            fix = "Name a column by its header, like [Max range], and not by its cells."
        elif holders and not closest(name, labels):
            row = next((it.label for it in scope.names.values() if it.kind.name == "row"), "")
            fix = f"It is a column of {holders[0]}. Name its row first, like {row or 'Weapon'}[{name}]."
        return slip(part.at, f"{quoted(name)} is not {scope.called} or a setting.", fix, "unknown-name")

    def bracketed(self, start: str) -> str | None:
        """The fix for a name such as To-hit or Weight (lb), which was cut short at its sign."""
        labels = (it.label for it in (*self.scope.names.values(), *self.scope.settings.values()))
        is_cut = re.compile(rf"{re.escape(start)} *[^\w ]", re.IGNORECASE).match
        label = next(filter(is_cut, labels), None)
        return label and f"Put the whole name in square brackets: [{label}]."

    def table_named(self, name: str) -> str | None:
        titles = {key: {fold(it.title), key} for key, it in self.scope.tables.items()}
        return next((key for key, ways in titles.items() if fold(name) in ways), None)

    def column(self, tables: tuple[str, ...], part: Part, row: Node) -> Typed:
        """That column of a row, which is from one of these tables."""
        found: dict[str, Meaning] = {}
        for table in tables:
            title, columns = self.scope.tables[table]
            if not (key := key_of(part.text, columns)):
                fix = suggest(part.text, (it.label for it in columns.values()))
                raise slip(part.at, f"{quoted(part.text)} is not a column of {title}.", fix, "unknown-name")
            self.uses.columns.add((table, key))
            kind, label = columns[key]
            found[key] = Meaning(merged(kind, found.get(key, columns[key]).kind), label)
        if len(found) > 1:
            message = f"{quoted(part.text)} is not one column in all its tables."
            raise slip(part.at, message, "Give the column the very same header in each.", "unknown-name")
        ((key, (kind, label)),) = found.items()
        return Typed(Node("field", (row,), key, label), kind)

    def _field(self, part: Part) -> Typed:
        (owner,), scope = part.parts, self.scope
        if owner.sort == "name" and not any(key_of(owner.text, it) for it in (scope.names, scope.settings)):
            if not (table := self.table_named(owner.text)):
                raise self._unknown(owner, (it.title for it in scope.tables.values()))
            self.uses.tables.add(table)
            self.uses.spans.add(table)
            cell, kind = self.column((table,), part, named("it"))
            rows, label = Node("table", data=table), f"every {cell.label} in {scope.tables[table].title}"
            return Typed(Node("each", (rows, constant(True), cell), "it", label), Kind("list", item=kind))
        node, kind = self.value(owner)
        if kind.name == "row":
            return self.column(kind.of, part, node)
        if not kind.item or unit_of(kind):
            fix = f'To find it in a table, write VLOOKUP({owner.text or "…"}, Table, "{part.text}", FALSE).'
            raise slip(owner.at, f"{quoted(owner.text)} does not name a row of a table.", fix, "wrong-kind")
        (table,) = kind.item.of
        self.uses.tables.add(table)
        return self.column((table,), part, found_in(node, table, scope.tables[table].title))


def merged(first: Kind, second: Kind) -> Kind:
    """The kind of a value that may be either. Excel lets them differ."""
    if first.name != second.name:
        return ANY
    if first.name == "row":
        return Kind("row", tuple(dict.fromkeys(first.of + second.of)))
    return first if first == second else Kind(first.name, item=first.item or second.item)


def _suited(part: Part, node: Node, other: Kind, is_equality: bool) -> Node:
    """Text in quotes, as what it is compared with would be written. A misspelt choice cannot hide."""
    if part.sort != "text" and not (part.sort == "number" and is_equality):
        return node
    if other.name == "dice" and dice_fix(part.text):
        return constant(str(parse_dice(part.text)))
    choices = list(YES_NO) if other == YESNO else ["", *other.of] if other.name == "text" and other.of else []
    if choices and part.text.lower() not in map(str.lower, choices):
        fix = suggest(part.text, filter(None, choices))
        raise slip(part.at, f"what is compared can never be {quoted(part.text)}.", fix, "unknown-choice")
    return node


def either(*branches: Typed) -> Kind:
    """An empty text is how Excel says that there is nothing, of whatever kind."""
    kinds = [it.kind for it in branches if it.node.op != "value" or it.node.data not in ("", None)]
    kind = reduce(merged, kinds) if kinds else ANY
    # IF(Sold, Cost, 0) is still an amount.
    if kind == ANY and (units := [it for it in kinds if unit_of(it)]) and {*kinds} <= {*units, NUMBER}:
        return units[0]
    return ANY if len(kinds) < len(branches) and kind.name in ("yesno", "row") else kind


def unless_refused(call: Part, tried: Node, otherwise: Node) -> Node:
    node = Node("IFERROR", (tried, otherwise))
    if Program().rolls(node):
        fix = "Roll in a step of its own, and name that here."
        raise slip(call.at, f"{call.text} cannot hold a ROLL.", fix)
    return node
