"""A sheet's pictures, by the cell that each is in or over.

openpyxl knows nothing of pictures in cells, and decodes the others, dropping those that it cannot.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from xml.etree.ElementTree import Element

from armsbook.workbook.cells import PlacedPicture, Sheet
from armsbook.workbook.floating import COVERED, Floating, Ruler, Span, place_pictures
from armsbook.workbook.xlsx.package import LINK_ID, YES, Links, Package
from armsbook.workbook.xlsx.stream import Stored

_FETCHED = re.compile(r'\bIMAGE\(|\bDISPIMG\(\s*"([^"]*)')
# The part that lists the pictures, for each field that a rich value may number one in.
_LISTS = {"_rvRel:LocalImageIdentifier": "richValueRel", "WebImageIdentifier": "rdRichValueWebImage"}
_WPS = "xl/cellimages.xml"
# Drawings are measured in EMU, heights in points and widths in characters.
_POINT, _CHARACTER = 12_700, 66_675
_USUAL_HEIGHT, _USUAL_WIDTH = 15, 9.14
# Pictures, shapes, lines, charts and ink.
_DRAWN = ("pic", "sp", "cxnSp", "graphicFrame", "contentPart")


class InCells:
    """Excel's Place in Cell and IMAGE(), and WPS Office's DISPIMG().

    Excel's cell stores #VALUE!, and a number that leads through five parts.
    """

    def __init__(self, package: Package) -> None:
        book = package.workbook
        metadata = package.linked_root(book, "sheetMetadata")
        self._records = metadata.findall("{*}valueMetadata/{*}bk/{*}rc")
        self._blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']//{*}rvb")
        self._values = package.linked_root(book, "rdRichValue")
        self._structures = package.linked_root(book, "rdRichValueStructure")
        self._lists = {
            key: [
                PlacedPicture(_file(package, links, it if kind == "richValueRel" else it.find("{*}blip")))
                for part in package.linked(book, kind)
                for links in [package.links(part)]
                for it in package.root(part)
            ]
            for key, kind in _LISTS.items()
        }
        links = package.links(_WPS)
        self._by_name = {
            name.get("name"): _placed(package, links, picture)
            for picture in package.root(_WPS).iterfind(".//{*}pic")
            for name in picture.iterfind(".//{*}cNvPr")
        }

    def picture(self, cell: Stored) -> PlacedPicture | None:
        """None if the cell is no picture."""
        kind, value, _, formula, _, rich_value = cell
        if rich_value and kind == "e":
            with suppress(LookupError, ValueError):
                return self._rich_value(int(rich_value))
            return PlacedPicture()
        if not (fetched := _FETCHED.search(formula)):
            return None
        shows_nothing = kind == "e" or value in (None, "", "0") or _FETCHED.search(str(value))
        return self._by_name.get(fetched[1], PlacedPicture() if shows_nothing else None)

    def _rich_value(self, number: int) -> PlacedPicture | None:
        block = self._blocks[int(self._records[number - 1].attrib["v"])]
        value = self._values[int(block.attrib["i"])]
        structure = self._structures[int(value.attrib["s"])]
        # Newer errors, such as #SPILL!, are rich values too.
        if "image" not in structure.attrib["t"].lower():
            return None
        fields = dict(zip((key.get("n", "") for key in structure), value.iterfind("{*}v"), strict=False))
        (key,) = fields.keys() & self._lists.keys()
        return self._lists[key][int(fields[key].text or "")]


def _file(package: Package, links: Links, pointer: Element | None) -> bytes:
    key = None if pointer is None else pointer.get(f"{LINK_ID}embed") or pointer.get(f"{LINK_ID}id")
    return package.archive.picture(links[key].part) if key in links else b""


def _placed(package: Package, links: Links, picture: Element) -> PlacedPicture:
    cuts = {side: cut for it in picture.iterfind(".//{*}srcRect") for side, cut in it.items()}
    crop = tuple(_part(cuts.get(side, "0")) for side in "ltrb")
    outline = "".join(it.get("prst", "") for it in picture.iterfind(".//{*}prstGeom")).lower() or "rect"
    is_oval = outline == "ellipse"
    # Rounding or snipping a rectangle's corners is only a frame.
    if not (is_oval or outline.endswith("rect")) or picture.find(".//{*}custGeom") is not None:
        return COVERED
    return PlacedPicture(_file(package, links, picture.find(".//{*}blip")), crop, is_oval=is_oval)


def _part(text: str) -> float:
    """Strict Open XML has 50%, where the usual kind has 50000."""
    return float(text[:-1]) / 100 if text.endswith("%") else float(text) / 100_000


def take_lost(sheet: Sheet) -> None:
    """LibreOffice saves a picture in a cell as a bare #VALUE!, which only its header tells from an error."""
    columns = set()
    for line, cells in list(sheet.rows.items()):
        for column, cell in list(cells.items()):
            if cell.text.lower() == "picture":
                columns.add(column)
            elif column in columns and cell.text == "#VALUE!" and cell.formula in ("", "=#VALUE!"):
                sheet.pictures.setdefault((line, column), PlacedPicture())
                del cells[column]
        if not cells:
            del sheet.rows[line]


def place_floating(
    package: Package, part: str, sheet: Sheet, heights: Mapping[int, float], widths: Mapping[int, float]
) -> None:
    """Google Sheets stores the pictures in cells as floating ones too."""
    drawing = "".join(package.linked(part, "drawing")[:1])
    anchors = [it for it in package.root(drawing).iter() if it.tag.endswith("Anchor")]
    if not anchors:
        return
    links, things = package.links(drawing), []
    rows = _ruler(anchors, "row", heights, _USUAL_HEIGHT, _POINT)
    columns = _ruler(anchors, "col", widths, _USUAL_WIDTH, _CHARACTER)
    for anchor in filter(_is_shown, anchors):
        shown = [it for it in anchor.iter() if it.tag.rpartition("}")[2] in _DRAWN and _is_shown(it)]
        # All that is in a group is taken to fill it.
        whole = Floating(_span(anchor, "row", "y", rows), _span(anchor, "col", "x", columns))
        for it in shown:
            if it.tag.endswith("}pic"):
                things.append(whole._replace(picture=_placed(package, links, it)))
            else:
                is_turned = any(turn.get("rot", "0") != "0" for turn in anchor.iterfind(".//{*}xfrm"))
                things.append(whole.turned() if is_turned else whole)
    place_pictures(sheet, things, rows, columns)


def _is_shown(drawn: Element) -> bool:
    """The Selection Pane can hide one thing, or a whole group."""
    traits = drawn.find(".//{*}cNvPr")
    return traits is None or traits.get("hidden") not in YES


def _ruler(anchors: list[Element], axis: str, sizes: Mapping[int, float], usual: float, unit: int) -> Ruler:
    """A size that the sheet does not give is at least as large as a corner lies into it."""
    known = {number: size * unit for number, size in sizes.items()}
    for number, offset in (_corner(anchor, end, axis) for anchor in anchors for end in ("from", "to")):
        if number not in sizes:
            known[number] = max(known.get(number, usual * unit), offset)
    return Ruler(known, usual * unit)


def _corner(anchor: Element, end: str, axis: str) -> tuple[int, float]:
    number, offset = (float(anchor.findtext(f"{{*}}{end}/{{*}}{it}") or 0) for it in (axis, f"{axis}Off"))
    return int(number) + 1, offset


def _span(anchor: Element, axis: str, letter: str, ruler: Ruler) -> Span:
    """An anchor has two corners, or a size and either a corner or a place on the sheet."""
    (first, offset), (last, beyond) = _corner(anchor, "from", axis), _corner(anchor, "to", axis)
    offset += sum(float(it.get(letter, 0)) for it in anchor.iterfind("{*}pos"))
    if (extent := anchor.find("{*}ext")) is not None:
        return Span(first, offset, float(extent.get(f"c{letter}", 0)))
    return Span(first, offset, ruler.start_of(last) + beyond - ruler.start_of(first) - offset)
