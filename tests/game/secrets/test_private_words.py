"""A label with a private word keeps back what it stands over, and no more than that."""

import re

import pytest

from armsbook.reading.secret_marks import read_marks
from armsbook.workbook.cells import text_cell
from support.copies import ARMS, LOOK, Copies
from support.games import BUNDLED, bundled_game
from support.workbooks import write_workbook

PRIVATE = (
    "GM notes; gm_notes; G.M. notes; GMNotes; GM; DM notes; Notes (GM); Hidden; Private; Spoiler; DM only; "
    "Secret notes; Notes (secret); Secret curse; Hidden property; Keeper notes; Referee notes; For the GM; "
    "Not for players; Notes (DM eyes only); Do not share; Don't show; Game Master's remarks; SL Notizen; "
    "Spielleiterinfo; Geheimnisse und mehr; Notes du MJ; Effet caché; Notas del DJ; Efecto oculto; "
    "Notas do mestre; Note segrete; Non mostrare"
)
ORDINARY = (
    "Secretary; Gmail; Sector; Privateer; Admin; Master smith; Notes for players; Hide; Known; Meisterwerk"
)


@pytest.mark.parametrize("label", PRIVATE.split("; "))
def test_a_private_word_keeps_back_a_column_a_sheet_a_title_and_a_heading(label, copies):
    made = copies(
        {label[:31]: "| Name | DC |\n| Qsheet | 1 |"},
        Arms=f"| Name | DC | {label} |\n| Axe | 3 | Qcolumn of doom |\n| Bow | 4 | |",
        Gear=f"| **{label}** |\n\n| Name | DC |\n| Qtitle | 1 |",
        Kit="| Name | DC |\n| **Tools** |\n| Saw | 1 |\n"
        f"| **{label}** |\n| Qheading | 2 |\n| **Food** |\n| Egg | 3 |",
        Rules=f"| Heading | Text |\n| {label} | Qrule |\n| | Qmore |\n| Doors | Knock |",
    )
    assert (made.rows("arms"), made.rows("kit")) == (["Axe 3", "Bow 4"], ["Saw 1 Tools", "Egg 3 Food"])
    assert (re.findall(r"Q\w+", made.words), made.faults, len(made.told)) == ([], [], 1)
    assert [rule.heading for rule in made.game.own_rules] == ["Doors"]


@pytest.mark.parametrize("label", ORDINARY.split("; "))
def test_a_word_that_only_sounds_private_keeps_nothing_back(label, copies):
    made = copies({label: ARMS}, Arms=f"| Name | DC | {label} |\n| Axe | 3 | tough |\n| Bow | 4 | |")
    assert (made.secrets.any, made.told) == (False, [])


@pytest.mark.parametrize(
    ("header", "axe", "bow"),
    [
        *(
            (it, "no", "yes")
            for it in ("Hidden", "Secert", "Secret item?", "DM only", "Hide", "Secret curse")
        ),
        ("Geheim", "nein", "ja"),
        ("Private", "", "x"),
        ("Hidden", "no", "until the fair"),
        *((it, "yes", "no") for it in ("Visible to players", "Revealed", "Public?", "Known to the party")),
        ("Visible to players", "yes", ""),
        ("Visible to players", "", "no"),
        ("Visibility", "public", "hidden"),
        ("Status", "", "GM only"),
        ("Group", "", "Secret relics"),
    ],
)
def test_a_column_of_marks_keeps_back_rows(header, axe, bow, copies):
    made = copies(Arms=f"| Name | DC | {header} |\n| Axe | 3 | {axe} |\n| Bow | 4 | {bow} |")
    assert made.rows("arms") == ["Axe 3"]


@pytest.mark.parametrize(
    ("header", "value", "is_public"),
    [
        *(("DM", "'+1", True), ("GM", "15", True), ("Range DM", "-2", True), ("Preis (GM)", "15", True)),
        *(("GM price", "15", False), ("Price (GM)", "15", False), ("DM", "cursed", False)),
    ],
)
def test_initials_over_figures_are_a_modifier_or_a_coin(header, value, is_public, copies):
    made = copies(Arms=f"| Name | DC | {header} |\n| Axe | 3 | {value} |\n| Secret Dagger | 4 | {value} |")
    assert [row.label for row in made.game.tables["arms"].rows] == ["Axe", "Secret Dagger"]
    assert (len(made.game.tables["arms"].keys) == 3) == is_public


def test_a_no_under_another_question_publishes_no_foe(copies):
    made = copies(Arms=ARMS, Monsters="| Name | HP | Secret lair |\n| Orc | 3 | no |\n| Elf | 4 | yes |")
    assert made.rows("monsters") == []


@pytest.mark.parametrize("header", ["Spoiler", "Hidden", "Private", "GM"])
def test_a_word_or_two_takes_its_row_only_under_secret_itself(header, copies):
    made = copies(Arms=f"| Name | DC | {header} |\n| Axe | 3 | cursed |\n| Bow | 4 | elven make |")
    assert made.rows("arms") == ["Axe 3", "Bow 4"]


def test_no_column_that_a_bundled_game_declares_is_private():
    tables = (table for name in BUNDLED for table in bundled_game(name).all_tables.values())
    labels = {
        it.label for table in tables for it in (*table.columns.values(), *table.declared.derived.values())
    }
    figures = {2: text_cell("1"), 3: text_cell("0")}
    assert [it for it in labels if read_marks([it], figures) is not None] == ["Secret"]


@pytest.mark.parametrize("name", ["Monsters", "Bestiary", "NPCs", "Foes", "Forest enemies", "Gegner", "PNJ"])
def test_foes_are_private_unless_they_are_all_that_there_is(name, copies):
    foes = "| Name | HP | Secret |\n| Lich | 135 | |\n| Rat | 1 | no |"
    assert [row.label for row in copies({name: foes}, Arms=ARMS).secrets.rows] == ["Lich"]
    assert not copies({name: foes}).secrets.any


def test_a_file_or_a_folder_with_a_private_name_leaves_nothing(tmp_path):
    (private := tmp_path / "GM loot.csv").write_text("Name,DC\nAxe,3\n")
    assert (Copies(private).game, "none of it" in Copies(private).told[0].message) == (None, True)
    path = write_workbook(tmp_path / "loot.xlsx", Arms=ARMS, Rules="| Heading | Text |\n| Doors | Knock |")
    assert (Copies(path, ["Spoilers"]).game, Copies(path, ["tables"]).secrets.any) == (None, False)
    path = write_workbook(tmp_path / "GM screen.xlsx", Arms=ARMS, Look=LOOK + "| | Public | yes |")
    assert not Copies(path).secrets.any


@pytest.mark.parametrize(("first", "second"), [("yes", ""), ("", "yes")])
def test_an_item_of_two_rows_is_secret_by_either(first, second, copies):
    made = copies(
        Arms=f"| Name | DC | Notes | Secret |\n| Qoar | 9 | Qold | {first} |\n"
        f"| | | Qwet | {second} |\n| Axe | 3 | Big | |"
    )
    assert (made.rows("arms"), re.findall(r"Q\w+", made.words)) == (["Axe 3 Big"], [])


@pytest.mark.parametrize(
    ("ask", "formula", "is_public"),
    [
        ("", 'VLOOKUP(ROLL("d6"), Loot, 2)', False),
        ("", "VLOOKUP(1, Loot, 2, FALSE)", True),
        ("", 'VLOOKUP("Orc", Monsters, 2, FALSE)', False),
        ("Monsters", "", False),
    ],
)
def test_a_roll_that_needs_secret_rows_is_kept_back_with_them(ask, formula, is_public, copies):
    made = copies(
        Loot="| From | Name | Secret |\n| 1 | Rope | |\n| 6 | Crown | yes |",
        Monsters="| Name | HP |\n| Orc | 3 |",
        Rolls=f"| Roll | Step | Ask | Formula |\n| Find | It | {ask} | {formula} |\n| | Luck | | 1 |",
    )
    assert (list(made.game.program.actions), made.faults) == (["find"] * is_public, [])
