import csv
import io
import json

import openpyxl
import pytest

from support.editing import armsbook, formulas_in, resaved, skirmish
from support.workbooks import edit_row

RISKY = ["=1+1", "+1 DC", "-2+3", "@SUM(A1)", '=HYPERLINK("#A1")']


@pytest.fixture
def risky(tmp_path):
    path = tmp_path / "loot.csv"
    rows = [("Name", "Bonus", "=Notes"), *((f"Épée {n}", -n, text) for n, text in enumerate(RISKY, 1))]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def test_json_has_typed_and_visible_derived_values_and_the_settings(tmp_path):
    data = json.loads(armsbook("export", skirmish(tmp_path)).stdout)
    assert (data["format"], list(data["games"])) == (1, ["skirmish"])
    game = data["games"]["skirmish"]
    assert game["settings"] == {"reach_bonus": 2, "armour_rule": "deflect"}
    assert game["tables"]["guards"] == [{"name": "Gate guard", "blade": "Glaive", "off_hand": "Buckler"}]
    assert game["tables"]["blades"][1] == {
        **{"name": "Glaive", "grip": "Edge", "damage": "2d6", "parry": 1.5, "reach": 3},
        **{"size": "long, heavy", "thrown": True, "notes": "@home", "price": 12, "threat": 6},
    }


def test_one_changed_cell_is_one_changed_line(tmp_path):
    workbook = skirmish(tmp_path)
    before = armsbook("export", workbook).stdout.splitlines()
    edit_row(workbook, "Blades", "Dirk", {"Damage": "1d6"})
    (changed,) = set(armsbook("export", workbook).stdout.splitlines()) - set(before)
    assert '"Dirk"' in changed and '"1d6"' in changed


def test_nothing_is_exported_from_tables_with_an_error(tmp_path):
    workbook = skirmish(tmp_path)
    edit_row(workbook, "Blades", "Dirk", {"Damage": "1d6+!"})
    assert armsbook("export", workbook, status=1).stdout == ""


def test_csv_of_one_table_is_printed_with_text_made_inert_and_numbers_left_alone(risky):
    rows = list(csv.reader(io.StringIO(armsbook("export", risky, "--format", "csv").stdout)))
    assert rows[0] == ["Name", "Bonus", "'=Notes"]
    assert rows[1:] == [[f"Épée {n}", f"-{n}", f"'{text}"] for n, text in enumerate(RISKY, 1)]


def test_csv_is_inert_where_excel_splits_at_semicolons(tmp_path):
    workbook = skirmish(tmp_path)
    edit_row(workbook, "Blades", "Dirk", {"Notes": "sharp;=1+1"})
    armsbook("export", workbook, "--format", "csv", "--out", tmp_path)
    assert "sharp;'=1+1" in (tmp_path / "skirmish-blades.csv").read_text(encoding="utf-8")


def test_csv_of_several_tables_is_a_file_each_that_excel_knows_for_utf8(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    armsbook("export", skirmish(tmp_path), "--format", "csv")
    files = {path.name: path.read_bytes() for path in (tmp_path / "build" / "export").iterdir()}
    assert sorted(files) == ["skirmish-blades.csv", "skirmish-guards.csv", "skirmish-shields.csv"]
    assert files["skirmish-shields.csv"] == b"\xef\xbb\xbfName,Block\r\nBuckler,1\r\n"


def test_several_tables_do_not_go_into_one_csv_file(tmp_path):
    armsbook("export", skirmish(tmp_path), "--format", "csv", "--out", tmp_path / "all.csv", status=1)
    assert not (tmp_path / "all.csv").exists()


def test_xlsx_has_the_derived_values(tmp_path):
    armsbook("export", skirmish(tmp_path), "--format", "xlsx", "--out", tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx")["Blades"]
    assert [cell.value for cell in sheet["J"][:4]] == ["Threat", 2, 6, 6]


def test_xlsx_of_several_games_keeps_text_as_text(risky, tmp_path):
    out = tmp_path / "out.xlsx"
    armsbook("export", risky, skirmish(tmp_path), "--format", "xlsx", "--out", out)
    book = openpyxl.load_workbook(out)
    assert book.sheetnames == ["loot Loot", "skirmish Blades", "skirmish Shields", "skirmish Guards"]
    assert [row[1:] for row in book.worksheets[0].values][1:] == [(-n, it) for n, it in enumerate(RISKY, 1)]
    assert formulas_in(out) == []


def test_libreoffice_finds_formulas_in_the_source_and_none_in_the_csv_export(risky, tmp_path):
    armsbook("export", risky, "--format", "csv", "--out", tmp_path / "out.csv")
    assert formulas_in(resaved(risky, tmp_path))
    assert formulas_in(resaved(tmp_path / "out.csv", tmp_path)) == []


@pytest.mark.parametrize("flags", [[], ["--editable"]])
def test_the_workbook_being_read_is_never_written(tmp_path, flags):
    workbook = skirmish(tmp_path)
    before = workbook.read_bytes()
    armsbook("export", workbook, "--format", "xlsx", *flags, "--out", workbook, status=1)
    assert workbook.read_bytes() == before
