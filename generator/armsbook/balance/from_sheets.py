"""A game made of sheets declares no balance, but a roll that Takes off says what an attack is."""

from armsbook.balance.cast import quiet_step
from armsbook.game.model import Game, Table
from armsbook.language.fight_rules import Move
from armsbook.language.program import Node, Step, constant, named
from armsbook.rulebook.check_balance import BalanceRules
from armsbook.rulebook.roles import of_role


def balances_from_sheets(game: Game) -> list[BalanceRules]:
    fight = game.program.fight if not game.rules.fight else None
    return [it for move in (fight.moves if fight else ()) if move.plain and (it := _of_move(game, move))]


def _of_move(game: Game, move: Move) -> BalanceRules | None:
    procedure, party = game.program.procedures[move.procedure], game.all_tables[game.program.fighters[0]]
    asked = [it for it in procedure.inputs if it.kind != "given"]
    read = (
        part
        for node in (*(it.fill for it in asked), *(it.node for it in procedure.steps))
        if node
        for part in node.walk()
    )
    fields = [it.data for it in read if it.op == "field" and it.args[0].data == "attacker"]
    kit = [party.columns[key] for key in fields if key in party.columns and party.columns[key].kind == "row"]
    if not kit or not game.program.fight or any(it.required and not it.fill for it in asked):
        return None
    labels = {it.input.key: it.input.label for it in game.program.fight.tracks}
    harms: dict[str, Node] = {}
    for change in (change for effect in move.effects for change in effect.changes if change.how == "lose"):
        earlier = harms.get(label := labels[change.track])
        harms[label] = Node("+", (earlier, change.value)) if earlier else change.value
    answers = [(it, constant(it.default)) for it in asked]
    steps = [
        quiet_step(it.key, Node("either", (it.fill, usual)) if it.fill else usual) for it, usual in answers
    ]
    return BalanceRules(
        procedure.title,
        f"One {procedure.title} roll, made as on the Fight page.",
        kit[0].table[0],
        "",
        harms,
        named("hit") if procedure.chance == "hit" else None,
        rolls=(*steps, *procedure.steps),
        traits=(),
    )


def carrying(game: Game, table: Table, weapons: str) -> list[Step]:
    """Puts the weapon in place of the attacker's own, and works out their Formulas columns again."""
    attacker = named("attacker")
    kit = [key for key, it in table.columns.items() if it.kind == "row" and weapons in it.table]
    changes = [(key, named("weapon")) for key in kit]
    changes += [(step.key, of_role("attacker", step.node)) for step in game.formulas.derived[table.key]]
    return [
        quiet_step("attacker", Node("having", (attacker, node), (table.key, key))) for key, node in changes
    ]
