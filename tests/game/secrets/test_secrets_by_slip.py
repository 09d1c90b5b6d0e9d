"""A renamed or copied sheet publishes nothing that was secret."""

import pytest

from armsbook import bundled
from support.secrets import build_at, faults
from support.workbooks import editing, write_workbook

ARMS = "| Name | DC |\n| Axe | 3 |\n| Bow | 4 |"


def build_of(tmp_path, sheets):
    return build_at(write_workbook(tmp_path / "arms.xlsx", {"Arms": ARMS} | sheets))


def players(build):
    return build.works[0].handouts.game


def public_names(build):
    return {row.label for table in players(build).all_tables.values() for row in table.rows}


@pytest.mark.parametrize(
    ("old", "new", "pointed_out"),
    [("Foes", "Monsters", "not-foes"), ("Encounters", "Fights", None), ("Rolls", None, None)],
)
def test_foes_stay_secret_when_they_can_no_longer_fight(old, new, pointed_out, tmp_path):
    (path := tmp_path / "starter.xlsx").write_bytes(bundled.STARTER.read_bytes())
    with editing(path) as book:
        if new:
            book[old].title = new
        else:
            del book[old]
    build = build_at(path)
    assert "Brannock" in public_names(build)
    assert not public_names(build) & {"Toll Robber", "Causeway ambush"}
    assert not pointed_out or (pointed_out, new, None) in faults(build)


def test_gm_and_a_further_word_works_wherever_something_is_named(tmp_path):
    sheets = {
        "Loot": "| Name | Cost | GMnotes |\n| Crown | 500 | paste |",
        "Rules": "| Heading | Text |\n| GM only: twist | A fake |\n| | Of tin |\n| Doors | Knock |",
        "Rolls": '| Roll | Step | Formula |\n| GM luck | Say | ROLL("d6") |\n| Luck | Say | ROLL("d4") |',
    }
    game = players(build_of(tmp_path, sheets))
    left = {cell.text for sheet in game.cells.sheets for row in sheet.rows.values() for cell in row.values()}
    assert not left & {"paste", "A fake", "Of tin"}
    assert "Knock" in left
    assert list(game.program.actions) == ["luck"]


OWN = {
    "Formulas": "| Table | Column | Formula |\n| Arms | Price | DC * Rate |\n| | GM cost | DC * [GM tax] |",
    "Settings": "| Setting | Value |\n| Rate | 10 |\n| GM tax | 7 |",
}


@pytest.mark.parametrize("names", [("Formulas (2)", "Settings (2)"), ("Formulae", "My settings")])
def test_a_sheet_copied_in_under_another_name_is_still_armsbooks_own(names, tmp_path):
    sheets = dict(zip(names, OWN.values(), strict=True)) | {"Settings": "| Name | Climate |\n| Fen | wet |"}
    build = build_of(tmp_path, sheets | {"House rules": "| Heading | Text |\n| Bogs | Slow |"})
    game = players(build)
    assert [table.title for table in game.tables.values()] == ["Arms", "Settings"]
    assert (faults(build), list(game.settings)) == ([], ["rate"])
    assert [row.values["price"] for row in game.tables["arms"].rows] == [30, 40]
    assert len(game.own_rules) == 1


def test_a_second_such_sheet_is_pointed_out_and_makes_no_cards(tmp_path):
    build = build_of(tmp_path, {f"{name} (2)": text for name, text in OWN.items()} | OWN)
    assert faults(build) == [("second-sheet", "Formulas (2)", None), ("second-sheet", "Settings (2)", None)]
    assert list(players(build).tables) == ["arms"]
