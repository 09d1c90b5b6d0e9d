"""The files that a game gives to print."""

import io
import zipfile
from collections.abc import Callable

from armsbook.handouts.collect import Handouts
from armsbook.printing.deck import copies_of, deck_pdf
from armsbook.printing.images import card_images
from armsbook.printing.letters import font_folders
from armsbook.printing.options import PrintOptions
from armsbook.printing.reference import reference_pdf
from armsbook.printing.selection import Selection
from armsbook.problems import Report

REFERENCE = "-reference.pdf"


def print_files(
    handouts: Handouts, with_reference: bool, report: Report, doing: Callable[[str], None]
) -> dict[str, bytes]:
    """By file name. A deck with no card to print has no file."""
    game = handouts.game
    options = PrintOptions.of({key: it.value for key, it in game.printing.items()}, font_folders(game))
    selection = Selection(game)
    decks = {
        "cards": selection.of(handouts.cards),
        "party": selection.of(handouts.party),
        "changed": selection.of(handouts.changes.reprint) if handouts.changes else [],
    }
    files = {}
    for name, cards in decks.items():

        def progress(done: int, pages: int, name: str = name) -> None:
            doing(f"{game.title}: {name} PDF, page {done} of {pages}")

        if any(copies_of(card, options) for card in cards):
            doing(f"{game.title}: laying out {len(cards):,} cards")
            summary = handouts.summary if name == "party" else ()
            files[f"{game.id}-{name}.pdf"] = deck_pdf(cards, game.title, options, report, summary, progress)
    if with_reference:
        doing(f"{game.title}: quick reference")
        files[game.id + REFERENCE] = reference_pdf(handouts.reference(), options, report)
    if game.printing["images"].value:
        doing(f"{game.title}: card pictures")
        pictures = card_images(decks["cards"] + decks["party"], game.title, options, report)
        files[f"{game.id}-images.zip"] = _zipped(pictures)
    return files


def _zipped(files: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            # ZipInfo's own date is fixed, so the same pictures give the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()
