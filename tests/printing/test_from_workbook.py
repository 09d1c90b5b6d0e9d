"""From a workbook's cells to the printed page, through the command line."""

import zipfile

import pytest
from click.testing import CliRunner

from armsbook.cli import app
from armsbook.game.load import load_games
from armsbook.printing.letters import check_letters
from armsbook.problems import Report
from support.pdfs import cards_in, pages_of, size_of
from support.workbooks import write_workbook

KIT = """
    | Name | Damage | Copies |
    | Axe  | 2d6    | 5      |
    | Bow  | 1d6    |        |
    | Club | 1d4    | 0      |
"""


@pytest.fixture
def book(tmp_path):
    return tmp_path / "kit.xlsx"


def run(*words):
    result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


def build(book, *flags):
    run("build", book, "--only", "cards", "--out", book.parent / "out", *flags)
    return book.parent / "out" / "print"


def names(pdf):
    return [slot.text.split()[0] for slot in cards_in(pdf)]


@pytest.mark.parametrize(
    ("flags", "printed"),
    [
        ([], ["Axe"] * 5 + ["Bow", "Mail"]),
        (["--no-copies"], ["Axe", "Bow", "Club", "Mail"]),
        (["--table", "armour"], ["Mail"]),
        (["--item", "bow", "--item", "Mail"], ["Bow", "Mail"]),
    ],
)
def test_copies_and_chosen_cards(book, flags, printed):
    write_workbook(book, Weapons=KIT, Armour="| Name | Soak |\n| Mail | 6 |")
    assert names(build(book, *flags) / "kit-cards.pdf") == printed


def test_the_print_sheet_sets_the_layout_and_a_flag_overrides_it(book):
    write_workbook(book, Weapons=KIT, Print="| Setting | Value |\n| Paper | letter |\n| Card size | Tarot |")
    pdf = build(book) / "kit-cards.pdf"
    assert (size_of(pages_of(pdf)[0]), cards_in(pdf)[0].width) == ((215.9, 279.4), 70)
    pdf = build(book, "--paper", "a4") / "kit-cards.pdf"
    assert (size_of(pages_of(pdf)[0]), cards_in(pdf)[0].width) == ((210, 297), 70)


def test_a_cell_is_printed_as_typed(book):
    write_workbook(
        book, Kit="| Name | Damage | Notes |\n| Hook & Меч | 1d6 | STR <10 \\| *slow* {{x}} #y $z |"
    )
    (slot,) = cards_in(build(book) / "kit-cards.pdf")
    assert slot.text.startswith("Hook & Меч")
    assert "STR <10 | *slow* {{x}} #y $z" in slot.text


def test_a_letter_that_no_font_has_is_a_problem_at_its_cell(book):
    write_workbook(book, Kit="| Name | Damage |\n| Épée | 1d6 |\n| 刀 | 2d6 |\n| 弓 | 1d8 |")
    report = Report()
    check_letters(*load_games([book], Report()), report)
    assert [(p.severity, p.code, p.place.cell, "fonts" in p.fix) for p in report.problems] == [
        ("error", "missing-glyph", "A3", True)
    ]


def test_an_emoji_that_no_font_has_is_printed_as_its_name(book):
    write_workbook(book, Kit="| Name | Cost |\n| Torch | 2 🔥 |")
    (slot,) = cards_in(build(book) / "kit-cards.pdf")
    assert "Cost 2 [fire]" in slot.text


def test_one_changed_damage_is_one_reprint_however_the_rows_are_sorted(book):
    write_workbook(book, Kit="| Name | Damage |\n| Axe | 2d6 |\n| Bow | 1d6 |\n| Club | 1d4 |")
    run("mark-printed", book)
    write_workbook(book, Kit="| Name | Damage |\n| Club | 1d4 |\n| Bow | 1d6 |\n| Axe | 2d6 |")
    assert not (build(book) / "kit-changed.pdf").exists()
    write_workbook(book, Kit="| Name | Damage |\n| Club | 1d4 |\n| Bow | 1d8 |\n| Axe | 2d6 |")
    (slot,) = cards_in(build(book) / "kit-changed.pdf")
    assert slot.text.startswith("Bow Damage 1d8")


def test_images_come_as_one_zip(book):
    write_workbook(book, Weapons=KIT)
    with zipfile.ZipFile(build(book, "--images") / "kit-images.zip") as archive:
        assert archive.namelist() == [
            "cards/weapons-axe.png",
            "cards/weapons-bow.png",
            "tabletop/deck-1-4x2-6-cards-faces.png",
            "tabletop/deck-1-4x2-6-cards-backs.png",
        ]
