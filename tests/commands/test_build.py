import subprocess
import sys
import time
from pathlib import Path

import pdfplumber
import pytest

from armsbook.commands import build as command
from armsbook.problems import Report
from support.games import BUNDLED, armsbook, copy_of, problems_of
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


def test_a_build_killed_midway_leaves_the_last_output_whole(workbook, out):
    armsbook("build", workbook, "--out", out)
    before = snapshot(out)
    set_cells(workbook, "Arms", {"B2": "2d8"})
    with subprocess.Popen([sys.executable, "-m", "armsbook", "build", workbook, "--out", out]) as build:
        while build.poll() is None and not any(out.glob(".armsbook-draft-*/new/print/*.pdf")):
            time.sleep(0.002)
        build.kill()
    assert build.returncode != 0
    assert snapshot(out) == before
    assert armsbook("build", workbook, "--out", out).exit_code == 0
    assert "2d8" in printed(out)


def test_a_pdf_held_open_in_a_viewer_gives_a_message_and_changes_nothing(workbook, out, monkeypatch):
    armsbook("build", workbook, "--out", out)
    before, rename = snapshot(out), Path.rename

    def as_on_windows(path, target):
        if path == out / "print":
            raise PermissionError(13, "Access is denied")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", as_on_windows)
    set_cells(workbook, "Arms", {"B2": "2d8"})
    done = armsbook("build", workbook, "--out", out)
    after = snapshot(out)
    assert (done.exit_code, "close it" in done.stderr, after) == (1, True, before)


def test_a_build_deletes_only_what_it_made(workbook, out):
    armsbook("build", workbook, "--out", out)
    own = [out / "notes.txt", out / "site" / "CNAME", out / "print" / "map.pdf"]
    for path in own:
        path.write_bytes(b"mine")
    armsbook("build", workbook.rename(workbook.with_name("gear.xlsx")), "--out", out)
    assert [path.read_bytes() for path in own] == [b"mine"] * 3
    assert sorted(it.name for it in (out / "print").iterdir()) == [
        "gear-cards.pdf",
        "gear-reference.pdf",
        "map.pdf",
    ]
    assert not (out / "site" / "arms").exists()


def test_a_build_replaces_nothing_that_it_did_not_make(workbook, out):
    (out / "site").mkdir(parents=True)
    (out / "site" / "index.html").write_bytes(b"mine")
    assert armsbook("build", workbook, "--out", out).exit_code == 1
    assert snapshot(out) == {"site/index.html": b"mine"}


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


def test_run_again_a_builder_redoes_only_the_game_that_changed(workbook, out):
    write_workbook(workbook.with_name("gear.xlsx"), Gear=ARMS)
    done = []
    builder = command.Builder(out, command.BuildOptions(), done.append)
    builder.run([workbook.parent], Report())
    done.clear()
    set_cells(workbook, "Arms", {"B2": "2d8"})
    builder.run([workbook.parent], Report())
    assert [text for text in done if text.startswith("Reading")] == ["Reading arms.xlsx"]
    armsbook("build", workbook.parent, "--out", out.with_name("cold"))
    again, cold = snapshot(out), snapshot(out.with_name("cold"))
    assert [name for name in cold if again[name] != cold[name] and not name.endswith(".gz")] == []
