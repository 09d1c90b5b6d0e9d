"""The built-in themes, a user's theme.typ, and the icons and pictures that they frame."""

import io
from typing import get_args

import pytest
from PIL import Image

from armsbook.bundled import SITE
from armsbook.folder import MemoryFolder
from armsbook.handouts.document import Picture, Stats
from armsbook.handouts.marks import THEMES
from armsbook.printing.own_theme import theme_files
from armsbook.problems import Refusal
from armsbook.rulebook.print_sheet import PRINT_SETTINGS
from armsbook.rulebook.schema import Mark
from support.decks import card, deck, entries, numbered, paragraph
from support.pdfs import MM, all_text, card_faults, cards_in, colour_of, pages_of

AXE = card("Axe", Stats(entries({"Damage": "2d6", "OCV": "+1"})), paragraph("Sharp."), icon="battle-axe")


def picture(width, height):
    Image.new("RGB", (width, height), "teal").save(file := io.BytesIO(), "PNG")
    return Picture(f"{width}x{height}.png", file.getvalue(), width, height)


def own(theme, **others):
    files = {"theme.typ": theme, **others}
    return theme_files(MemoryFolder({name: text.encode() for name, text in files.items()}))


def colours_in(pdf):
    (page,) = pages_of(pdf)
    return {"#" + bytes(round(part * 255) for part in colour_of(letter)).hex() for letter in page.chars}


def test_every_theme_has_a_colour_for_each_mark_that_reads_on_white():
    assert list(THEMES) == PRINT_SETTINGS["theme"].choices
    for colours in THEMES.values():
        assert set(colours) == set(get_args(Mark))
        for colour in colours.values():
            red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in bytes.fromhex(colour[1:]))
            assert 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05) >= 4.5


def test_themes_differ_in_look_and_not_in_words():
    decks = [deck(AXE, theme=theme, backs="fold") for theme in THEMES]
    assert len(set(decks)) == len(THEMES)
    for (slot,) in map(cards_in, decks):
        assert (slot.text, card_faults(slot)) == (
            "Axe Damage 2d6 OCV +1 Sharp. Kit · Skirmish Axe Skirmish",
            [],
        )


def test_a_cards_own_colour_overrules_the_themes():
    assert THEMES["classic"]["blade"] in colours_in(deck(AXE))
    assert "#123456" in colours_in(deck(card("A", colour="#123456")))


def test_a_card_draws_its_own_icon_and_the_sheet_credits_the_artist():
    def outlines(icon):
        return [len(curve["pts"]) for curve in pages_of(deck(card("A", icon=icon)))[0].curves]

    assert outlines("battle-axe") != outlines("crossbow")
    assert "Icons by Lorc, from game-icons.net (CC BY 3.0)." in all_text(deck(AXE))


@pytest.mark.parametrize("words", [1, 60, 300])
@pytest.mark.parametrize("shape", [(300, 200), (20, 400), (400, 20)])
def test_a_picture_keeps_its_shape_and_is_shown_however_full_the_card_is(shape, words):
    pdf = deck(card("A", paragraph(" ".join(numbered(words))), picture=picture(*shape)))
    (image,) = pages_of(pdf)[0].images
    assert image["width"] / image["height"] == pytest.approx(shape[0] / shape[1], rel=0.01)
    assert max(image["width"], image["height"]) > 20 * MM
    assert [fault for slot in cards_in(pdf) for fault in card_faults(slot)] == []


def test_a_users_theme_changes_what_it_names_and_reads_its_own_folder():
    theme = """// Ours. To include more, import them.
        #import "parts/inks.typ": colours
        #let frame(card, ink) = place(dx: 20mm, dy: 70mm, text(8pt, read("motto.txt")))
    """
    others = {"parts/inks.typ": '#let colours = (blade: "#004080")', "motto.txt": "Onward", "diary.txt": "No"}
    files = own(theme, **others)
    assert list(files) == ["theme.typ", "parts/inks.typ", "motto.txt"]
    pdf = deck(AXE, own_theme=files)
    assert "#004080" in colours_in(pdf)
    assert cards_in(pdf)[0].text == "Onward Axe Damage 2d6 OCV +1 Sharp. Kit · Skirmish"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("#let head(ink) = (", "unclosed delimiter"),
        ("#let frame(card, ink) = card.nothing", "nothing"),
        ('#read("absent.txt")', "absent.txt"),
        ('#read("../outside.txt")', "root"),
        ('#import "@local/ours:0.1.0": *', "only its own folder"),
        ('#import "@" + "local/ours:0.1.0": *', "only its own folder"),
        ('#eval("1")', "only its own folder"),
    ],
)
def test_a_broken_theme_is_refused_at_its_line(line, said):
    with pytest.raises(Refusal) as refused:
        deck(AXE, own_theme=own("// Ours.\n" + line))
    ((_, code, place, message, *_),) = refused.value.problems
    assert (code, str(place)) == ("broken-theme", "theme.typ (line 2)")
    assert said in message
    assert "armsbook-" not in message


def test_the_manuals_theme_works():
    manual = (SITE / "manual" / "theme-file.md").read_text(encoding="utf-8")
    theme = manual.split("```typst")[1].split("```")[0]
    assert "#004080" in colours_in(deck(AXE, own_theme=own(theme)))


def test_a_theme_that_gives_the_wrong_kind_of_thing_is_blamed():
    with pytest.raises(Refusal) as refused:
        deck(AXE, own_theme=own("#let title-font = 3"))
    assert [(p.code, p.place.file) for p in refused.value.problems] == [("broken-theme", "theme.typ")]
