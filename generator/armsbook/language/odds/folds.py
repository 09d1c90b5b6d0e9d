"""Finds the lists that are rolled an item at a time, and what can be kept in place of the list."""

from dataclasses import dataclass

from armsbook.language.odds.needs import Need, Survey
from armsbook.language.program import Node, Step

# How what is kept of two parts of a list gives what is kept of both.
_JOINS = {"sum": "+", "len": "+", "count": "+", "min": "min", "max": "max"}


@dataclass(eq=False, slots=True)
class Gathering:
    """A `repeat` or a `for` that rolls. `step` gives what is kept of a list of just one item."""

    # The number of times or the list to go through, then the value of each of `names`.
    args: tuple[Node, ...]
    names: tuple[str, ...]
    # The name of each item of a `for`.
    item: str | None
    step: Step
    # `+`, `min`, `max`, `list`, or `bag` for a list whose order does not matter.
    join: str


def gathering_of(node: Node, need: Need, survey: Survey) -> Gathering | None:
    folds = node.op in _JOINS and len(node.args) == 1 + (node.op == "count")
    if folds and any(map(survey.rolls, node.args[1:])):
        return None
    outer, source = ([node], node.args[0]) if folds else ([], node)
    while source.op == "each" and not any(map(survey.rolls, source.args[1:])):
        outer.append(source)
        source = source.args[0]
    if source.op not in ("repeat", "each") or not any(map(survey.rolls, source.args[1:])):
        return None
    item, one = None, Node("list", source.args[-1:])
    if source.op == "each":
        if any(source.data in survey.names(it._replace(args=(Node("list"), *it.args[1:]))) for it in outer):
            return None
        item, one = source.data, Node("if", (source.args[1], one, Node("list")))
    for around in reversed(outer):
        one = around._replace(args=(one, *around.args[1:]))
    names = tuple(sorted(survey.names(one) - {item}))
    args = (source.args[0], *(Node("name", data=name) for name in names))
    join = _JOINS[node.op] if folds else "list" if need.ordered else "bag"
    return Gathering(args, names, item, Step("#kept", "", None, one), join)
