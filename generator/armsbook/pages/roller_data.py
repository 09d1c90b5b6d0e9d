"""What the browser's roller is given: the rule language's words and limits, and each game's rules."""

import json

from armsbook.game.model import Game
from armsbook.language import evaluate, fight_rules, notation, operators
from armsbook.language.encoding import encode
from armsbook.language.excel.operators import EVERY_OPERATOR
from armsbook.language.fight_rules import FOES
from armsbook.language.needs import kept_for, kept_for_fights
from armsbook.language.play import play
from armsbook.language.program import Program
from armsbook.language.values import Json, Value, show
from armsbook.language.working import ORIGINS
from armsbook.problems import Refusal
from armsbook.rulebook.inputs import input_like, input_of
from armsbook.rulebook.schema import listed_key


def language_script() -> str:
    """Goes before the scripts, so that they repeat no wording and no limit."""
    language = {
        "operators": {
            key: {"words": declared.words, "otherwise": declared.otherwise, "binds": declared.binds}
            for key, declared in EVERY_OPERATOR.items()
        },
        "origins": ORIGINS,
        "limits": {
            name.removeprefix("MAX_").lower(): limit
            for module in (notation, operators, evaluate, fight_rules)
            for name, limit in vars(module).items()
            if name.startswith("MAX_")
        },
    }
    return _script(f"Armsbook.language = {_literal(language)};")


def roller_script(game: Game) -> str:
    """The text of a game's data.js. It may load before or after the roller's own scripts."""
    data = {
        "title": game.title,
        # Only actions and fights read the tables, and a game with neither may have very long ones.
        "program": program_data(
            game.program if game.program.actions or game.program.fight else Program(), **foe_recipe(game)
        ),
        "starts": _starts(game),
    }
    return _script(f"Armsbook.games.set({json.dumps(game.id)}, {_literal(data)});")


def program_data(program: Program, **more: Value) -> Json:
    """With what a forecast needs of the rules, and what the chance beside each roll does."""
    chances = {
        key: kept_for(program, key, [it.chance or it.results[0]])
        for key, it in program.procedures.items()
        if it.chance or (it.is_action and len(it.results) == 1)
    }
    fights = program.fight and kept_for_fights(program, program.fight)
    return encode(program, **more) | {"kept": {"chances": chances, "fights": fights}}


def foe_recipe(game: Game) -> dict[str, Value]:
    """How the Fight page makes a row of Foes from typed cells, and where each cell goes on the sheet."""
    if not game.program.fight:
        return {}
    table, columns = game.all_tables[FOES], []
    for key, column in table.columns.items():
        if key not in ("name", "secret"):
            asked = input_of(key, input_like(column), game.rules, {})[0]
            if any(len(row.values.get(listed_key(key)) or ()) > 1 for row in table.rows):
                asked = asked._replace(kind="text", default=None)
            # Such a default is still as it was written, and would have to be read first.
            columns.append(asked._replace(default=None) if asked.kind in ("row", "dice") else asked)
    places = table.layout.found if table.layout else {key: at for at, key in enumerate(table.columns, 1)}
    headers = {at: (key, table.columns[key].label) for key, at in places.items() if key in table.columns}
    sheet = tuple(headers.get(at + 1, ("", "")) for at in range(max(headers)))
    return {"columns": tuple(columns), "derived": tuple(game.formulas.derived[FOES]), "sheet": sheet}


def _starts(game: Game) -> dict[str, str]:
    """Each form's first values, by `action.input`: as few as will do of its first worked example's."""
    starts: dict[str, str] = {}
    for key, action in game.program.actions.items():
        typed = next((it.inputs for it in game.examples if it.action == key and not it.refused), {})
        needed = {it.key: typed[it.key] for it in action.inputs if it.required and it.key in typed}
        try:
            play(game.program, action, needed, seed=0)
        except Refusal:
            needed = typed
        starts |= {f"{key}.{name}": show(value) for name, value in needed.items()}
    return starts


def _script(statement: str) -> str:
    return f"window.Armsbook ??= {{}};\nArmsbook.games ??= new Map();\n{statement}\n"


def _literal(data: Json) -> str:
    """Parsed as JSON, which is quicker than a script's own literal and keeps `__proto__` a plain key."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return f"JSON.parse({json.dumps(text)})"
