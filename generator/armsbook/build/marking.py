"""Marks the game master's copy as such, on its pages, its PDFs and its cards."""

import io
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from armsbook.handouts.document import Card

MARK = "Game master's copy: not for the players"
CARD_MARK = "GM ONLY"

_BODY = re.compile(rb"<body\b[^>]*>")
_STYLE = (
    "flex:none;margin:0;padding:5px 4px;background:#6b1d78;color:#fff;text-align:center;"
    "font:700 min(14px,3.7vw)/1.4 system-ui,sans-serif;print-color-adjust:exact"
)
_BANNER = f'<aside class="gm-copy" aria-label="Whose copy" style="{_STYLE}">{MARK}</aside>'.encode()
# In points: how far under the top of the paper the words stand, and their size.
_DOWN, _SIZE = 17, 7


def marked_cards(cards: Sequence[Card], for_players: Sequence[Card]) -> list[Card]:
    """The mark on a sheet is cut off, so a card that players do not get just as it is has its own."""
    public = {card.stamp for card in for_players}
    return [
        card
        if card.stamp in public
        else replace(card, subtitle=f"{CARD_MARK} · {card.subtitle}".rstrip(" ·"))
        for card in cards
    ]


def marked(name: str, data: bytes) -> bytes:
    if name.endswith(".html"):
        return _BODY.sub(lambda body: body[0] + _BANNER, data, count=1)
    return _stamped(data) if name.endswith(".pdf") else data


def _stamped(pdf: bytes) -> bytes:
    """Afterwards, so that a PDF that is the same in both copies is laid out only once."""
    from pypdf import PdfWriter
    from pypdf.generic import ContentStream, DictionaryObject, NameObject

    def entries(**named: str | DictionaryObject) -> DictionaryObject:
        values = (NameObject(f"/{it}") if isinstance(it, str) else it for it in named.values())
        return DictionaryObject(zip((NameObject(f"/{key}") for key in named), values, strict=True))

    font = entries(Type="Font", Subtype="Type1", BaseFont="Helvetica-Bold", Encoding="WinAnsiEncoding")
    writer, output = PdfWriter(clone_from=io.BytesIO(pdf)), io.BytesIO()
    for page in writer.pages:
        place = f"{page.mediabox.width / 2 - 9.8 * _SIZE:.1f} {page.mediabox.height - _DOWN:.1f}"
        words = f"\nQ 0.42 0.11 0.47 rg BT /GM {_SIZE} Tf {place} Td ({MARK}) Tj ET".encode()
        # Not merge_page, which parses all that is drawn.
        drawn, stamped = page.get_contents(), ContentStream(None, None)
        stamped.set_data(b"q\n" + (b"" if drawn is None else drawn.get_data()) + words)
        page.replace_contents(stamped)
        resources: Any = page["/Resources"]
        resources.setdefault(NameObject("/Font"), entries()).get_object().update(entries(GM=font))
        page.compress_content_streams()
    writer.write(output)
    return output.getvalue()
