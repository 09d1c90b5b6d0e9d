"""A Program as JSON, for the browser's evaluator and for the roller's cache."""

from dataclasses import fields

from armsbook.language.fight_rules import Change, Effect, FightRules, Move, Track
from armsbook.language.notation import Dice, parse_dice
from armsbook.language.program import Constant, Input, Node, Procedure, Program, Rows, Step
from armsbook.language.values import Json, Record, Row, Value, exact

# Each is written as an object whose `is` names it, without the fields that have their default.
_SHAPES: dict[str, Json] = {
    shape.__name__: shape
    for shape in (Change, Constant, Effect, FightRules, Input, Move, Node, Procedure, Record, Step, Track)
}


def encode(program: Program, **more: Value) -> Json:
    """Rows are listed once, under `tables`, and are {"is": "Row", "table", "at"} everywhere else."""
    places = {row: at for table in program.tables.values() for at, row in enumerate(table.rows)}

    def write(value: Value) -> Json:
        if value is None or isinstance(value, (int, str)):
            return value
        if type(value) is tuple:
            return [write(item) for item in value]
        if (name := type(value).__name__) in _SHAPES:
            defaults, parts = value._field_defaults, zip(value._fields, value, strict=True)
            return {"is": name} | {key: write(it) for key, it in parts if it is not defaults.get(key, ...)}
        if isinstance(value, Dice):
            return {"is": "Dice", "text": str(value)}
        if isinstance(value, Row):
            return {"is": "Row", "table": value.table, "at": places[value]}
        if isinstance(value, Rows):
            return write_table(value)
        return {key: write(it) for key, it in value.items()} if isinstance(value, dict) else float(value)

    def write_table(table: Rows) -> Json:
        keys = list(table.rows[0].values) if table.rows else []
        rows = [
            [
                row.label,
                row.anchor,
                [places[part] for part in row.parts],
                [write(row.values[k]) for k in keys],
            ]
            for row in table.rows
        ]
        return {
            "title": table.title,
            "part": table.part,
            "origins": table.origins,
            "keys": keys,
            "rows": rows,
        }

    return write({part.name: getattr(program, part.name) for part in fields(program)} | more)


def decode(data: Json) -> Program:
    rows = {key: tuple(Row(key, {}) for _ in table["rows"]) for key, table in data["tables"].items()}

    def read(value: Json) -> Value:
        if isinstance(value, float):
            return exact(value)
        if isinstance(value, list):
            return tuple(map(read, value))
        if not isinstance(value, dict):
            return value
        if value["is"] == "Dice":
            return parse_dice(value["text"])
        if value["is"] == "Row":
            return rows[value["table"]][value["at"]]
        return _SHAPES[value["is"]](**{key: read(item) for key, item in value.items() if key != "is"})

    program = Program(assumptions=data["assumptions"], warnings=data["warnings"])
    for key, table in data["tables"].items():
        for row, (label, anchor, parts, values) in zip(rows[key], table["rows"], strict=True):
            row.label, row.anchor, row.parts = label, anchor, tuple(rows[key][at] for at in parts)
            row.values = dict(zip(table["keys"], map(read, values), strict=True))
        program.tables[key] = Rows(table["title"], rows[key], table["part"], table["origins"])
    program.settings = {key: read(value) for key, value in data["settings"].items()}
    program.procedures = {key: read(value) for key, value in data["procedures"].items()}
    program.fighters, program.fight = read(data["fighters"]), read(data["fight"])
    return program
