"""A fight played at the table by the browser's engine, in QuickJS: a call for each thing that is done."""

import json
from pathlib import Path
from types import SimpleNamespace

import quickjs

from armsbook.fight.encounters import numbered
from armsbook.fight.lineup import Lineup
from armsbook.language.lookup import find_item
from armsbook.pages.page import bundle
from armsbook.pages.roller_data import foe_recipe, language_script, program_data
from armsbook.problems import refusal
from support.games import copy_of, load
from support.workbooks import append_row

_BITS = 0xFFFFFFFF
_engines = {}


def engine_script():
    table = Path(__file__).with_name("table.js").read_text(encoding="utf-8")
    return "\n".join([language_script(), bundle("scripts", "language", "engine"), table])


def _engine(game):
    if game.program in _engines:
        return _engines[game.program]
    context = _engines[game.program] = quickjs.Context()
    context.eval(f"var window = globalThis, performance = {{now: Date.now}};\n{engine_script()}")
    context.eval(f"var ask = openTable({json.dumps(program_data(game.program, **foe_recipe(game)))})")
    return context


def seeded_source(seed):
    """The faces that the browser's `seededSource` gives."""
    state = seed & _BITS

    def face(sides):
        nonlocal state
        state = (state + 0x6D2B79F5) & _BITS
        mixed = (state ^ state >> 15) * (state | 1) & _BITS
        mixed ^= (mixed + (mixed ^ mixed >> 7) * (mixed | 61)) & _BITS
        return 1 + ((mixed ^ mixed >> 14) * sides >> 32)

    return face


def lineup_of(game, party, foes):
    """`party` and `foes` name rows of Party or Foes. Several of one name are numbered."""
    rows = [row for key in game.program.fighters for row in game.program.tables[key].rows]
    sides = [(name, "party") for name in party] + [(name, "foes") for name in foes]
    return Lineup(game.program, numbered([(find_item(name, rows), side) for name, side in sides]))


def as_joining(entrants):
    return [
        {"name": name, "table": row.table, "row": row.label, "side": side} for name, side, row in entrants
    ]


class Table:
    def __init__(self, game, party, foes, stay_out=False):
        self.context, self.at, self.log = _engine(game), 0, []
        self.at = self.ask("open", {"stayOut": stay_out})
        self.do("join", fighters=as_joining(lineup_of(game, party, foes).entrants))

    def ask(self, *question):
        """One of the questions in table.js."""
        reply = json.loads(self.context.get("ask")(json.dumps([self.at, *question])))
        if problems := reply.get("problems"):
            raise refusal(problems[0]["code"], problems[0]["message"], problems[0]["fix"])
        return reply["answer"]

    def do(self, do, **event):
        """Gives the sentences that the event adds to the log."""
        said = self.ask("do", {"do": do, **event})
        self.log += said
        return said

    def move(self, who, move, target=None, faces=(), **options):
        return self.do("move", who=who, move=move, target=target, faces=list(faces), options=options)

    def call(self, who, move, target, *totals, **options):
        """A move made from called totals. Gives what was asked for, and what is said."""
        return self.ask(
            "call", {"do": "move", "who": who, "move": move, "target": target, "options": options}, totals
        )

    @property
    def fight(self):
        return SimpleNamespace(**self.ask("fight"))

    @property
    def up(self):
        return self.fight.up

    def fighter(self, who):
        return SimpleNamespace(**self.ask("fighter", who))

    def offers(self, who, target=None):
        return self.ask("offers", who, target)

    def conditions(self, who):
        return self.ask("conditions", who)

    def tracks(self, who, *keys):
        return tuple(self.fighter(who).tracks[key] for key in keys)


def game_with(name, folder, party=(), foes=()):
    """A bundled game with these rows, each a dict by header, added to Party and Foes."""
    workbook = copy_of(name, folder)
    for sheet, rows in (("Party", party), ("Foes", foes)):
        for row in rows:
            append_row(workbook, sheet, row)
    return load(workbook)
