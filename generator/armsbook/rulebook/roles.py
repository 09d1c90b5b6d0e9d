"""Between an action's flat inputs and the fighters in its roles."""

from collections.abc import Mapping

from armsbook.language.fight_rules import FOES
from armsbook.language.notation import parse_dice
from armsbook.language.program import Node, Procedure, Step, constant, named
from armsbook.language.values import Value, exact
from armsbook.rulebook import schema
from armsbook.rulebook.fighters import fields_of
from armsbook.words import label_of, snake


def fighter_step(role: str, fields: Mapping[str, str | None], rules: schema.Rulebook) -> Step | None:
    """The step that makes a fighter of the inputs that are this role's fields, if any are."""
    nodes = {
        field.removeprefix(f"{role}."): named(key)
        for key, field in fields.items()
        if field and field.startswith(f"{role}.")
    }
    if not nodes or not rules.fight:
        return None
    return Step(role, label_of(role), None, bare_fighter(role, nodes, rules), quiet=True)


def bare_fighter(role: str, fields: Mapping[str, Node], rules: schema.Rulebook) -> Node:
    """A nameless fighter with these fields, and the default of each other that has one."""
    assert rules.fight, "only a game with a fight has fighters"
    nodes = dict(fields)
    for key, column in (rules.tables[FOES].columns | fields_of(rules.fight)).items():
        has_start = isinstance(column, schema.TrackRule) and column.start
        if not (key in nodes or column.required or has_start):
            nodes[key] = constant(_default(column))
    return Node("having", (constant(role), *nodes.values()), (FOES, *nodes))


def _default(column: schema.Column) -> Value:
    if column.default is None or column.kind == "row":
        return None
    if column.kind == "dice":
        return parse_dice(str(column.default))
    return exact(column.default) if isinstance(column.default, float) else column.default


def of_role(role: str, formula: Node) -> Node:
    """A formula on a row, as one on the fighter in this role."""
    fighter = named(role)
    cells = {key: Node("field", (fighter,), key) for key in formula.names()}
    return formula.replacing({**cells, "row": fighter})


def with_fills(action: Procedure, title: str, fills: Mapping[str, Node]) -> Procedure:
    """A table's `fills` for one role, which are formulas on its row, as the `from` of each input."""
    role, inputs = snake(title), []
    for declared in action.inputs:
        node = fills.get(f"{action.key}.{declared.key}") or fills.get(declared.key)
        if node and not declared.fill:
            declared = declared._replace(fill=of_role(role, node), roles=(role,))
        inputs.append(declared)
    return action._replace(inputs=tuple(inputs))
