"""A cell of an .ods file, which stores both its value and the text that it shows."""

import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from armsbook.workbook.cells import Cell, CellLook, Fault, text_cell
from armsbook.workbook.rich_text import Piece
from armsbook.workbook.values import UNCALCULATED, Style, cell_of

# Attributes, by their names without a namespace.
Traits = dict[str, str]
_INCH = {"in": 1, "cm": 2.54, "mm": 25.4, "pt": 72, "pc": 6, "px": 96}
_IN_A_FORMULA = re.compile(r'"[^"]*"|\[((?:\'[^\']*\'|[^\]\'])*)\]|;')
_CORNER = re.compile(r"\$?('(?:[^']|'')*'|[^.:']*)\.([^:]*)")
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def traits_of(element: Element) -> Traits:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def inches(lengths: str) -> list[float]:
    return [float(size) / _INCH[unit] for size, unit in re.findall(r"(-?[0-9.]+)(in|cm|mm|p[tcx])", lengths)]


def excel_formula(formula: str) -> str:
    """`of:=SUM([$Arms.A1:.B2];1)` as `=SUM(Arms!A1:B2,1)`."""

    def part(found: re.Match[str]) -> str:
        return excel_range(found[1]) if found[1] else "," if found[0] == ";" else found[0]

    return "=" + _IN_A_FORMULA.sub(part, formula.partition("=")[2] or formula)


def excel_range(text: str) -> str:
    corners = _CORNER.findall(text)
    sheets = ":".join(dict.fromkeys(re.sub("^'|'$", "", sheet) for sheet, _ in corners if sheet))
    # A sheet of another file is none of this one's.
    prefix = "[1]Other!" if "'#" in text else f"'{sheets}'!" if sheets else ""
    return prefix + ":".join(cell for _, cell in corners)


class OdsStyles:
    def __init__(self) -> None:
        self._traits: dict[tuple[str, str], Traits] = {}
        self._dates: dict[str, Fault] = {}

    def add(self, styles: Element) -> None:
        for style in styles:
            traits = {name: value for part in [style, *style] for name, value in traits_of(part).items()}
            self._traits[traits.get("family", ""), traits.get("name", "")] = traits
            if tag_of(style) == "date-style":
                self._dates[traits["name"]] = "date" if {"year", "day"} <= set(map(tag_of, style)) else "day"

    def named(self, family: str, name: str) -> Traits:
        """With what it inherits."""
        traits: Traits = {}
        met = set()
        while name not in met:
            met.add(name)
            own = self._traits.get((family, name), {})
            traits, name = own | traits, own.get("parent-style-name", "")
        return traits

    def cell(self, element: Element, traits: Traits, style: Traits) -> Cell | None:
        pieces, look = list(self.pieces(element, style)), _look(style)
        shown, kind = "".join(piece.text for piece in pieces), traits.get("value-type")
        if kind == "boolean" or traits.get("formula", "").endswith(("=TRUE()", "=FALSE()")):
            is_true = traits.get("boolean-value", traits.get("value")) in ("true", "1")
            return cell_of(is_true, Style(look))
        if kind in ("float", "percentage", "currency"):
            cell = cell_of(float(traits["value"]), Style(look))
            # A number with no format is shown to as many places as its column has room for.
            is_plain = style.get("data-style-name", "N0") == "N0" and re.fullmatch("[-0-9.,]+|", shown)
            if cell and pieces and not shown.strip():
                cell.concealed = True
            elif cell and not (is_plain or cell.fault):
                cell.text = " ".join(shown.split()) or cell.text
            return cell
        if stored := traits.get("string-value") or (not shown and traits.get("date-value")):
            cell = text_cell(stored, look)
            is_shown = not pieces or "".join(stored.split()) in "".join(shown.split())
            return cell and replace(cell, concealed=not is_shown)
        if not pieces:
            return replace(UNCALCULATED, look=look) if "formula" in traits else None
        is_styled = element.find("{*}p//{*}span") is not None
        cell = cell_of(pieces if is_styled else shown, Style(look))
        if cell and kind == "date":
            cell.fault = self._dates.get(style.get("data-style-name", ""), "date")
        return cell

    def pieces(self, holder: Element, style: Traits) -> Iterator[Piece]:
        for number, paragraph in enumerate(holder.iterfind("{*}p")):
            yield Piece("\n" if number else "", _look(style))
            yield from self._runs(paragraph, style)

    def _runs(self, element: Element, style: Traits) -> Iterator[Piece]:
        rise = style.get("text-position", "0")
        height = "subscript" if rise.startswith(("sub", "-")) else None if rise[0] == "0" else "superscript"
        yield (piece := Piece(element.text or "", _look(style), height))
        for child in element:
            traits = traits_of(child)
            if space := _SPACES.get(tag_of(child)):
                yield piece._replace(text=space * min(int(traits.get("c", 1)), 100))
            else:
                yield from self._runs(child, style | self.named("text", traits.get("style-name", "")))
            yield piece._replace(text=child.tail or "")


def _look(style: Traits) -> CellLook:
    fill, letters = (style.get(name, "").lstrip("#").upper() for name in ("background-color", "color"))
    return CellLook(
        style.get("font-weight") in ("bold", "600", "700", "800", "900"),
        style.get("font-style", "normal") != "normal",
        style.get("text-underline-style", "none") != "none",
        style.get("text-line-through-type", style.get("text-line-through-style", "none")) != "none",
        round(72 * sum(inches(style.get("font-size", ""))), 1),
        "" if fill in ("FFFFFF", "TRANSPARENT") else fill,
        "" if letters == "000000" else letters,
    )
