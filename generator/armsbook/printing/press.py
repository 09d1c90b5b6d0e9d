"""Pages through Typst, to a PDF or to pictures."""

import io
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import typst

from armsbook.bundled import TEMPLATES
from armsbook.printing.glyphs import FONTS, font_files
from armsbook.printing.measure import lines_of_words
from armsbook.printing.shapes import LEADING, Drawing, Figure, Page, Pen, Shape
from armsbook.problems import Place, Report, refusal

# Typst's memory grows with the document, so a long one is compiled in parts of about this many shapes.
_PART = 30_000


class Press:
    def __init__(self, title: str, folders: tuple[Path, ...], report: Report) -> None:
        self.title = " ".join(word for line in lines_of_words(title) for word in line)
        folders = tuple(folder for folder in folders if folder.is_dir())
        self.fonts = typst.Fonts(include_system_fonts=False, font_paths=[FONTS, *folders])
        self.families = ["Source Sans 3", *_own_families(self.fonts, folders, report), "DejaVu Sans Mono"]

    def pdf(self, pages: Sequence[Page], progress: Callable[[int, int], None] | None = None) -> bytes:
        """`progress` is told how many pages are done, and how many there are."""
        parts: list[bytes] = []
        done = 0
        for part in _parts(pages):
            if parts:
                self._forget()
            parts.append(self._compile(part, format="pdf", pdf_tags=False))
            done += len(part)
            if progress:
                progress(done, len(pages))
        return parts[0] if len(parts) == 1 else _joined(parts, self.title)

    def pictures(self, pages: Sequence[Page], ppi: float) -> list[bytes]:
        pictures: list[bytes] = []
        for part in _parts(pages):
            if pictures:
                self._forget()
            made = self._compile(part, format="png", ppi=ppi)
            pictures += made if isinstance(made, list) else [made]
        return pictures

    def _forget(self) -> None:
        """Free the last part's layout. Typst drops what ten compiles in a row have not used."""
        for _ in range(11):
            typst.compile(b"", font_paths=self.fonts, format="svg")

    def _compile(self, pages: Sequence[Page], **how: Any) -> Any:
        data = {"title": self.title, "fonts": self.families, "leading": LEADING, **self._tabled(pages)}
        try:
            return typst.compile(
                TEMPLATES / "print" / "pages.typ",
                root=TEMPLATES,
                font_paths=self.fonts,
                sys_inputs={"data": json.dumps(data, ensure_ascii=False, check_circular=False)},
                **how,
            )
        except typst.TypstError as error:
            fix = "If you have a fonts folder, take out the font that you added last."
            raise refusal("cannot-print", f"The pages could not be made: {error.message}", fix) from error

    def _tabled(self, pages: Sequence[Page]) -> dict[str, Any]:
        """Pages as pages.typ reads them. Whatever repeats is listed once, and cited by index."""
        pens: dict[Pen, int] = {}
        figures: dict[Figure, int] = {}
        layers: dict[tuple[Shape, ...], int] = {}
        drawings: dict[Drawing, int] = {}
        laid = [
            (width, height, [(x, y, turn, drawings.setdefault(d, len(drawings))) for x, y, turn, d in placed])
            for width, height, placed in pages
        ]
        drawn = [
            (
                layers.setdefault(tuple(drawing.shapes), len(layers)),
                [(x, y, pens.setdefault(pen, len(pens)), text) for x, y, pen, text in drawing.words],
            )
            for drawing in drawings
        ]
        shapes = [[(x, y, figures.setdefault(f, len(figures))) for x, y, f in layer] for layer in layers]
        return {
            "layers": shapes,
            "pens": [self._pen(pen) for pen in pens],
            "figures": [(type(figure).__name__.lower(), *figure) for figure in figures],
            "drawings": drawn,
            "pages": laid,
        }

    def _pen(self, pen: Pen) -> tuple[list[str] | None, str, str, float, str]:
        fonts = ["Alegreya", *self.families] if pen.style == "title" else None
        weight = "regular" if pen.style in ("regular", "italic") else "bold"
        return fonts, weight, "italic" if "italic" in pen.style else "normal", pen.size, pen.colour


def _own_families(fonts: typst.Fonts, folders: tuple[Path, ...], report: Report) -> list[str]:
    loaded = [(Path(font.path), font.family) for font in fonts.fonts() if font.path] if folders else []
    families: list[str] = []
    for file in font_files(folders):
        found = [family for path, family in loaded if path == file]
        families += found
        if not found and not any(
            p.code == "unreadable-font" and p.place.file == file.name for p in report.problems
        ):
            fix = "Replace it with a .ttf or .otf font, or take it out of the fonts folder."
            report.warning("unreadable-font", Place(file.name), "This file cannot be read as a font.", fix)
    return list(dict.fromkeys(families))


def _parts(pages: Iterable[Page]) -> Iterator[list[Page]]:
    part: list[Page] = []
    weight = 0
    for page in pages:
        if weight >= _PART:
            yield part
            part, weight = [], 0
        part.append(page)
        for *_, drawing in page.placed:
            weight += len(drawing.shapes) + sum([1 + len(text) // 100 for *_, text in drawing.words])
    if part:
        yield part


def _joined(parts: list[bytes], title: str) -> bytes:
    from pypdf import PdfReader, PdfWriter  # Only a long document pays for this import.

    writer = PdfWriter()
    for part in parts:
        for page in PdfReader(io.BytesIO(part)).pages:
            writer.add_page(page)
    writer.add_metadata({"/Title": title})
    output = io.BytesIO()
    writer.write(output)
    return output.getvalue()
