"""TEXT, for the formats of plain numbers: 0.00, #,##0 "gp", 0%, +0;-0;0."""

import re

from armsbook.language.excel.compiler import Compiler
from armsbook.language.excel.syntax import Part, slip
from armsbook.language.kinds import TEXT
from armsbook.language.parse import Typed
from armsbook.language.program import Node, constant

_WORDS = r"""(?:"[^";]*"|\\[^;]|[ +\-$£€¥()%:])*"""
_SECTION = re.compile(rf"({_WORDS})(?:([#0](?:,?[#0])*)(?:\.(0{{0,6}})(#{{0,3}}))?({_WORDS}))?")


def formatted(compiler: Compiler, call: Part) -> Typed:
    value, pattern = call.parts
    sections = [it for text in pattern.text.split(";") if (it := _SECTION.fullmatch(text))]
    if pattern.sort != "text" or not len(sections) == pattern.text.count(";") + 1 <= 3:
        fix = 'Use one like "0.00", "#,##0", "0%" or "+0;-0;0", and join words to it with &.'
        raise slip(pattern.at, "this is not a format of numbers that Armsbook has.", fix)

    def text(number: Node) -> Node:
        usual, *others = (_section(it, number) for it in sections)
        below = others[0] if others else Node("text", (constant("-"), usual))
        # With no section for those below 0, one that rounds to 0 has no sign.
        places = constant(_places(sections[0]) + 2 * _percents(sections[0]))
        shown = number if others else Node("ROUND", (number, places))
        usual = Node("if", (Node("EQUAL", (number, constant(0))), others[1], usual)) if others[1:] else usual
        return Node("text", (Node("if", (Node("LESS", (shown, constant(0))), below, usual)),))

    return Typed(compiler.once(compiler.number(value), text), TEXT)


def _places(section: re.Match[str]) -> int:
    return len(section[3] or "") + len(section[4] or "")


def _percents(section: re.Match[str]) -> int:
    return "%" in re.sub(r'"[^"]*"|\\.', "", section[0])


def _section(section: re.Match[str], number: Node) -> Node:
    start, whole, zeros, _, end = section.groups("")
    before, after = (constant(re.sub(r'"([^"]*)"|\\(.)', r"\1\2", it)) for it in (start, end))
    scaled = Node("TIMES", (number, constant(100))) if _percents(section) else number
    shape = len(whole.replace(",", "").lstrip("#")), len(zeros), _places(section), "," in whole
    return Node("text", (before, Node("DIGITS", (scaled, *map(constant, shape))), after)) if whole else before
