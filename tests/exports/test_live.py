"""Live columns, worked out by LibreOffice and by IronCalc, beside what Armsbook itself works out."""

import random
import re
import subprocess
import zipfile
from pathlib import Path

import ironcalc
import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from armsbook import bundled
from armsbook.game.load import load_games
from armsbook.language.values import is_number, show
from armsbook.problems import Report
from armsbook.webapp.session import Session
from armsbook.workbook.cells import LIVE_SHEET
from armsbook.workbook.read import read_workbook
from support.editing import armsbook, exported, resaved
from support.games import copy_of, write_game
from support.workbooks import edit_row, editing, rewrite_part

GAMES = ["hero", "ars-magica-1996", "ars-magica-revised", "bash-and-slash", "inter-arma"]
DICE = ["1d6", "1D6+1", "½d6", "1.5d6 AP", "2d6 - 1", "d6-1", "2½d6 AP RP", "3d6 rp", "(3d6)", "(5d6)"]


def loaded(path):
    (game,) = load_games([path], report := Report())
    return game, report.problems


def by_ironcalc(path, change=None):
    # It would take minutes to go down whole columns, and it takes an empty cell with a style for 0.
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(short := path.with_suffix(".short"), "w") as new:
        for part in old.namelist():
            xml = re.sub(rb"(\$[A-Z]+):\1\b", rb"\1$1:\1$200", old.read(part))
            new.writestr(part, re.sub(rb'<c [^>]*t="n" ?(/>|></c>)', b"", xml))
    model = ironcalc.load_from_xlsx(str(short))
    names = [it["name"] for it in model.get_worksheets_properties()]
    if change:
        change(model, names)
    model.evaluate()
    (done := path.parent / "done" / path.name).parent.mkdir(exist_ok=True)
    done.unlink(missing_ok=True)
    model.save_to_xlsx(str(done))
    return done


def by_libreoffice(path):
    return resaved(path, path.parent / "done")


def live_cells(path, sheet):
    """By row and then label."""
    found = next(it for it in read_workbook(path.name, path.read_bytes()).sheets if it.name == sheet)
    rows = {}
    for label, cells in found.live.items():
        for line, (_, cell) in cells.items():
            rows.setdefault(line, {})[label] = cell.value
    return rows


def compared(path):
    """How many live cells agree with Armsbook, and those of sound rows that do not."""
    game, problems = loaded(path)
    refused = {(it.place.sheet, it.place.item) for it in problems if it.severity == "error"}
    refused |= {
        (it.place.sheet, int(cell[1:])) for it in problems if it.severity == "error" for cell in it.also
    }
    same, different = 0, []
    for table in game.all_tables.values():
        live = live_cells(path, table.sheet)
        keys = {it.label: key for key, it in table.declared.derived.items() if not it.hidden}
        for row in (
            row
            for row in table.rows
            if not row.broken and not refused & {(table.sheet, row.label), (table.sheet, row.line)}
        ):
            for label in live.get(1, {}).keys() - {"Note"}:
                ours, theirs = row.values[keys[label]], live.get(row.line, {}).get(label, "")
                if theirs == (float(ours) if is_number(ours) else show(ours)):
                    same += 1
                else:
                    different.append((table.sheet, row.line, label, theirs, show(ours), live.get(row.line)))
    return same, different


def scramble(path, seed):
    """Adds rows made of other rows' cells and of chance, changes the settings, and sorts each table anew."""
    chance, (game, _) = random.Random(seed), loaded(path)
    with editing(path) as book:
        for table in (it for it in game.tables.values() if it.declared.cards != []):
            sheet, numbers = book[table.sheet], table.layout.found
            rows = [{key: sheet.cell(row.line, n).value for key, n in numbers.items()} for row in table.rows]
            for number in range(12):
                row = {key: chance.choice(rows)[key] for key in numbers} | {"name": f"New {number}"}
                for key, column in table.columns.items():
                    if column.kind == "whole" and column.signed and column.min is None:
                        row[key] = chance.choice([-1, 0, 1, 2, "+1"])
                    elif column.kind == "dice" and column.tags:
                        row[key] = chance.choice(DICE)
                    elif column.required and row[key] is None:
                        row[key] = rows[0][key]
                rows.append(row)
            if table.declared.part:
                rows += [it | {table.declared.part: "Shaft", "damage": "(3d6)"} for it in rows[-3:]]
            for line, row in enumerate(sorted(rows, key=lambda it: it["name"], reverse=True), 2):
                for key, value in row.items():
                    sheet.cell(line, numbers[key]).value = value
        for setting in game.settings.values():
            cell, declared = book["Settings"][setting.place.cell], setting.declared
            if declared.kind in ("choice", "yesno"):
                cell.value = chance.choice(declared.choices or ["yes", "no"])
            elif declared.kind == "whole" and setting.value and setting.value < (declared.max or 99):
                cell.value += chance.choice([0, 1])


@pytest.mark.parametrize("engine", [by_ironcalc, by_libreoffice])
@pytest.mark.parametrize("name", GAMES)
def test_random_rows_and_settings_give_what_armsbook_gives(tmp_path, name, engine):
    scramble(path := copy_of(name, tmp_path), seed=GAMES.index(name))
    same, different = compared(engine(path))
    assert different == []
    assert same >= (3 if name == "inter-arma" else 60)


def test_inserting_and_deleting_rows_and_columns_moves_nothing(tmp_path):
    def change(model, names):
        melee, party = names.index("Melee"), names.index("Party")
        model.insert_rows(melee, 4, 2)
        model.delete_rows(melee, 9, 1)
        model.insert_columns(melee, 7, 1)
        model.insert_rows(party, 3, 1)
        model.insert_rows(names.index("Settings"), 2, 1)

    same, different = compared(by_ironcalc(copy_of("hero", tmp_path), change))
    assert (same > 150, different) == (True, [])


def test_a_new_row_is_right_or_says_why_it_is_blank(tmp_path):
    path, spear = copy_of("hero", tmp_path), {"Damage": "1d6+1", "Size": "L", "Hands": "2H"}
    cases = [
        ({}, {"STR Min": 5, "DC": 4}),
        ({"STR Min override": 8}, {"STR Min": 8, "DC": 4, "Note": "3 over the formula"}),
        *(
            ({"Damage": it}, {"Note": "Check Damage"})
            for it in ("(4d6", "2W6", "1d8", "1d6+1d6", "1 2d6", None)
        ),
        *(({"OCV": it}, {"DC": 4, "Note": "Check OCV"}) for it in ("1-2", 1.5, 46000)),
        ({"Hands": "both"}, {"Note": "Check Hands"}),
    ]
    with editing(path) as book:
        sheet = book["Melee"]
        columns, first = (
            {it.value: it.column for it in sheet[1]},
            1 + sum(bool(it.value) for it in sheet["A"]),
        )
        for line, (typed, _) in enumerate(cases, first):
            for header, value in ({"Name": f"Boar Spear {line}"} | spear | typed).items():
                sheet.cell(line, columns[header], value)
        sheet.cell(last := sheet.max_row, 1, "Too far")
    live = live_cells(by_ironcalc(path), "Melee")
    assert [live[line] for line, _ in enumerate(cases, first)] == [shown for _, shown in cases]
    assert live[last] == {"Note": "Past the live rows"}


@pytest.mark.parametrize("engine", [by_ironcalc, by_libreoffice])
def test_a_footnote_is_never_taken_for_a_digit(tmp_path, engine):
    """Raised by its font, which no formula can see, or typed as a raised letter."""
    raised = TextBlock(InlineFont(vertAlign="superscript"), "2")
    texts = [("OCV", "1"), ("OCV", "-1"), ("Damage", "1d6+1"), ("Damage", "1d6"), ("Damage", "0")]
    cases = [(header, it) for header, text in texts for it in (CellRichText(text, raised), f"{text}²")]
    with editing(path := copy_of("hero", tmp_path)) as book:
        columns = {it.value: it.column for it in book["Melee"][1]}
        for line, (header, typed) in enumerate(cases, 2):
            book["Melee"].cell(line, columns[header]).value = typed
    done = engine(path)
    live = live_cells(done, "Melee")
    assert [(live[line].get("Note"), live[line].get("STR Min")) for line, _ in enumerate(cases, 2)] == [
        (f"Check {header}", None) for header, _ in cases
    ]


def test_a_renamed_setting_is_pointed_to(tmp_path):
    edit_row(path := copy_of("hero", tmp_path), "Settings", "Two-handed reduction", {"Setting": "Other"})
    assert live_cells(by_ironcalc(path), "Melee")[2]["Note"] == "Check Settings"


def test_live_cells_are_never_input_and_a_stale_one_gets_one_note(tmp_path):
    path = copy_of("hero", tmp_path)
    before = exported(path)
    with editing(path):
        pass
    assert (exported(path), loaded(path)[1]) == (before, [])
    with editing(path) as book:
        book["Melee"]["B2"] = book["Melee"]["B3"] = 99
    assert exported(path) == before
    assert [(it.severity, it.code, it.place.cell) for it in loaded(path)[1]] == [("note", "stale-live", "B2")]


def test_the_hidden_sheet_is_not_parsed(tmp_path):
    path = copy_of("hero", tmp_path)
    number = openpyxl.load_workbook(path, read_only=True).sheetnames.index(LIVE_SHEET) + 1
    rewrite_part(path, "<sheetData>", "<<", f"xl/worksheets/sheet{number}.xml")
    assert loaded(path)[1] == []


@pytest.mark.parametrize("name", GAMES)
def test_a_shipped_workbook_is_small_and_stores_its_results(name):
    path = bundled.TABLES / name / f"{name}.xlsx"
    same, different = compared(path)
    assert (path.stat().st_size < 400_000, same > 0, different) == (True, True, [])


def test_a_column_that_cannot_be_compiled_is_left_out_and_named(tmp_path):
    rules = """
        [tables.arms]
        columns = { name = "text", price = "whole" }
        derived = { twice = "price * 2", share = "sum([it.price for it in tables.arms])" }
    """
    game = write_game(tmp_path, f"format = 1\n{rules}", Arms="| Name | Price |\n| Axe | 4 |")
    said = armsbook("export", game, "--format", "xlsx", "--editable", "--out", tmp_path / "new.xlsx").stderr
    assert "work out Share" in said
    assert live_cells(tmp_path / "new.xlsx", "Arms")[2] == {"Twice": 8}


def test_a_column_that_only_sounds_like_a_rule_is_pointed_out(tmp_path):
    with editing(path := copy_of("hero", tmp_path)) as book:
        book["Armour"]["J1"], book["Armour"]["J2"], book["Armour"]["J3"] = "DCV", -1, -2
    assert [(it.code, it.place.cell) for it in loaded(path)[1] if it.code != "extra-column"] == [
        ("idle-column", "J2")
    ]


def test_the_web_app_offers_a_live_copy_of_a_workbook_that_has_none(tmp_path):
    old = Path(__file__).parents[1] / "released" / "release-2" / "hero" / "hero.xlsx"
    session = Session(lambda doing: None)
    offers = session.run(
        "check",
        {"files": {"hero.xlsx": old.read_bytes()}, "flags": {}, "records": {}, "afresh": True, "times": {}},
    )["offers"]
    (name,) = (it["name"] for it in offers if it["kind"] == "live")
    (tmp_path / name).write_bytes(session.run("make", {"name": name})["file"])
    assert live_cells(tmp_path / name, "Melee")[2] == {"STR Min": 10, "DC": 6}


EDITS = """
Sub Main
  book = StarDesktop.loadComponentFromURL("{url}", "_blank", 0, Array())
  melee = book.Sheets.getByName("Melee")
  melee.Rows.insertByIndex(3, 1)
  melee.Rows.removeByIndex(8, 1)
  Cut(melee, "A6:Z6", "A4")
  Cut(melee, "G2:G2", "G99")
  Cut(melee, "G3:G3", "G2")
  Cut(melee, "G99:G99", "G3")
  Dim by(0) As New com.sun.star.table.TableSortField
  Dim how(0) As New com.sun.star.beans.PropertyValue
  by(0).IsAscending = True
  how(0).Name = "SortFields"
  how(0).Value = by()
  melee.getCellRangeByName("A2:Z50").sort(how())
  book.store()
  StarDesktop.terminate()
End Sub
Sub Cut(sheet, cells, corner)
  sheet.moveRange(sheet.getCellRangeByName(corner).CellAddress, sheet.getCellRangeByName(cells).RangeAddress)
End Sub
"""


def test_cutting_pasting_and_sorting_in_libreoffice_move_nothing(tmp_path):
    path = resaved(copy_of("hero", tmp_path), tmp_path / "own")
    profile = tmp_path / "own" / "profile"
    module = '<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1"'
    macro = f'{module} script:language="StarBasic">{EDITS.format(url=path.as_uri())}</script:module>'
    (profile / "user/basic/Standard/Module1.xba").write_text(macro)
    command = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless"]
    subprocess.run([*command, "macro:///Standard.Module1.Main"], check=True, capture_output=True, timeout=120)
    rows = loaded(path)[0].tables["melee"].rows
    assert [(it.label, show(it.values["damage"])) for it in rows[:2]] == [
        ("Axe", "1d6+1 AP"),
        ("Bastard Sword", "2d6"),
    ]
    same, different = compared(path)
    assert (same > 150, different) == (True, [])
