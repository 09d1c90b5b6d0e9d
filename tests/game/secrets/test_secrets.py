import pytest
from openpyxl.worksheet.table import Table

from support.editing import exported, skirmish
from support.games import copy_of, write_game
from support.secrets import build_at, faults
from support.workbooks import edit_row, editing, set_cells, write_workbook

ARMS = (
    "| Name | DC | GM cost | Secret |\n| Axe | 3 | 10 | |\n| Vorpal | 9 | 99 | yes |\n| Club | 2 | 1 | no |"
)


def build_of(tmp_path, sheets=None, **named):
    return build_at(write_workbook(tmp_path / "arms.xlsx", sheets, **named))


def for_players(build):
    """Each table's rows, as the text of their filled cells."""
    tables = build.works[0].handouts.game.all_tables.items()
    return {
        key: [" ".join(filter(None, (it.text(row, key) for key in it.keys))) for row in it.rows] + it.notes
        for key, it in tables
    }


@pytest.mark.parametrize(
    ("mark", "is_secret"),
    [
        *((mark, True) for mark in ("yes", " YES ", "y", "x", "1", "TRUE", "✓", "oui", "Secret")),
        *((mark, True) for mark in ("maybe", "?", "sí", "да", "kyllä", "2", "✗", "not until they find it")),
        *((mark, False) for mark in ("", "no", "N", "0", "FALSE", "-", "nein", "não")),
    ],
)
def test_a_row_is_public_only_if_its_secret_cell_is_blank_or_plainly_no(mark, is_secret, tmp_path):
    build = build_of(tmp_path, Arms=f"| Name | DC | Secret |\n| Axe | 3 | |\n| Bow | 4 | {mark} |")
    assert for_players(build) == {"arms": ["Axe 3"] + ["Bow 4"] * (not is_secret)}
    assert (faults(build), build.has_gm_copy) == ([], is_secret)


def test_an_older_workbook_with_sentences_under_secret_keeps_its_rows_and_is_told(tmp_path):
    build = build_of(tmp_path, Arms="| Name | DC | Secret |\n| Axe | 3 | It was stolen once |\n| Bow | 4 | |")
    assert (for_players(build), faults(build)) == (
        {"arms": ["Axe 3", "Bow 4"]},
        [],
    )
    assert [it.code for it in build.problems if it.everywhere] == ["kept-back"]
    assert "It was stolen once" in str(exported(tmp_path / "arms.xlsx"))


def test_taking_secrets_out_turns_no_item_into_a_heading_and_no_heading_into_an_item(tmp_path):
    arms = """
        | Name       | GM notes      | DC | Secret |
        | **Blades** |
        | AXE        | a fake        |    |        |
        | Dirk       |               | 1  |        |
        |            | LONE REMARK   |
        | Mace       |               | 2  |        |
        | **Relics** |
        | Vorpal     |               | 9  | yes    |
        |            |               | 8  |        |
        | It was last seen in the tomb of the old king. |
    """
    public = ["AXE Blades", "Dirk 1 Blades", "Mace 2 Blades"]
    assert for_players(build_of(tmp_path, Arms=arms)) == {"arms": public}


def test_a_secret_row_takes_nothing_from_the_table_beside_it(tmp_path):
    both = """
        | Weapon | DC | Secret | | Armour | DEF |
        | Vorpal | 9  | yes    | | Mail   | 5   |
        | Axe    | 3  |        | | Hide   | 1   |
    """
    assert for_players(build_of(tmp_path, Kit=both)) == {"weapon": ["Axe 3"], "armour": ["Mail 5", "Hide 1"]}


@pytest.mark.parametrize(
    "sheets",
    [{"GM plots": "| Name | DC |\n| Coup | 3 |"}, {"Plots": "| Secret | DC |\n| Coup | 3 |\n| Heist | 2 |"}],
)
def test_a_table_is_wholly_secret_by_its_sheet_or_its_names(sheets, tmp_path):
    assert for_players(build_of(tmp_path, sheets, Arms=ARMS)) == {"arms": ["Axe 3", "Club 2"]}


@pytest.mark.parametrize(
    "arms",
    [
        "| Secret | Thing | DC |\n| no | Axe | 3 |\n| yes | Vorpal | 9 |",
        "| GM notes | Thing | DC |\n| Vorpal | Axe | 3 |",
        "| Name | DC | Secret (y/n) |\n| Axe | 3 | |\n| Vorpal | 9 | y |",
        "| Name | DC | GM only |\n| Axe | 3 | |\n| Vorpal | 9 | yes |",
        "| | | Secret |\n| Name | DC |\n| Axe | 3 | |\n| Vorpal | 9 | yes |",
        "| Name | DC |\n| Axe | 3 | Secret |\n| Vorpal | 9 | yes |",
        "| Name | DC | | Secret | GM notes |\n| Axe | 3 | | no | a |\n| Vorpal | 9 | | yes | b |\n||||no|c|",
    ],
)
def test_a_secret_column_works_wherever_it_is_put(arms, tmp_path):
    assert list(for_players(build_of(tmp_path, Arms=arms)).values()) == [["Axe 3"]]


def test_a_secret_column_outside_an_excel_table_works(tmp_path):
    arms = "| Secret | Name | DC |\n| | Axe | 3 |\n| yes | Vorpal | 9 |"
    with editing(workbook := write_workbook(tmp_path / "arms.xlsx", Arms=arms)) as book:
        book["Arms"].add_table(Table(displayName="Arms", ref="B1:C3"))
    build = build_at(workbook)
    assert (for_players(build), faults(build)) == ({"arms": ["Axe 3"]}, [])


def test_a_list_of_names_loses_only_those_that_are_marked(tmp_path):
    arms = "| Name | Secret |\n| Axe |\n| Vorpal | yes |\n| Bow |\n| Lich bane | yes |"
    assert for_players(build_of(tmp_path, Arms=arms)) == {"arms": ["Axe", "Bow"]}


@pytest.mark.parametrize(("cell", "left"), [("J3", ["Dirk"]), ("J4", ["Dirk", "Glaive Edge"])])
def test_an_items_first_row_hides_all_of_it_and_a_later_row_only_itself(cell, left, tmp_path):
    set_cells(workbook := skirmish(tmp_path), "Blades", {"J1": "Secret", cell: "yes"})
    edit_row(workbook, "Guards", "Gate guard", {"Blade": "Dirk"})
    rows = build_at(workbook).works[0].handouts.game.tables["blades"].rows
    assert [f"{row.label} {row.values['grip'] or ''}".strip() for row in rows] == left


def test_a_public_row_that_names_a_secret_one_is_an_error_at_its_cell(tmp_path):
    set_cells(workbook := skirmish(tmp_path), "Blades", {"J1": "Secret", "J3": "yes"})
    assert faults(build_at(workbook)) == [("needs-secret", "Guards", "B2")]
    set_cells(workbook, "Guards", {"D1": "Secret", "D2": "yes"})
    assert faults(build_at(workbook)) == []


def test_a_public_encounter_needs_public_foes(tmp_path):
    workbook = copy_of("hero", tmp_path)
    first = build_at(workbook).works[0].game.all_tables["encounters"].rows[0]
    edit_row(workbook, "Encounters", first.label, {"Secret": "no"})
    assert ("needs-secret", "Encounters", first.cell("fighter")) in faults(build_at(workbook))


FORMULAS, ROLLS = "| Table | Column | Formula |\n", "| Roll | Step | Ask | Formula |\n"


@pytest.mark.parametrize(
    ("sheets", "at"),
    [
        ({"Formulas": FORMULAS + "| Arms | Price | [GM cost] * 2 |"}, ("Formulas", "C2")),
        ({"Formulas": FORMULAS + "| Arms | GM tax | DC |\n| | Price | [GM tax] |"}, ("Formulas", "C3")),
        ({"Formulas": FORMULAS + "| Arms | Share | DC / SUM(Arms[DC]) |"}, ("Formulas", "C2")),
        ({"Formulas": FORMULAS + '| Arms | Best | Name = "Vorpal" |'}, ("Formulas", "C2")),
        ({"Rolls": ROLLS + "| Buy | Arm | Arms | |\n| | Paid | | Arm[GM cost] |"}, ("Rolls", "D3")),
        ({"Rolls": ROLLS + '| Hit | Arm | Arms | "Vorpal" |\n| | Harm | | Arm[DC] |'}, ("Rolls", "D2")),
        ({"Look": "| Table | Setting | Value |\n| Arms | Colour by | GM cost |"}, ("Look", "C2")),
        (
            {
                "Rules": "| Heading | Text |\n| Tax | Pay {GM tax}. |",
                "Settings": "| Setting | Value |\n| GM tax | 2 |",
            },
            ("Rules", "B2"),
        ),
    ],
)
def test_a_public_formula_default_or_rule_that_rests_on_a_secret_is_an_error_at_its_cell(
    sheets, at, tmp_path
):
    assert faults(build_of(tmp_path, sheets, Arms=ARMS)) == [("needs-secret", *at)]


def test_secret_columns_may_be_worked_out_from_secrets_and_placed_by_look(tmp_path):
    build = build_of(
        tmp_path,
        Arms=ARMS,
        Formulas=FORMULAS + "| Arms | GM price | [GM cost] * 2 |\n| | Price | DC * 5 |",
        Look="| Table | Setting | Value |\n| Arms | Large | GM price; Price |\n| Arms | Leave off | Secret |",
    )
    assert (faults(build), for_players(build)) == ([], {"arms": ["Axe 3 15", "Club 2 10"]})
    assert build.works[0].handouts.game.look.of("arms").large == ("price",)


def test_a_formula_can_say_which_rows_are_secret(tmp_path):
    arms = "| Name | DC |\n| Axe | 3 |\n| Vorpal | 9 |"
    build = build_of(tmp_path, Arms=arms, Formulas=FORMULAS + "| Arms | Secret | DC > 5 |")
    assert for_players(build) == {"arms": ["Axe 3"]}


RULES = """
[tables.arms.columns]
dc = { kind = "whole", label = "DC" }
gm_cost = { kind = "whole", label = "GM cost", required = true }
[actions.hit]
inputs = { arm = { kind = "row", table = "arms" } }
steps = { harm = "arm.dc" }
"""


@pytest.mark.parametrize(
    ("rules", "files", "cell"),
    [
        (RULES + '[tables.arms.derived]\nprice = "gm_cost * 2"', {}, "C1"),
        (RULES.replace("arm.dc", "arm.gm_cost"), {}, "C1"),
        (RULES.replace('table = "arms"', 'table = "arms", default = "Vorpal"'), {}, "D3"),
        (RULES, {"rules.md": "# Harm\n{{ result('hit', arm='Vorpal').harm }}"}, "D3"),
    ],
)
def test_a_rule_file_that_rests_on_a_secret_is_an_error_at_the_secrets_cell(rules, files, cell, tmp_path):
    assert ("needs-secret", "Arms", cell) in faults(build_at(write_game(tmp_path, rules, files, Arms=ARMS)))


def test_a_declared_secret_column_is_blank_and_an_example_with_a_secret_is_left_out(tmp_path):
    examples = "".join(f'[[examples]]\naction = "hit"\ninputs.arm = "{it}"\n' for it in ("vorpal", "Axe"))
    build = build_at(write_game(tmp_path, RULES, {"examples.toml": examples}, Arms=ARMS))
    assert (faults(build), for_players(build)) == ([], {"arms": ["Axe 3", "Club 2"]})
    assert [it.inputs for it in build.works[0].handouts.game.examples] == [{"arm": "Axe"}]


def test_a_setting_that_the_rules_need_cannot_be_secret(tmp_path):
    set_cells(workbook := skirmish(tmp_path), "Settings", {"C1": "Secret", "C3": "yes"})
    assert faults(build_at(workbook)) == [("needs-secret", "Settings", "B3")]


def test_a_try_value_is_the_game_masters_alone(tmp_path):
    set_cells(workbook := skirmish(tmp_path), "Settings", {"C1": "Try", "C2": 4})
    (work,) = build_at(workbook).works
    assert [it.handouts.game.settings["reach_bonus"].tried for it in work.copies] == [None, 4]


def test_a_public_cell_means_the_same_without_the_secret_rows_that_showed_how_to_read_it(tmp_path):
    arms = "| Name | Weight | Secret |\n| Axe | '1,250 | |\n| Vorpal | '0,5 | yes |"
    build = build_of(tmp_path, Arms=arms, Formulas=FORMULAS + "| Arms | Load | Weight * 4 |")
    assert (faults(build), for_players(build)) == ([], {"arms": ["Axe 1,250 5"]})


def test_a_column_of_your_own_keeps_its_kind_but_not_the_words_of_secret_rows(tmp_path):
    cells = {"J1": "Secret", "J2": "yes", "K1": "Burn", "K2": "1d6 void", "K3": "varies"}
    set_cells(workbook := skirmish(tmp_path), "Blades", cells)
    edit_row(workbook, "Guards", "Gate guard", {"Blade": "Glaive"})
    burn = build_at(workbook).works[0].handouts.game.tables["blades"].columns["burn"]
    assert (burn.kind, burn.tags) == ("dice", [])
