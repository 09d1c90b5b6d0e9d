"""Writes the steps of a call out among the steps of its caller."""

from collections.abc import Mapping, Sequence

from armsbook.language.program import Node, Procedure, Step


def can_inline(procedure: Procedure) -> bool:
    return not procedure.refusals and not any(declared.of for declared in procedure.inputs)


def inlined(procedure: Procedure, given: Mapping[str, Node], prefix: str) -> Sequence[Step]:
    """A step for each input, then the procedure's own. The prefix keeps their names from the caller's."""
    steps = []
    for declared in procedure.inputs:
        node = default = Node("value", data=declared.default)
        if declared.key in given:
            node = given[declared.key]
            node = node if declared.default is None else Node("either", (node, default))
        steps.append(Step(prefix + declared.key, "", None, node))
    return steps + [
        it._replace(key=prefix + it.key, node=_renamed(it.node, prefix)) for it in procedure.steps
    ]


def _renamed(node: Node, prefix: str) -> Node:
    data = prefix + node.data if node.op in ("name", "each") else node.data
    return node._replace(args=tuple(_renamed(arg, prefix) for arg in node.args), data=data)
