"""Public overrules what looks private, and taking it away makes a new secret."""

import re

import pytest

from armsbook.game.secrets.marks import marks_in
from support.copies import ARMS, LOOK, Copies
from support.games import bundled_game, copy_of
from support.workbooks import append_row


def test_publishing_a_private_table_leaves_the_secrets_inside_it(copies):
    foes = "| Name | HP | DM notes | Secret |\n| Orc | 3 | Qweak | |\n| Qlich | 99 | | yes |"
    assert copies(Arms=ARMS, Monsters=foes, Look=LOOK + "| Monsters | Public | yes |").rows("monsters") == [
        "Orc 3"
    ]


def test_the_foes_of_a_bundled_game_can_be_published_one_by_one(tmp_path):
    foe = bundled_game("hero").all_tables["foes"].rows[0].label
    append_row(
        path := copy_of("hero", tmp_path), "Look", {"Table": "Foes", "Setting": "Public", "Value": foe}
    )
    assert [row.label for row in Copies(path).game.all_tables["foes"].rows] == [foe]


@pytest.mark.parametrize(
    "sheets",
    [
        {"Arms": "| Name | DC | DM notes |\n| Axe | 3 | Old and bent |"},
        {"Arms": ARMS, "Bestiary": "| Name | HP |\n| Orc | 3 |"},
        {
            "Arms": ARMS + "\n| **Hidden weapons** |\n| Dirk | 1 |",
            "Look": "| Setting | Value | Table |\n| Title | Fen | |",
        },
        {"Arms": "| Name | DC | Secret |\n| Axe | 3 | |\n| Bow | 4 | yes |"},
    ],
)
def test_doing_as_the_message_says_publishes_it(sheets, copies):
    fix = copies(sheets).told[0].fix

    def edit(book):
        for cell in re.findall(r"type no in Arms › (\w+)", fix):
            book["Arms"][cell] = "no"
        for text, cell in re.findall(r'"([^"]+)" in ([A-C]\d)', fix):
            book["Look"][cell] = text

    assert not copies({"Look": LOOK} | sheets, edit=edit).secrets.any


@pytest.mark.parametrize(
    "change",
    [
        lambda book: setattr(book["Arms"].row_dimensions[2], "hidden", True),
        lambda book: setattr(book["Arms"], "title", "DM's stash"),
        lambda book: book["Arms"].cell(1, 2, "Hidden DC"),
        lambda book: book["Arms"].cell(3, 3, "no"),
        lambda book: book["Look"].delete_rows(2),
    ],
)
def test_a_new_secret_is_seen_without_reading_the_game(change, copies):
    sheets = {
        "Arms": "| Name | DC | Revealed |\n| Axe | 3 | yes |\n| Bow | 4 | yes |",
        "Monsters": "| Name | HP |\n| Orc | 3 |",
        "Look": LOOK + "| Monsters | Public | yes |",
    }
    before = marks_in(copies(sheets).whole.cells)
    assert (
        marks_in(copies(sheets, edit=lambda book: book["Arms"].append(["Oar", 1, "yes"])).whole.cells)
        <= before
    )
    assert not marks_in(copies(sheets, edit=change).whole.cells) <= before
