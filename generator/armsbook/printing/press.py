"""Runs the templates in templates/print through Typst."""

import io
import json
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from itertools import chain, islice
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import local
from typing import Any, Literal, TypeVar

import typst

from armsbook.bundled import TEMPLATES
from armsbook.handouts import icons
from armsbook.handouts.document import Picture
from armsbook.handouts.marks import THEMES
from armsbook.printing.letters import with_symbols_named
from armsbook.printing.options import PrintOptions
from armsbook.printing.own_theme import THEME_FILE, broken_theme, refuse_packages
from armsbook.printing.wording import Json, one_line
from armsbook.problems import Place, Report, refusal

Item = TypeVar("Item")
# `map`, or that of a pool of threads: Typst lets go of Python while it works.
Each = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]

# Typst keeps what its last ten compiles laid out, so a long document is compiled in parts that each
# have about this many characters of JSON.
_PART = 50_000
# Joining parts is slow, so a document of no more than this many is compiled whole.
_WHOLE = 4
# A picture takes as much memory as this many.
_PICTURE = 6_000


class Cramped(Exception):
    """A card that was taken to fit, unmeasured, does not."""


class Press:
    """Typst sees one scratch folder: the user's theme, with our templates and their data under it."""

    def __init__(self, scratch: Path, title: str, options: PrintOptions, report: Report, each: Each) -> None:
        refuse_packages(options.own_theme)
        self.title, self.options, self.each = one_line(title), options, each
        self._supplied: set[str] = set()
        self._thread = local()
        self._scratch, self._root = scratch, scratch / "root"
        self._templates = self._root / ".armsbook"
        _write(self._root, {THEME_FILE: b"", **options.own_theme})
        _write(scratch / "fonts", options.fonts)
        shutil.copytree(TEMPLATES / "print", self._templates, copy_function=shutil.copyfile)
        self._fonts = typst.Fonts(False, font_paths=[TEMPLATES / "fonts", scratch / "fonts"])
        low = options.ink == "low"
        settings = {
            "title": self.title,
            "paper": options.page,
            "card": options.card,
            "sheet": options.sheet,
            "grid": options.grid(options.sheet),
            "backs": options.backs,
            "offset": (options.back_offset_x, options.back_offset_y),
            "bleed": options.bleed,
            "low": low,
            # Without its solid colour, nothing is left of bold.
            "theme": "classic" if low and options.theme == "bold" else options.theme,
            "colours": THEMES[options.theme],
            "fonts": self._own_families(report),
        }
        self.supply({"settings.json": self._json(settings)})

    def supply(self, files: Mapping[str, bytes]) -> None:
        """Put files where the templates can read them. A name always stands for the same content."""
        _write(self._templates, {name: data for name, data in files.items() if name not in self._supplied})
        self._supplied.update(files)

    def _json(self, data: Json) -> bytes:
        return with_symbols_named(json.dumps(data, ensure_ascii=False), self.options.fonts).encode()

    def icons(self, names: Set[str]) -> list[str]:
        self.supply({f"icons/{name}.svg": icons.svg(name).encode() for name in names})
        return sorted(names)

    def picture(self, picture: Picture | None) -> Json:
        """None in low ink, which has no filled areas."""
        if not picture or self.options.ink == "low":
            return None
        self.supply({f"pictures/{picture.name}": picture.data})
        return {"name": picture.name, "ratio": picture.width / picture.height, "photo": picture.photo}

    def ask(self, template: str, data: Json) -> list[Json]:
        return self.pdf_and_answers(template, data)[1]

    def pdf_and_answers(self, template: str, data: Json) -> tuple[bytes, list[Json]]:
        """The answers are the values that the template labels `answer`."""
        # The query reuses this layout. Alone, it would neither say where a fault is nor free memory.
        (made,) = self._compiled(job := self._job(template, data), "pdf")
        return made, json.loads(typst.Compiler(job, self._root, self._fonts).query("<answer>", field="value"))

    def pdf(self, template: str, data: Json) -> bytes:
        return self._compiled(self._job(template, data), "pdf")[0]

    def pngs(self, template: str, data: Json, ppi: float) -> list[bytes]:
        return self._compiled(self._job(template, data), "png", ppi)

    def joined(self, parts: Iterable[bytes], finish: Callable[[Any], None] = lambda writer: None) -> bytes:
        """Each part is taken in as it comes, while later ones are still being made."""
        first, *second = islice(rest := iter(parts), 2)
        if not second:
            return first
        from pypdf import PdfReader, PdfWriter  # Only a long document pays for this import.

        writer, output = PdfWriter(), io.BytesIO()
        for part in chain([first], second, rest):
            for page in PdfReader(io.BytesIO(part)).pages:
                writer.add_page(page)
        finish(writer)
        writer.add_metadata({"/Title": self.title})
        writer.write(output)
        return output.getvalue()

    def _job(self, template: str, data: Json) -> Any:
        """Files in memory. Typst reuses its earlier work only if they have the same names in every thread."""
        return {"main.typ": b'#include ".armsbook/main.typ"', ".job.json": self._json([template, data])}

    def _compiled(self, job: Any, kind: Literal["pdf", "png"], ppi: float | None = None) -> list[bytes]:
        # A compiler keeps the templates parsed, but serves one thread.
        if not hasattr(self._thread, "compiler"):
            self._thread.compiler = typst.Compiler(None, self._root, self._fonts)
        try:
            made = self._thread.compiler.compile(job, format=kind, ppi=ppi, pdf_tags=False)
            return [made] if isinstance(made, bytes) else list(made)
        except typst.TypstError as error:
            if error.message == "assertion failed: cramped":
                raise Cramped from error
            if self.options.own_theme:
                raise broken_theme(
                    error.message.replace(str(self._root), ""), error.diagnostic, self.options.own_theme
                ) from error
            fix = "If you have a fonts folder, take out the font that you added last."
            message = f"The pages could not be made: {error.message}"
            raise refusal("cannot-print", message, fix) from error

    def _own_families(self, report: Report) -> list[str]:
        loaded = [(Path(font.path), font.family) for font in self._fonts.fonts() if font.path]
        families: list[str] = []
        for name in self.options.fonts:
            found = [family for path, family in loaded if path == self._scratch / "fonts" / name]
            families += found
            if not found:
                place, message = Place(Path(name).name), "This file cannot be read as a font."
                fix = "Replace it with a .ttf or .otf font, or take it out of the fonts folder."
                report.warning("unreadable-font", place, message, fix)
        return list(dict.fromkeys(families))


@contextmanager
def press_for(title: str, options: PrintOptions, report: Report, each: Each = map) -> Iterator[Press]:
    with TemporaryDirectory(prefix="armsbook-", ignore_cleanup_errors=True) as scratch:
        yield Press(Path(scratch).resolve(), title, options, report, each)


def in_parts(items: Iterable[Item], most: int = 0) -> list[list[Item]]:
    """As many at a time as one compile should take, in parts of like size."""
    texts = ((item, json.dumps(item)) for item in items)
    sized = [(item, len(text) + _PICTURE * text.count('"picture": {')) for item, text in texts]
    whole, done, parts = sum(size for _, size in sized), 0, dict[int, list[Item]]()
    count = ceil(whole / most) if most else 1 if whole <= _WHOLE * _PART else ceil(whole / _PART)
    for item, size in sized:
        parts.setdefault(done * count // whole, []).append(item)
        done += size
    return list(parts.values())


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
