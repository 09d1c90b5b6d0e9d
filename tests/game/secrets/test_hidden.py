"""What the owner hid."""

import pytest
from openpyxl.styles import Font

from support.copies import ARMS, LOOK

NOTED = """
    | Name    | DC | Notes | Curse   |
    | Axe     | 3  | Old   | Qcolumn |
    | Bow     | 4  | Qcell |         |
    | Qrow    | 5  |
    | Qstruck | 6  |
"""


def hide(book):
    sheet = book["Arms"]
    sheet.column_dimensions["D"].hidden = sheet.row_dimensions[4].hidden = True
    sheet["C3"].number_format, sheet["A5"].font = ";;;", Font(strike=True)


def test_what_the_owner_hid_is_kept_back(copies):
    made = copies(Arms=NOTED, edit=hide)
    assert (made.rows("arms"), made.faults) == (["Axe 3 Old", "Bow 4"], [])
    assert len(made.whole.tables["arms"].rows) == 4


def test_rows_in_a_collapsed_group_are_only_out_of_view(copies):
    assert not copies(
        Arms=NOTED, edit=lambda book: book["Arms"].row_dimensions.group(3, 4, hidden=True)
    ).secrets.any


def test_a_hidden_column_that_a_rule_needs_is_used_and_left_off(copies):
    def edit(book):
        book["Arms"].column_dimensions["B"].hidden = True

    made = copies(Arms=ARMS, Formulas="| Table | Column | Formula |\n| Arms | Price | DC * 2 |", edit=edit)
    assert (made.rows("arms"), made.game.look.of("arms").leave_off) == (["Axe 3 6", "Bow 4 8"], ("dc",))
    assert made.whole.look.of("arms").leave_off == ()


def test_one_hidden_cell_that_a_rule_needs_is_an_error_there(copies):
    def edit(book):
        book["Arms"]["B3"].number_format = ";;;"

    made = copies(Arms=ARMS, Formulas="| Table | Column | Formula |\n| Arms | Price | DC * 2 |", edit=edit)
    assert made.faults == [("needs-secret", "B3")]


@pytest.mark.parametrize(
    ("public", "rows"),
    [
        ("Curse", ["Axe 3 Old Qcolumn", "Bow 4"]),
        ("Notes; Qrow", ["Axe 3 Old", "Bow 4 Qcell", "Qrow 5"]),
        ("yes", ["Axe 3 Old Qcolumn", "Bow 4 Qcell", "Qrow 5", "Qstruck 6"]),
    ],
)
def test_public_overrules_it(public, rows, copies):
    made = copies(Arms=NOTED, Look=LOOK + f"| Arms | Public | {public} |", edit=hide)
    assert (made.rows("arms"), made.faults) == (rows, [])
