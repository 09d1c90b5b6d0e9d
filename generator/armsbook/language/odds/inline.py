"""Writes the steps of a call out among the steps of its caller."""

from collections.abc import Mapping, Sequence

from armsbook.language.program import Node, Procedure, Program, Step, constant


def can_inline(procedure: Procedure) -> bool:
    return not procedure.refusals and not any(declared.of for declared in procedure.inputs)


def inlined(procedure: Procedure, given: Mapping[str, Node], prefix: str) -> Sequence[Step]:
    """A step for each input, then the procedure's own. The prefix keeps their names from the caller's."""
    inputs = [Step(prefix + key, "", None, node) for key, node in _inputs(procedure, given).items()]
    return inputs + [Step(prefix + it.key, "", None, _renamed(it.node, prefix, {})) for it in procedure.steps]


def written_out(call: Node, program: Program) -> Node:
    """A call of a one-line formula on plain names as that line, which is several times quicker."""
    procedure = program.procedures[call.data[0]]
    if len(procedure.steps) > 1 or procedure.gives_record or not can_inline(procedure):
        return call
    line = procedure.steps[0].node
    if any(arg.args for arg in call.args) or any(part.op == "each" for part in line.walk()):
        return call
    return _renamed(line, "", _inputs(procedure, dict(zip(call.data[1:], call.args, strict=True))))


def _inputs(procedure: Procedure, given: Mapping[str, Node]) -> dict[str, Node]:
    inputs = {}
    for declared in procedure.inputs:
        default = constant(declared.default)
        node = given.get(declared.key, default)
        inputs[declared.key] = node if declared.default is None else Node("either", (node, default))
    return inputs


def _renamed(node: Node, prefix: str, replaced: Mapping[str, Node]) -> Node:
    if node.op == "name" and node.data in replaced:
        return replaced[node.data]
    data = prefix + node.data if node.op in ("name", "each") else node.data
    return node._replace(args=tuple(_renamed(arg, prefix, replaced) for arg in node.args), data=data)
