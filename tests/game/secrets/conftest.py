"""Small workbooks as both of their copies."""

import pytest

from support.copies import Copies
from support.workbooks import editing, write_workbook


@pytest.fixture
def copies(tmp_path):
    def of(sheets=None, edit=None, **named):
        path = write_workbook(tmp_path / "arms.xlsx", sheets, **named)
        if edit:
            with editing(path) as book:
                edit(book)
        return Copies(path)

    return of
