import json
import re
import shutil
from io import BytesIO

import openpyxl
import pytest
import xlsxwriter
from openpyxl.formula.translate import Translator
from PIL import Image

from armsbook import bundled
from armsbook.game.find import find_games
from armsbook.workbook.read import read_workbook
from support.editing import RULES, armsbook, exported, formulas_in, resaved, skirmish
from support.workbooks import append_row, set_cells, write_workbook


def redrawn(workbook):
    """Puts the workbook made for editing in its original's place."""
    fresh = workbook.parent.parent / "fresh.xlsx"
    result = armsbook("export", workbook, "--format", "xlsx", "--editable", "--out", fresh)
    assert "warning" not in result.stderr
    return fresh.replace(workbook)


@pytest.fixture
def book(tmp_path):
    return openpyxl.load_workbook(redrawn(skirmish(tmp_path)))


def rule_at(sheet, cell):
    (rule,) = (rule for rule in sheet.data_validations.dataValidation if cell in rule.sqref)
    return rule


def test_it_reads_as_the_original_did_with_nothing_more_to_report(tmp_path):
    workbook = skirmish(tmp_path)
    before = exported(workbook)
    assert exported(redrawn(workbook)) == before
    problems = json.loads(armsbook("check", workbook, "--json").stdout)["problems"]
    assert [problem["code"] for problem in problems] == ["note-row"]


@pytest.mark.parametrize("found", find_games([bundled.TABLES]), ids=lambda found: found.id)
def test_a_lone_redrawn_copy_of_a_shipped_workbook_is_the_same_game(found, tmp_path):
    armsbook("export", found.workbook, "--format", "xlsx", "--editable", "--out", tmp_path / "mine.xlsx")
    assert exported(tmp_path / "mine.xlsx") == exported(found.workbook)


def offered(book, sheet, cell):
    """What a dropdown of a plain range lists. Google Sheets takes no other kind of reference."""
    lists, cells = re.fullmatch(r"'(.+)'!([$A-Z0-9:]+)", rule_at(book[sheet], cell).formula1).groups()
    return [row[0].value for row in book[lists][cells] if row[0].value]


def test_after_libreoffice_it_reads_the_same_and_dropdowns_have_the_new_row(tmp_path):
    workbook = redrawn(skirmish(tmp_path))
    append_row(workbook, "Shields", {"Name": "Pavise", "Block": 3})
    before = exported(workbook)
    shutil.copy(resaved(workbook, tmp_path), workbook)
    assert exported(workbook) == before
    book = openpyxl.load_workbook(workbook, data_only=True)
    assert offered(book, "Guards", "B9") == ["Dirk", "Glaive", "Glaive"]
    assert offered(book, "Guards", "C9") == ["Dirk", "Glaive", "Glaive", "Buckler", "Pavise"]


def test_about_comes_first_and_names_the_game(book):
    visible = [sheet.title for sheet in book if sheet.sheet_state == "visible"]
    assert visible[:5] == ["About", "Blades", "Shields", "Guards", "Settings"]
    assert visible[5:] == ["Formulas", "Rolls", "Rules", "Handouts", "Look", "Print"]
    assert ("Game", "skirmish") in list(book["About"].values)


def test_a_later_part_repeats_its_name_and_what_was_left_blank_stays_blank(book):
    assert [row[:1] + row[3:] for row in book["Blades"].values][:4] == [
        ("Name", "Grip", "Damage", "Parry", "Reach", "Size", "Thrown", "Notes", "Price"),
        ("Dirk", None, "1d4", -1, 1, "short, light", "no", "12/9", 3),
        ("Glaive", "Edge", "2d6", 1.5, 3, "long, heavy", "yes", "@home", 12),
        # This "no" must be written, or it would take the first row's "yes".
        ("Glaive", "Point", "1d6+1", None, None, None, "no", "+1 DC", None),
    ]


def test_a_dash_that_keeps_a_later_part_from_inheriting_is_kept(tmp_path):
    workbook = skirmish(tmp_path)
    rules = RULES.replace('notes = "text"', "notes = { inherit = true }")
    workbook.with_name("game.toml").write_text(rules, encoding="utf-8")
    set_cells(workbook, "Blades", {"H4": "-"})
    assert [row["notes"] for row in exported(redrawn(workbook))["tables"]["blades"]] == [
        "12/9",
        "@home",
        None,
    ]


def test_formats_help_and_checks_reach_empty_rows_without_cells_there(book):
    sheet = book["Blades"]
    # Only the live columns are filled ahead.
    assert sheet.max_row < 30
    assert sheet.freeze_panes == "B2"
    assert sheet.auto_filter.ref == "A1:K4"
    assert [sheet.column_dimensions[it].number_format for it in "EFG"] == [
        "@",
        "+General;-General;0",
        "General",
    ]
    assert rule_at(sheet, "E900").prompt == "Dice, like 1d6+1."
    reach = rule_at(sheet, "G900")
    assert (reach.type, reach.formula1, reach.formula2, reach.showErrorMessage) == ("whole", "0", "9", True)
    assert rule_at(sheet, "I900").formula1 == '"yes,no"'
    grip = rule_at(sheet, "D900")
    assert (grip.formula1, grip.showErrorMessage) == ('"Point,Edge"', False)


def test_required_headers_look_alike_and_unlike_the_others(book):
    name, _, _, grip, damage = (cell.fill.start_color.rgb for cell in book["Blades"][1][:5])
    assert name == damage != grip


def test_choices_with_commas_are_listed_from_cells(book):
    assert offered(book, "Blades", "H2") == ["short, light", "long, heavy"]


def test_a_dropdown_of_another_sheet_only_warns(book):
    assert rule_at(book["Guards"], "B50").errorStyle == "warning"


def test_settings_are_listed_with_their_help(book):
    assert list(book["Settings"].values)[:2] == [
        ("Setting", "Value", "Try", "Help", "Origin"),
        ("Reach bonus", 2, None, "Added for each pace of reach.", "source"),
    ]
    assert (rule_at(book["Print"], "B2").formula1, book["Print"].auto_filter.ref) == ('"A4,Letter"', None)


def test_after_sorting_a_settings_check_and_dropdown_go_by_the_name_in_its_row(tmp_path):
    workbook = skirmish(tmp_path)
    rules = RULES.replace(
        "[settings]", '[settings]\nlight = { choices = ["day", "dusk", "night"], default = "day" }'
    )
    workbook.with_name("game.toml").write_text(rules, encoding="utf-8")
    book = openpyxl.load_workbook(redrawn(workbook))
    settings = book["Settings"]
    assert [cell.value for cell in settings["A"][1:]] == ["Light", "Reach bonus", "Armour rule"]
    settings["A2"], settings["A4"] = "Armour rule", "Light"
    typed = [("Reach bonus", value) for value in (0, 5, 6, -1, 2.5, "two")] + [("Light", "day"), ("Mine", 99)]
    check = Translator("=" + rule_at(settings, "B3").formula1, "C3")
    for line, (name, value) in enumerate(typed, 5):
        settings.append([name, value, check.translate_formula(f"C{line}")])
    book.save(workbook)
    book = openpyxl.load_workbook(resaved(workbook, tmp_path), data_only=True)
    assert [cell.value for cell in book["Settings"]["C"][4:12]] == [1, 1, 0, 0, 0, 0, 1, 1]
    assert offered(book, "Settings", "B2") == ["soak", "deflect"]
    assert offered(book, "Settings", "B4") == ["day", "dusk", "night"]


def test_help_too_long_for_excel_is_cut_and_given_whole_on_the_header(tmp_path):
    workbook = skirmish(tmp_path)
    words = "Roll them. " * 30
    rules = RULES.replace('help = "Dice, like 1d6+1."', f'help = "{words}", label = "{"D" * 40}"')
    workbook.with_name("game.toml").write_text(rules, encoding="utf-8")
    sheet = openpyxl.load_workbook(redrawn(workbook))["Blades"]
    assert (len(rule_at(sheet, "E2").promptTitle), len(rule_at(sheet, "E2").prompt)) == (32, 255)
    assert sheet["E1"].comment.text == words


def test_a_bare_file_keeps_its_text_as_text(tmp_path):
    source, fresh = tmp_path / "loot.csv", tmp_path / "loot.xlsx"
    source.write_text("Name,Chance,=Notes\nRing,25%,=1+1\nCoin,50%,@SUM(A1)\n", encoding="utf-8")
    armsbook("export", source, "--format", "xlsx", "--editable", "--out", fresh)
    assert formulas_in(fresh) == []
    assert exported(fresh) == exported(source)


def test_declared_tables_that_share_a_sheet_are_refused(tmp_path):
    stacked = "| Name | Cost |\n| Axe | 1 |\n\n| Name | Cost | Block |\n| Targe | 2 | 1 |"
    armsbook("new", tmp_path / "mine", "--from", write_workbook(tmp_path / "gear.xlsx", Gear=stacked))
    armsbook(
        "export", tmp_path / "mine", "--format", "xlsx", "--editable", "--out", tmp_path / "out", status=1
    )
    assert not (tmp_path / "out").exists()


def test_formulas_comments_pictures_and_other_sheets_are_carried_over(tmp_path):
    Image.new("RGB", (8, 8), "red").save(picture := BytesIO(), "PNG")
    with xlsxwriter.Workbook(path := tmp_path / "arms.xlsx") as book:
        arms, old, log = (book.add_worksheet(name) for name in ("Arms", "Old stuff", "Session log"))
        rows = [["Name", "Price", "Notes", "Picture"], ["Hook", 6, "Long"], ["Axe"], ["Net", 1, "Wide"]]
        for line, row in enumerate(rows, 2):
            arms.write_row(line, 1, row)
        arms.write_formula("C5", "=C4*'Old stuff'!$B$2", value=12)
        arms.write_formula("D5", '=B4&"<"', value="Hook<")
        arms.write_formula("C6", '=INDIRECT("C4")', value=6)
        arms.write_comment("B4", "my comment")
        arms.embed_image("E4", "a.png", {"image_data": picture})
        old.write_row("A2", ["Club", 2])
        old.hide()
        book.add_worksheet("About").write("A1", "By the Tuesday group")
        log.write("A1", "We met at the ford and it went badly for all.")
    said = armsbook("export", path, "--format", "xlsx", "--editable", "--out", tmp_path / "new.xlsx").stderr
    assert 0 < said.index("no place for the formula in C6.") < said.index("Wrote")
    sheets = {it.name: it for it in read_workbook("new.xlsx", (tmp_path / "new.xlsx").read_bytes()).sheets}
    arms = sheets["Arms"]
    cells = [(cell.formula, cell.value) for cell in arms.rows[3].values()]
    assert cells == [("", "Axe"), ("=B2*'Old stuff'!$B$2", 12), ('=A2&"<"', "Hook<")]
    assert (arms.comments, arms.pictures[2, 4].data) == ({(2, 1): "my comment"}, picture.getvalue())
    assert (sheets["Old stuff"].hidden, sheets["Old stuff"].rows[2][2].value) == (True, 2)
    assert next(iter(sheets.values())).rows[1][1].text == "By the Tuesday group"
    assert sheets["Session log"].rows[1][1].text.startswith("We met")


@pytest.mark.parametrize(("mark", "is_said"), [("yes", True), ("no", False)])
def test_an_export_says_when_it_holds_secrets(tmp_path, mark, is_said):
    (path := tmp_path / "arms.csv").write_text(f"Name,Price,Secret\nAxe,1,no\nDoom,9,{mark}\n")
    assert ("holds the secrets of arms.csv" in armsbook("export", path).stderr) == is_said


def test_a_paper_that_was_never_chosen_stays_blank(tmp_path):
    armsbook("export", skirmish(tmp_path), "--format", "xlsx", "--editable", "--out", tmp_path / "new.xlsx")
    rows = {row[0]: row[1] for row in openpyxl.load_workbook(tmp_path / "new.xlsx")["Print"].values}
    assert (rows["Paper"], rows["Card size"]) == (None, "poker")
