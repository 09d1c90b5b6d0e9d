"""A user's image file as a picture fit to print and to publish.

Typst decodes and scales it, since Typst also runs in a browser.
"""

import hashlib
import re
from io import BytesIO
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

import imagesize
import typst

from armsbook.handouts.document import Picture
from armsbook.problems import Refusal, refusal
from armsbook.workbook.cells import PlacedPicture

MAX_PIXELS = 50_000_000
# 300 dots an inch across 68 mm, which is the most that any card gives a picture.
LONGEST_SIDE = 800
_KINDS = re.compile(rb"(?s)(?P<png>\x89PNG)|(?P<jpg>\xff\xd8\xff)|(?P<gif>GIF8)|(?P<webp>RIFF....WEBP)")
_PAGE = """#set page(width: {width}pt, height: {height}pt, margin: 0pt, fill: none)
#let picture = image("picture", format: "{kind}", width: {across}%, height: {down}%, fit: "stretch")
#let shown = place(dx: -{left}%, dy: -{top}%, picture)
#let oval = box(width: 100pt, height: 100pt, radius: 50%, clip: true, shown)
#if {is_oval} {{ place(scale(x: {width}%, y: {height}%, origin: top + left, oval)) }} else {{ shown }}"""
# By a photograph's orientation, the sides of its file that are shown at the left, top, right and bottom.
_TURNED = {2: "rtlb", 3: "rblt", 4: "lbrt", 5: "tlbr", 6: "bltr", 7: "brtl", 8: "trbl"}
# For a file that does not say.
_DOTS_AN_INCH = 96
_JPEG_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
# Comments, and the segments of cameras and editors. Adobe's (0xEE) says how to read the colours.
_JPEG_NOTES = {0xFE, *range(0xE0, 0xF0)} - {0xEE}
_JPEG_END = b"\xff\xd9"
# By a digest of the file. A photograph takes a second to draw, and each save asks for it again.
_drawn: dict[str, Picture] = {}
_MOST_KEPT = 500


def picture_of(placed: PlacedPicture) -> Picture:
    """Only what shows is passed on: not what is cropped away, nor where a photograph was taken."""
    # Print records know a whole picture by its file's own digest.
    cut = repr(placed[1:4]) if any(placed.crop) or placed.is_oval else ""
    digest = hashlib.sha256(placed.data + cut.encode()).hexdigest()
    if digest not in _drawn:
        if len(_drawn) >= _MOST_KEPT:
            _drawn.clear()
        _drawn[digest] = _picture(placed, digest[:16])
    return _drawn[digest]


def _picture(placed: PlacedPicture, stem: str) -> Picture:
    found = _KINDS.match(data := placed.data)
    if not (kind := found and found.lastgroup):
        raise _unreadable()
    info = imagesize.get_info(BytesIO(data), dpi=placed.in_inches, colors=False)
    left, top, right, bottom = cuts = _cuts(placed, info)
    across, down = info.width - left - right, info.height - top - bottom
    if min(across, down) < 1:
        raise _unreadable()
    if info.width * info.height > MAX_PIXELS:
        message = f"It has more than {MAX_PIXELS // 10**6} megapixels."
        raise refusal("too-large", message, "Use a smaller copy.")
    scale = min(1, LONGEST_SIDE / max(across, down))
    width, height = (max(1, round(side * scale)) for side in (across, down))
    frame = {
        "across": info.width / across,
        "left": left / across,
        "down": info.height / down,
        "top": top / down,
    }
    page = _PAGE.format(
        width=width,
        height=height,
        kind=kind,
        is_oval=str(placed.is_oval).lower(),
        **{name: f"{100 * part:.6f}" for name, part in frame.items()},
    )
    drawn = _redrawn(data, page)
    if kind == "jpg" and not (any(cuts) or placed.is_oval):
        bare = _bare_jpeg(data)
        # Typst writes only PNG, which is several times the size of a modest photograph's own file.
        if info.rotation <= 1 and info.channels <= 3 and scale >= 0.5 and len(bare) < len(drawn):
            return Picture(f"{stem}.jpg", bare, info.width, info.height, photo=True)
    return Picture(f"{stem}.png", drawn, width, height, photo=kind == "jpg")


def _cuts(placed: PlacedPicture, info: imagesize.ImageInfo) -> list[int]:
    """The whole pixels that are cropped off the upright picture's left, top, right and bottom."""
    crop = dict(zip("ltrb", placed.crop, strict=True))
    dots = [it if it > 1 else _DOTS_AN_INCH for it in (info.xdpi, info.ydpi)]
    units = dots if placed.in_inches else [info.width, info.height]
    sides = _TURNED.get(info.rotation, "ltrb")
    return [max(0, ceil(round(crop[side] * units[n % 2], 1))) for n, side in enumerate(sides)]


def _redrawn(data: bytes, source: str) -> bytes:
    with TemporaryDirectory(prefix="armsbook-", ignore_cleanup_errors=True) as scratch:
        Path(scratch, "picture").write_bytes(data)
        page = Path(scratch, "page.typ")
        page.write_text(source, encoding="utf-8")
        try:
            return typst.compile(page, font_paths=typst.Fonts(False, False), format="png", ppi=72)
        except typst.TypstError:
            raise _unreadable() from None


def _bare_jpeg(data: bytes) -> bytes:
    """Without its notes, or whatever follows its end, where phones put a second picture or a film."""
    kept, at = [data[:2]], 2
    while marker := _JPEG_MARKER.search(data, at):
        kept.append(data[at : marker.start()])
        if marker[0] == _JPEG_END:
            return b"".join([*kept, _JPEG_END])
        at = marker.end() + int.from_bytes(data[marker.end() : marker.end() + 2])
        if marker[0][1] not in _JPEG_NOTES:
            kept.append(data[marker.start() : at])
    raise _unreadable()


def _unreadable() -> Refusal:
    message = "It is damaged, or not a kind of picture that Armsbook reads."
    return refusal("bad-picture", message, "Save it as a PNG or JPEG, and use that.")
