import re
from pathlib import Path

import pdfplumber
import pytest

from armsbook import disk
from support.games import BUNDLED, armsbook, copy_of, problems_of
from support.killing import killed_at
from support.workbooks import edit_row, set_cells, write_workbook

ARMS = """
| Name | Damage | Copies |
| Axe | 1d8 | 2 |
| Club | 1d6 | |
| Spear | 1d6 | 0 |
"""


@pytest.fixture
def workbook(tmp_path):
    return write_workbook(tmp_path / "my tablés" / "arms.xlsx", Arms=ARMS)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def snapshot(out):
    files = (path for path in out.rglob("*") if path.is_file() and ".armsbook-draft" not in str(path))
    return {path.relative_to(out).as_posix(): path.read_bytes() for path in files}


def printed(out, name="arms-cards.pdf"):
    with pdfplumber.open(out / "print" / name) as pdf:
        return " ".join(page.extract_text() for page in pdf.pages)


def test_one_build_makes_every_bundled_game(built):
    for name in BUNDLED:
        for path in (f"print/{name}-cards.pdf", f"print/{name}-reference.pdf", f"site/{name}/index.html"):
            assert (built / path).stat().st_size > 1000
    assert len(BUNDLED) == 5


def test_copies_are_obeyed_and_an_unprinted_row_is_still_on_the_site(workbook, out):
    (workbook.parent / "~$arms.xlsx").write_bytes(b"lock")
    assert armsbook("build", workbook.parent, "--out", out).exit_code == 0
    assert [printed(out).count(name) for name in ("Axe", "Club", "Spear")] == [2, 1, 0]
    assert "Spear" in (out / "site" / "arms" / "arms.html").read_text(encoding="utf-8")
    armsbook("build", workbook, "--out", out, "--only", "cards", "--no-copies")
    assert [printed(out).count(name) for name in ("Axe", "Club", "Spear")] == [1, 1, 1]


def test_an_error_leaves_the_last_output_whole(workbook, out):
    armsbook("build", workbook, "--out", out)
    before = snapshot(out)
    set_cells(workbook, "Arms", {"C2": "two"})
    done = armsbook("build", workbook, "--out", out)
    assert (done.exit_code, "C2" in done.stderr, snapshot(out)) == (1, True, before)


def test_a_warning_stops_only_a_strict_build(tmp_path, out):
    workbook = copy_of("hero", tmp_path)
    edit_row(workbook, "Melee", "Sword", {"STR Min override": 8})
    words = ("build", workbook, "--out", out, "--only", "cards", "--table", "shields")
    assert (armsbook(*words, "--strict").exit_code, out.exists()) == (1, False)
    assert armsbook(*words).exit_code == 0
    assert ("Large Shield" in printed(out, "hero-cards.pdf"), "Sword" in printed(out, "hero-cards.pdf")) == (
        True,
        False,
    )


@pytest.mark.parametrize("rename", [2, 3])
def test_a_killed_build_strands_no_file(workbook, out, rename):
    armsbook("build", workbook, "--out", out, "--only", "cards")
    (mine := out / "print" / "mine.pdf").write_bytes(b"mine")
    before = mine.stat().st_ino
    set_cells(workbook, "Arms", {"B2": "2d8"})
    killed_at(rename, out, workbook, "--only", "cards")
    assert ("2d8" if rename == 3 else "1d8") in printed(out)
    assert armsbook("build", workbook, "--out", out, "--only", "cards").exit_code == 0
    assert ("2d8" in printed(out), mine.stat().st_ino, list(out.glob(".*-draft-*"))) == (True, before, [])


@pytest.mark.parametrize("locked_for", [2, 99])
def test_a_brief_lock_is_waited_out_and_a_long_one_changes_nothing(workbook, out, monkeypatch, locked_for):
    armsbook("build", workbook, "--out", out)
    before, replace, tries = snapshot(out), Path.replace, iter(range(locked_for))

    def as_on_windows(path, target):
        if target == out / "site" / "print" / "arms-cards.pdf" and next(tries, None) is not None:
            raise PermissionError(13, "Access is denied")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr(disk, "WAITS", (0, 0, 0))
    set_cells(workbook, "Arms", {"B2": "2d8"})
    done = armsbook("build", workbook, "--out", out)
    if locked_for == 2:
        assert (done.exit_code, "2d8" in printed(out)) == (0, True)
    else:
        assert (done.exit_code, "close it" in done.stderr, snapshot(out)) == (1, True, before)


@pytest.mark.parametrize("list_of_made", [None, "{", "7"])
def test_without_its_list_a_build_replaces_nothing_and_says_what_to_do(workbook, out, list_of_made):
    armsbook("build", workbook, "--out", out, "--only", "cards")
    made = out / ".armsbook-made.json"
    made.write_text(list_of_made) if list_of_made else made.unlink()
    set_cells(workbook, "Arms", {"B2": "2d8"})
    done = armsbook("build", workbook, "--out", out, "--only", "cards")
    assert (done.exit_code, "delete that folder" in done.stderr, "1d8" in printed(out)) == (1, True, True)


def test_a_build_says_which_files_it_did_not_read(workbook, out):
    for name in ("arms.ods", "arms-problems.xlsx", "Shared.gsheet", "old/2019/arms.xlsx", "notes.txt"):
        (workbook.parent / name).parent.mkdir(parents=True, exist_ok=True)
        (workbook.parent / name).write_bytes(b"")
    done = armsbook("build", workbook.parent, "--out", out, "--only", "cards", "--strict")
    said = re.findall(r"note: (.*): This is not read", done.stderr)
    assert (done.exit_code, said) == (0, ["Shared.gsheet", "arms-problems.xlsx", "arms.ods", "old/2019"])


def test_a_build_deletes_only_what_it_made(workbook, out):
    armsbook("build", workbook, "--out", out)
    own = [out / "notes.txt", out / "site" / "CNAME", out / "print" / "map.pdf"]
    for path in own:
        path.write_bytes(b"mine")
    armsbook("build", workbook.rename(workbook.with_name("gear.xlsx")), "--out", out)
    assert [path.read_bytes() for path in own] == [b"mine"] * 3
    assert sorted(it.name for it in (out / "print").iterdir()) == [
        "gear-cards.pdf",
        "gear-phone.pdf",
        "gear-reference.pdf",
        "map.pdf",
    ]
    assert not (out / "site" / "arms").exists()


@pytest.mark.parametrize("name", ["site/index.html", "print/arms-cards.pdf", "docs"])
def test_a_build_replaces_nothing_that_it_did_not_make(workbook, out, name):
    (out / name).parent.mkdir(parents=True)
    (out / name).write_bytes(b"mine")
    assert armsbook("build", workbook, "--out", out).exit_code == 1
    assert snapshot(out) == {name: b"mine"}


def test_only_makes_that_part(workbook, out):
    armsbook("build", workbook, "--out", out / "a", "--only", "cards")
    armsbook("build", workbook, "--out", out / "b", "--only", "site")
    assert [name for name in snapshot(out / "a") if not name.startswith(".")] == ["print/arms-cards.pdf"]
    assert "site/index.html" in snapshot(out / "b")
    assert not [name for name in snapshot(out / "b") if name.endswith(".pdf")]


def test_a_flag_overrides_the_print_sheet(tmp_path, out):
    workbook = write_workbook(
        tmp_path / "arms.xlsx", Arms=ARMS, Print="| Setting | Value |\n| Paper | letter |"
    )
    for flags, width in (((), 612), (("--paper", "a4"), 595)):
        armsbook("build", workbook, "--out", out, "--only", "cards", *flags)
        with pdfplumber.open(out / "print" / "arms-cards.pdf") as pdf:
            assert round(pdf.pages[0].width) == width


def test_an_unknown_item_to_print_is_a_problem(tmp_path, workbook, out):
    done = armsbook("build", workbook, "--out", out, "--item", "Clubb")
    assert (done.exit_code, 'Did you mean "Club"?' in done.stderr) == (1, True)
    chosen = write_workbook(tmp_path / "b.xlsx", Arms=ARMS, Print="| Setting | Value |\n| Items | Axe; Bow |")
    assert problems_of(chosen) == [("unknown-row", "B2")]


def test_a_deck_past_the_limit_is_refused(tmp_path):
    rows = "".join(f"| Item {at} | 1d6 | 1000 |\n" for at in range(20))
    assert problems_of(write_workbook(tmp_path / "a.xlsx", Arms="| Name | Damage | Copies |\n" + rows)) == []
    assert problems_of(write_workbook(tmp_path / "b.xlsx", Arms=ARMS + rows)) == [("too-large", None)]


def test_a_letter_that_no_font_has_names_its_cell(workbook):
    set_cells(workbook, "Arms", {"A2": "Меч Ōdachi", "A3": "刀"})
    assert problems_of(workbook) == [("missing-glyph", "A3")]


def test_such_a_game_gets_its_site_and_no_pdfs_and_fails_only_if_cards_are_all_that_is_asked(workbook, out):
    set_cells(workbook, "Arms", {"A3": "刀"})
    assert armsbook("build", workbook, "--out", out, "--only", "cards").exit_code == 1
    done = armsbook("build", workbook, "--out", out)
    assert (done.exit_code, done.stderr.count("No PDFs"), list(out.rglob("*.pdf"))) == (0, 1, [])
    page = (out / "site" / "arms" / "arms.html").read_text(encoding="utf-8")
    assert "刀" in page and ".pdf" not in page
