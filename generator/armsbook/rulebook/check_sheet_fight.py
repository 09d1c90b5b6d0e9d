"""Checks the fight that a Rolls sheet declares, whose moves are its rolls."""

from collections.abc import Iterable

from armsbook.language.excel.functions import compile_formula
from armsbook.language.excel.scope import Scope
from armsbook.language.fight_rules import FOES
from armsbook.language.kinds import ANY, Kind
from armsbook.language.parse import Meaning
from armsbook.language.program import Input, Node, Procedure, Step, constant, named
from armsbook.problems import Report
from armsbook.rulebook import schema
from armsbook.rulebook.check_fight import FightChecker
from armsbook.rulebook.inputs import ROLES
from armsbook.rulebook.roles import of_role
from armsbook.rulebook.sheet_fighters import Roles
from armsbook.rulebook.vocabulary import GIVEN_TO_MOVES, Names, RuleVocabulary, given


class _AnyCells(RuleVocabulary):
    """A fighter's cell of the wrong kind is told at that cell, and not at a formula that nobody typed."""

    def field(self, owner: Kind, key: str) -> Meaning:
        return Meaning(ANY, key)


def own_key(key: str) -> str:
    """A step may be called Round or Target, which a fight has names of its own for."""
    return f"{key}_" if key in GIVEN_TO_MOVES else key


def check_sheet_fight(
    fight: schema.FightRule, moves: dict[str, schema.SheetMove], roles: Roles, report: Report
) -> None:
    """A game that has a fight already only gains the moves."""
    formulas = roles.formulas
    words = _AnyCells(roles.rules.model_copy(update={"moves": moves}), {}, report)
    for key, track in fight.tracks.items() if not formulas.fight else ():
        roles.supply(key, track.label, words.read(track.start or "", _any(roles.columns), key).node)
    for key, move in moves.items():
        path = f"moves.{key}"
        procedure = formulas.procedures[path] = _procedure(path, move, roles)
        names = _any(_keys(procedure.inputs, procedure.steps)) | given(GIVEN_TO_MOVES)
        words.names[path], words.steps[path] = names, list(procedure.steps)
        words.inputs[path] = [(it, ANY) for it in procedure.inputs]
    checker = FightChecker(words, fight)
    checked = formulas.fight or checker.rules()._replace(moves=())
    for key, move in moves.items():
        made = checker.move(key, move)
        legal = _if_armed(made.legal, formulas.procedures[move.action]) if move.at == "turn" else made.legal
        checked = checked._replace(moves=(*checked.moves, made._replace(legal=legal)))
    formulas.fight = checked


def _keys(inputs: Iterable[Input], steps: Iterable[Step]) -> set[str]:
    return {it.key for it in inputs} | {it.key for it in steps}


def _any(keys: Iterable[str]) -> Names:
    return {key: Meaning(ANY, key) for key in keys}


def _procedure(path: str, move: schema.SheetMove, roles: Roles) -> Procedure:
    """The roll as a move: the fighters' own figures are no longer questions."""
    action = roles.formulas.procedures[move.action]
    is_role = {it.key for it in action.inputs if roles.is_role(it)}
    keys = _keys(action.inputs, action.steps) - is_role
    renamed = {key: named(own_key(key)) for key in keys if key != own_key(key)}
    earlier = {key: node for key, node in renamed.items() if key not in ROLES}
    inputs, steps = [Input(key, key, "given") for key in GIVEN_TO_MOVES], []
    needed = {name for it in action.inputs if it.fill for name in it.fill.names()}
    for asked in [it for it in action.inputs if it.key not in is_role]:
        key, fill = own_key(asked.key), asked.fill and asked.fill.replacing(earlier)
        if fill and asked.roles and asked.kind in ("number", "whole", "text") and asked.key not in needed:
            steps.append(Step(key, asked.label, None, fill, quiet=True))
        else:
            own = asked._replace(key=key, fill=fill, required=asked.required and "target" not in asked.roles)
            inputs.append(own._replace(where=_among_listed(own, roles)))
    steps += [it._replace(key=own_key(it.key), node=it.node.replacing(renamed)) for it in action.steps]
    scope = Scope(_any(_keys(inputs, steps)), "", {}, {})
    nodes = {key: compile_formula(it.formula, scope).node for key, it in move.steps.items()}
    starts = {it.key: it.node for it in roles.formulas.derived[FOES]}
    nodes |= {key: of_role(role, starts[track]) for key, (role, track) in move.starts.items()}
    return action._replace(
        key=path,
        inputs=tuple(inputs),
        steps=(*steps, *(Step(key, key, None, node, quiet=True) for key, node in nodes.items())),
        results=tuple(map(own_key, action.results)),
        chance=action.chance and own_key(action.chance),
        is_action=False,
    )


def _among_listed(asked: Input, roles: Roles) -> Node | None:
    """A fighter whose cell lists several items chooses among those."""
    fill, tables = asked.fill, {key: roles.rules.tables[key].columns for key in roles.formulas.fighters}
    if asked.kind != "row" or not fill or fill.op != "field" or fill.args[0][:3] != ("name", (), "attacker"):
        return None
    plain = [key for key, it in tables.items() if not isinstance(it.get(fill.data), schema.KitColumn)]
    if len(plain) == len(tables):
        return None
    roles.supply(key := schema.listed_key(fill.data), asked.label, Node("list"), plain)
    listed = fill._replace(data=key)
    is_empty = Node("==", (Node("len", (listed,)), constant(0)))
    return Node("or", (is_empty, Node("in", (named(asked.key), listed))))


def _if_armed(legal: Node, action: Procedure) -> Node:
    """Whoever has nothing to answer a question with, such as a bow, cannot make this move."""
    kit = (it.fill for it in action.inputs if it.required and it.kind in ("row", "dice") and it.fill)
    armed = [Node("UNEQUAL", (it, constant(""))) for it in kit if it.names() == {"attacker"}]
    return Node("and", (*armed, legal)) if armed else legal
