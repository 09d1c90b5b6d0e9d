"""What Excel works out from a secret."""

import pytest
import xlsxwriter

from support.copies import Copies


@pytest.fixture
def calculated(tmp_path):
    """A cell `(formula, result)` is stored as Excel stores it."""

    def of(hidden=(), **sheets):
        with xlsxwriter.Workbook(path := tmp_path / "arms.xlsx") as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for line, row in enumerate(rows):
                    for number, cell in enumerate(row):
                        if isinstance(cell, tuple):
                            sheet.write_formula(line, number, cell[0], None, cell[1])
                        else:
                            sheet.write(line, number, cell)
                if name in hidden:
                    sheet.hide()
        return Copies(path)

    return of


WEAPONS = [
    ["Name", "Damage", "GM notes", "Secret"],
    ["Hook", "1d6", "Qcursed by the abbot", ""],
    ["Axe", "1d10", "", "no"],
    ["Qoar", "2d8", "Qburied", "yes"],
]


@pytest.mark.parametrize(
    ("formula", "result", "is_public"),
    [
        ('=Weapons!A2&": "&Weapons!C2', "Hook: Qcursed by the abbot", False),
        ("=LEN(Weapons!C2)", 20, False),
        ("=Weapons!B4", "2d8", False),
        ("=VLOOKUP(A2,Weapons!A:D,3,0)", "Qcursed by the abbot", False),
        ('="It is "&LOWER(LEFT(VLOOKUP(A2,Weapons!A1:D4,3,0),7))', "It is qcursed", False),
        ("=INDEX(Weapons!A2:A4,3)", "Qoar", False),
        ('=INDIRECT("Weapons!C"&2)', "Qcursed by the abbot", False),
        ("=COUNTA(Weapons!C2:C4)", 2, False),
        ("=Helper!A1", "Qcursed by the abbot", False),
        ("=VLOOKUP(A2,Weapons!A:D,2,0)", "1d6", True),
        ('=VLOOKUP(A2,Weapons!A:D,2,0)&" by hand"', "1d6 by hand", True),
        ('=IF(Weapons!D2="yes","",Weapons!B2)', "1d6", True),
        ("=Helper!B1", "Only hidden", True),
    ],
)
def test_what_excel_works_out_from_a_secret_is_secret(formula, result, is_public, calculated):
    made = calculated(
        Shop=[["Name", "Stock", "Line"], ["Hook", 2, (formula, result)], ["Rope", 1, "Long"]],
        Weapons=WEAPONS,
        Helper=[[("=Weapons!C2", "Qcursed by the abbot"), "Only hidden"]],
        hidden=["Helper"],
    )
    assert (made.rows("shop"), made.faults) == (["Hook 2" + f" {result}" * is_public, "Rope 1 Long"], [])


def test_a_secret_name_takes_its_row_and_whatever_quotes_that_row(calculated):
    made = calculated(
        Cart=[["Name", "Note"], ["First", ("=Shop!B2", "Cheap")], ["Second", ("=Shop!B3", "Qdear")]],
        Shop=[["Name", "Note"], [("=Weapons!A2", "Hook"), "Cheap"], [("=Weapons!A4", "Qoar"), "Qdear"]],
        Weapons=WEAPONS,
    )
    assert (made.rows("shop"), made.rows("cart")) == (["Hook Cheap"], ["First Cheap", "Second"])


def test_a_sheet_that_is_not_read_passes_on_its_secrets(calculated):
    made = calculated(
        Arms=[["Name", "Note"], ["Axe", ("=Data!C2", "Qcursed")], ["Bow", "Yew"]],
        Data=WEAPONS,
        hidden=["Data"],
    )
    assert made.rows("arms") == ["Axe", "Bow Yew"]


def test_a_row_that_is_named_for_a_secret_item_passes_on_its_secrets(calculated):
    made = calculated(
        Weapons=WEAPONS,
        Loot=[["Name", "Where"], ["Rope", "Barn"], ["Qoar", "Qford"]],
        Places=[["Name", "Note"], ["North", ("=Loot!B2", "Barn")], ["South", ("=Loot!B3", "Qford")]],
    )
    assert made.rows("places") == ["North Barn", "South"]


def test_a_secret_is_followed_through_several_sheets_that_are_not_read(calculated):
    made = calculated(
        Arms=[["Name", "Note"], ["Axe", ("=Near!A1", 20)], ["Bow", 3]],
        Far=[[("=LEN(Weapons!C2)", 20)]],
        Near=[[("=Far!A1", 20)]],
        Weapons=WEAPONS,
        hidden=["Far", "Near"],
    )
    assert made.rows("arms") == ["Axe", "Bow 3"]
