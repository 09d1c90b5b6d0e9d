"""What, of styles and styled text, changes how a cell reads.

Excel overlooks a font family of 34 or a colour called "red", for which openpyxl refuses the whole workbook.
"""

import re
from xml.etree.ElementTree import Element

from armsbook.workbook.cells import CellLook
from armsbook.workbook.rich_text import Piece
from armsbook.workbook.values import LOCAL_DATES, Style

_COLOUR = re.compile("(?:[0-9a-f]{2}){3,4}", re.IGNORECASE)
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_WHITE = {"FFFFFF", "theme 0", "indexed 1", "indexed 9", "indexed 65"}
_BLACK = {"000000", "theme 1", "indexed 0", "indexed 8", "indexed 64"}


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles, self._fonts, self._fills = (
            root.findall(f"{{*}}{name}/*") for name in ("cellXfs", "fonts", "fills")
        )
        own = {int(it.attrib["numFmtId"]): it.get("formatCode") for it in root.iterfind("{*}numFmts/*")}
        self._formats = {0: "General", 49: "@", **LOCAL_DATES, **own}

    def numbered(self, number: int) -> Style:
        try:
            style = self._styles[number]
            letters, fill = self._fonts[int(style.get("fontId", 0))], self._fills[int(style.get("fillId", 0))]
        except IndexError:  # It names a style that the workbook lacks.
            return Style()
        look, height = _font(letters)
        for ground in fill.iterfind("{*}patternFill[@patternType!='none']/{*}fgColor"):
            look = look._replace(fill=_colour(ground.attrib, _WHITE))
        return Style(look, self._format(int(style.get("numFmtId", 0))) or "General", height)

    def _format(self, number: int) -> str | None:
        if number in self._formats:
            return self._formats[number]
        from openpyxl.styles.numbers import BUILTIN_FORMATS

        return BUILTIN_FORMATS.get(number)


def pieces_of(text: Element, style: Style) -> list[Piece]:
    """A run with no font of its own has the cell's."""
    runs = ((unescaped(run.findtext("{*}t", "")), run.find("{*}rPr")) for run in text.iterfind("{*}r"))
    return [Piece(it, *((style.look, style.height) if own is None else _font(own))) for it, own in runs]


def unescaped(text: str) -> str:
    """`_x000D_` as the character it stands for. An emoji is stored as two of those."""
    if "_x" not in text:
        return text
    halves = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _font(font: Element) -> tuple[CellLook, str | None]:
    """Its look, and its height off the line."""
    traits = {it.tag.rpartition("}")[2]: it.attrib for it in font}
    values = {tag: it.get("val", "") for tag, it in traits.items()}
    bold, italic, underlined, struck = (
        values.get(tag, "0").lower() not in ("0", "false", "none") for tag in ("b", "i", "u", "strike")
    )
    size, colour = float(values.get("sz") or 0), _colour(traits.get("color", {}), _BLACK)
    return CellLook(bold, italic, underlined, struck, size or 0, "", colour), values.get("vertAlign")


def _colour(colour: dict[str, str], ordinary: set[str]) -> str:
    rgb, tint = colour.get("rgb", ""), float(colour.get("tint", 0))
    numbered = (f"{kind} {colour[kind]}" for kind in ("indexed", "theme") if kind in colour)
    name = next(numbered, rgb[-6:].upper() if _COLOUR.fullmatch(rgb) else "000000")
    return f"{name} {tint:+.2f}" if tint else "" if name in ordinary else name
