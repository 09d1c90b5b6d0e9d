"""A quick reference or a handout as a PDF."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from armsbook.handouts import icons
from armsbook.handouts.direction import direction_of
from armsbook.handouts.document import Bullets, Heading, Paragraph, Text, WebAddress, words_of
from armsbook.handouts.panels import REFERENCE, Chart, ChartRow, Panel, PanelBlock, QuickSheet
from armsbook.printing.press import Press, in_parts
from armsbook.printing.wording import Json, Wording
from armsbook.problems import Report
from armsbook.words import quoted

# A longer text is set as several paragraphs, as none is ever split between columns.
_MOST_LETTERS = 700
# A longer panel is cut up, so that it can be compiled in parts.
_MOST_LINES = 200
# In characters of JSON. Each part ends a page, so they are large and of like size.
_PART = 200_000


def sheet_pdf(sheet: QuickSheet, press: Press, report: Report) -> bytes:
    panels = [panel for side in sheet.sides for panel in side.panels]
    names = [words for it in panels for words in (it.title, *_names(it))]
    wording = Wording(2 * sum(direction_of(it) == "rtl" for it in names) > len(names))
    drawn = press.icons({it.icon for it in panels if it.icon and it.title})
    credit = " · ".join(filter(None, (sheet.credit, icons.credit(drawn))))
    document = {
        "title": wording.text(press.title),
        "rtl": wording.right_to_left,
        "colour": sheet.colour,
        "foot": [wording.text(it) for it in (sheet.footnote, credit)],
        "logo": press.picture(sheet.logo),
        "pages": sheet.pages,
        "before": 0,
    }
    runs: list[list[Json]] = [[]]
    for side in sheet.sides:
        steps = [_panel(it, wording)[0] for it in side.steps]
        pieces = [piece for it in side.panels for piece in _panel(it, wording)]
        if sheet.address and sheet.name == REFERENCE and side is sheet.sides[0]:
            (code,) = _panel(Panel("", ()), wording)
            pieces.append(code | {"blocks": wording.blocks([WebAddress(sheet.address)])})
        for number, part in enumerate(in_parts(pieces, _PART) or [[]]):
            runs += [[]] if number else []
            runs[-1].append(
                {"title": wording.text(side.title), "steps": steps * (not number), "panels": part}
            )
    parts = []
    for sides in runs:
        pdf, (pages,) = press.pdf_and_answers("panels", document | {"sides": sides, "whole": not runs[1:]})
        parts.append(pdf)
        document["before"] += pages
    pages = document["before"]
    if pages > sheet.pages > 0:
        message = f"{quoted(sheet.title)} takes {pages} sides, even in the smallest type."
        report.notice("long-handout", sheet.place, message, "Show fewer tables, columns or rows.")
    elif pages > 2 and sheet.name == REFERENCE and not sheet.pages:
        message = f"The quick reference of {press.title} takes {pages} sides."
        fix = "To choose what goes on it, name a handout Reference on a Handouts sheet."
        report.note("long-handout", sheet.place, message, fix)
    return press.joined(parts)


def _names(panel: Panel) -> Iterator[str]:
    for block in panel.blocks:
        if isinstance(block, Chart):
            yield from (row.cells[0].text for row in block.rows)
        elif isinstance(block, Bullets):
            yield from map(words_of, block.items)
        elif isinstance(block, Paragraph):
            yield words_of(block.text)


def _panel(panel: Panel, wording: Wording) -> list[Json]:
    """In pieces, if it is long."""
    head = {"title": wording.text(panel.title), "icon": panel.icon, "step": panel.step}
    head |= {"mark": panel.mark, "colour": panel.colour}
    pieces: list[list[Json]] = [[]]
    size, is_note = 0, False
    for block in panel.blocks:
        for made in _blocks(block, wording, is_note):
            if size >= _MOST_LINES and not is_note:
                pieces.append([])
                size = 0
            pieces[-1].append(made)
            size += len(made["rows"]) if "rows" in made else 4
        is_note = isinstance(block, Chart) or (is_note and isinstance(block, Paragraph))
    return [head | {"blocks": blocks, "continued": number > 0} for number, blocks in enumerate(pieces)]


def _blocks(block: PanelBlock, wording: Wording, is_note: bool) -> Iterator[Json]:
    match block:
        case Heading():
            yield {"is": "heading", "text": wording.text(block.text)}
        case Paragraph():
            for text in _cut(block.text):
                yield {"is": "note" if is_note else "paragraph", "text": wording.text(text)}
        case Bullets():
            are_entries = block.start is None and all(item and item[0].bold for item in block.items)
            for number, item in enumerate(block.items, block.start or 0):
                marker = "•" if block.start is None else f"{number}."
                for at, text in enumerate(_cut(item)):
                    made = {"is": "entry" if are_entries else "bullet", "text": wording.text(text)}
                    yield made | {"marker": "" if at else marker}
        case Chart():
            chart: Json = {"is": "chart", "header": [wording.text(it) for it in block.header]}
            chart |= {"strong": block.strong, "matrix": block.is_matrix}
            group: list[ChartRow] = []
            for start in range(0, len(block.rows), _MOST_LINES):
                rows = block.rows[start : start + _MOST_LINES]
                rows = rows if rows[0].kind == "group" else (*group[-1:], *rows)
                group = [row for row in rows if row.kind == "group"]
                yield chart | {"rows": [made for row in rows for made in _row(row, wording)]}


def _row(row: ChartRow, wording: Wording) -> Iterator[Json]:
    if row.kind == "detail":
        yield from ((row.kind, [wording.text(text)]) for text in _cut(row.cells[0].spans))
    else:
        # A name is set in bold anyway, and plain text is the quickest to set.
        name, *rest = row.cells
        first = name.spans if name.spans[1:] else name.text
        yield row.kind, [wording.text(it) for it in (first, *(it.spans or it.text for it in rest))]


def _cut(text: Text) -> Iterator[Text]:
    """At the ends of lines; and where it is too long, after a sentence if there is one."""
    if len(whole := words_of(text)) <= _MOST_LETTERS and whole.count("\n") < 4:
        yield text
        return
    most = _MOST_LETTERS
    parts = re.finditer(rf".{{1,{most}}}$|.{{1,{most}}}[.!?] |.{{1,{most}}} |.{{1,{most}}}", whole, re.M)
    styles = [span for span in text for _ in span.text]
    for part in parts:
        runs = groupby(range(*part.span()), styles.__getitem__)
        yield tuple(replace(span, text="".join(whole[at] for at in ats)) for span, ats in runs)
