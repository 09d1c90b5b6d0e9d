"""A game as one PDF to read on a phone, which goes through any chat and needs no host."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from armsbook.handouts import icons
from armsbook.handouts.collect import RULE_CARDS
from armsbook.handouts.direction import direction_of
from armsbook.handouts.document import Block, Bullets, Card, Grid, Section
from armsbook.printing.press import Press, in_parts, press_for
from armsbook.printing.wording import Json, Wording, one_line
from armsbook.problems import Report

if TYPE_CHECKING:
    from pypdf import PdfWriter

# A page is as long as what is on it, so a longer list or table goes on to another.
_MOST_ROWS, _MOST_ENTRIES = 60, 15
# Typst cannot link to a page of another part, so it writes this and the page's number.
_LINK = "page:"


@dataclass(frozen=True)
class PhoneBook:
    # By the title under which the contents list them.
    chapters: dict[str, tuple[Section, ...]]
    cards: list[Card]
    credit: str
    colour: str


class _Chapter(NamedTuple):
    title: str
    colour: str
    # Each page, after its name in the contents, unless it goes on from the one before.
    pages: list[tuple[str, Json]]


def phone_pdf(book: PhoneBook, press: Press) -> bytes:
    """The contents come first. A chapter of several pages opens with a list of them."""
    if press.options.ink == "low":
        # A screen has no ink to spare.
        with press_for(press.title, replace(press.options, ink="colour"), Report(), press.each) as coloured:
            return phone_pdf(book, coloured)
    pages: list[Json] = [{}]
    contents = []
    for title, colour, own in _chapters(book, press):
        start, count = len(pages), sum(bool(name) for name, _ in own)
        lists = range(0, count if count > 1 else 0, _MOST_ROWS)
        named = [(name, start + len(lists) + at) for at, (name, _) in enumerate(own) if name]
        common = {"chapter": one_line(title), "start": start, "colour": colour}
        pages += [common | _list(title, named[at : at + _MOST_ROWS]) for at in lists]
        pages += [common | page | {"marks": [(2, one_line(name))] if name else []} for name, page in own]
        pages[start]["marks"] = [(1, one_line(title)), *pages[start].get("marks", ())]
        contents.append((title, start))
    drawn = icons.credit(icon for page in pages for icon in page.get("icons", ()))
    credit = "\n".join(filter(None, (book.credit, drawn)))
    pages[0] = _list(press.title, contents) | {"colour": book.colour, "credit": Wording().text(credit)}
    parts = in_parts(pages)
    made = press.each(lambda part: press.pdf("phone", (part, len(parts) == 1)), parts)
    return press.joined(made, lambda writer: _link(writer, pages))


def _link(writer: "PdfWriter", pages: list[Json]) -> None:
    """Gives a book that was made in parts its links and bookmarks."""
    from pypdf.generic import ArrayObject, NameObject

    for link in (it.get_object() for page in writer.pages for it in page.annotations or ()):
        target = writer.pages[int(link.pop("/A")["/URI"].removeprefix(_LINK))]
        link[NameObject("/Dest")] = ArrayObject(
            [target.indirect_reference, NameObject("/FitH"), target.mediabox[3]]
        )
    above: dict[int, Any] = {}
    for number, page in enumerate(pages):
        for level, name in page.get("marks", ()):
            over = above.get(level - 1)
            above[level] = writer.add_outline_item(title=name, page_number=number, parent=over, is_open=False)


def _list(title: str, entries: list[tuple[str, int]]) -> Json:
    text = Wording().text
    return {"title": text(one_line(title)), "entries": [(text(one_line(name)), at) for name, at in entries]}


def _chapters(book: PhoneBook, press: Press) -> Iterator[_Chapter]:
    for title, sections in book.chapters.items():
        if sections:
            yield _Chapter(
                title, book.colour, [page for it in sections for page in _section(it, book.colour, press)]
            )
    for title, cards in groupby(book.cards, _chapter_of):
        yield _Chapter(title, book.colour, [(_name(card), _card(card, press)) for card in cards])


def _section(section: Section, colour: str, press: Press) -> Iterator[tuple[str, Json]]:
    pages: list[list[Block]] = [[]]
    for block in section.blocks:
        first, *rest = list(_cut(block)) or [block]
        pages[-1].append(first)
        pages += [[piece] for piece in rest]
    for at, blocks in enumerate(pages):
        page = _page(section.title, blocks, set(), press)
        yield "" if at else section.title, page | {"colour": section.colour or colour}


def _cut(block: Block) -> Iterator[Block]:
    """Each piece of a grid opens with the name of the group that it starts in."""
    if isinstance(block, Bullets) and block.start is None:
        yield from (
            Bullets(block.items[at : at + _MOST_ENTRIES]) for at in range(0, len(block.items), _MOST_ENTRIES)
        )
    elif isinstance(block, Grid):
        for start in range(0, len(block.rows), _MOST_ROWS):
            end = start + _MOST_ROWS
            groups = {max(0, row - start): name for row, name in block.groups if row < end}
            strong = tuple(row - start for row in block.strong)
            yield replace(block, rows=block.rows[start:end], groups=tuple(groups.items()), strong=strong)


def _chapter_of(card: Card) -> str:
    return card.player or ("Rule cards" if card.table == RULE_CARDS else card.kind)


def _name(card: Card) -> str:
    """Told apart from its namesakes."""
    return card.item if card.item.startswith(card.title) else card.title


def _card(card: Card, press: Press) -> Json:
    page = _page(card.title, card.blocks, {card.icon} - {""}, press)
    page |= {"subtitle": Wording().text(one_line(card.subtitle)), "mark": card.mark, "colour": card.colour}
    page["picture"] = press.picture(card.picture)
    return page | ({"icon": card.icon} if card.icon else {})


def _page(title: str, blocks: Sequence[Block], drawn: set[str], press: Press) -> Json:
    """`drawn` are its icons, besides those in its text."""
    wording = Wording(direction_of(title) == "rtl", drawn)
    page = {"title": wording.text(one_line(title)), "blocks": wording.blocks(blocks)}
    return page | {"icons": press.icons(drawn), "rtl": wording.right_to_left}
