"""The browser's host of the pipeline, run here without a browser."""

import io
import json
import subprocess
import sys
from importlib.metadata import packages_distributions

import openpyxl
import pytest

from armsbook import bundled
from armsbook.webapp import dropped, packs
from armsbook.webapp.session import Session
from armsbook.workbook.cells import MAX_UNPACKED
from support.games import armsbook
from support.web_app import zipped
from support.workbooks import write_workbook

ARMS = b"Name,Damage\nAxe,1d8\nBow,1d6\n"


def check(files, session=None, records=None, times=None):
    given = {"files": files, "flags": {}, "records": records or {}, "afresh": False, "times": times or {}}
    return (session or Session(lambda text: None)).run("check", given)


def errors(answer):
    problems = answer.get("refused") or answer["problems"]
    return [(it["code"], it["place"]) for it in problems if it["severity"] == "error"]


@pytest.mark.parametrize(
    ("files", "games"),
    [
        ({"arms.txt": ARMS}, ["arms"]),
        ({"arms.csv": ARMS, "loot.csv": ARMS, "notes.txt": b""}, ["arms", "loot"]),
        ({"arms.csv": ARMS, "art/axe.png": b""}, ["arms"]),
        ({"arms.csv": ARMS, "old.zip": b""}, ["arms"]),
        ({"Mine/arms.csv": ARMS}, ["arms"]),
        ({"Mine/tables/keep/arms.csv": ARMS, "Mine/README.txt": b""}, ["arms"]),
        ({"a.zip": zipped({"arms.csv": ARMS})}, ["arms"]),
        (
            {"a.ZIP": zipped({"Mine/arms.csv": ARMS, "__MACOSX/Mine/._arms.csv": b"", ".DS_Store": b""})},
            ["arms"],
        ),
        ({"a.zip": zipped({"Mine\\arms.csv": ARMS, "Mine\\~$arms.csv": b""})}, ["arms"]),
        ({"a.zip": zipped({"arms.csv": ARMS, "../loot.csv": ARMS, "/gear.csv": ARMS})}, ["arms"]),
    ],
)
def test_the_games_are_found_however_they_are_dropped(files, games):
    answer = check(files)
    assert (errors(answer), [game["id"] for game in answer["games"]]) == ([], games)


def test_a_name_that_macos_zipped_keeps_its_accents():
    name = "épée.csv".encode()
    archive = zipped({"x" * len(name): ARMS}).replace(b"x" * len(name), name)
    assert list(dropped.unpacked({"a.zip": archive}, {}).files) == ["épée.csv"]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.xlsx", b""),
        ("a.xlsx", b"PK\3\4torn"),
        ("a.pdf", b"%PDF"),
        ("a.xls", b"\xd0\xcf\x11\xe0"),
        ("a.csv", b""),
    ],
)
def test_a_bad_file_gets_the_desktops_message(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    desktop = [
        it["message"] for it in json.loads(armsbook("check", "--json", tmp_path / name).stdout)["problems"]
    ]
    assert [it["message"] for it in check({name: data})["problems"]] == desktop != []


def test_a_zip_is_held_to_its_limits():
    assert errors(check({"a.zip": zipped({"a.csv": bytes(MAX_UNPACKED + 1)})})) == [("too-large", "a.zip")]
    many = zipped({f"{number}.txt": b"" for number in range(dropped.MAX_FILES + 1)})
    assert errors(check({"a.zip": many})) == [("too-large", "a.zip")]
    assert errors(check({"a.zip": zipped({"a.csv": ARMS})[:-30]})) == [("unreadable-file", "a.zip")]
    assert errors(check({"a.zip": zipped({"a.png": b""})})) == [("no-tables", "a")]


def test_a_fault_in_armsbook_is_a_message(monkeypatch):
    monkeypatch.setattr(dropped, "slug", lambda text: 1 / 0)
    assert errors(check({"a.csv": ARMS})) == [("internal-error", "")]


def test_the_browsers_record_gives_way_only_to_a_newer_file():
    def reprints(files, records):
        check(files, session, records)
        return "print/arms-changed.pdf" in session.run("prints", {})["files"]

    def marked(files):
        check(files, session)
        return session.run("mark_printed", {})["records"]

    session, record = Session(lambda text: None), "arms.printed.json"
    old, new = {"arms.csv": ARMS}, {"arms.csv": ARMS.replace(b"1d8", b"2d8")}
    of_old, of_new = marked(old), marked(new)
    assert len(json.loads(of_old[record]["text"])["cards"]) == 2
    assert (reprints(old, of_old), reprints(new, of_old)) == (False, True)
    assert not reprints(new | {record: of_new[record]["text"].encode()}, of_old)
    with_old_file = new | {record: of_old[record]["text"].encode()}
    assert (reprints(with_old_file, {}), reprints(with_old_file, marked(with_old_file))) == (True, False)


MONDAY = b"Name,Damage\nAxe,1d8\nBow,1d6\nClub,1d4\nMoonblade,3d6\n"


def marked_as_printed(name, data):
    check({name: data}, session := Session(lambda text: None))
    return session.run("mark_printed", {})["records"]


@pytest.mark.parametrize(
    ("name", "data", "is_asked"),
    [
        ("friday.csv", MONDAY.replace(b"Moonblade", b"Net"), True),
        ("friday.csv", MONDAY, True),
        ("friday.csv", ARMS, False),
        ("monday.csv", b"Name,Damage\nNet,1d2\nSling,1d4\n", False),
    ],
)
def test_a_kept_record_serves_only_its_own_workbook(name, data, is_asked):
    answer = check(
        {name: data}, session := Session(lambda text: None), marked_as_printed("monday.csv", MONDAY)
    )
    assert answer["renames"] == [{"from": "monday.printed.json", "to": "friday.printed.json"}] * is_asked
    assert session._build.usable[0].handouts.record is None


def test_a_new_secret_and_an_error_in_one_save_hold_the_game_back_and_offer_nothing_of_it():
    arms = b"Name,Copies,Secret\nAxe,1,no\nVorpal,1,no\n"
    before = check({"arms.csv": arms}, session := Session(lambda text: None))
    answer = check({"arms.csv": arms.replace(b"Vorpal,1,no", b"Vorpal,lots,yes")}, session)
    assert "held-back" in [it["code"] for it in answer["problems"]] and answer["games"] == []
    assert {it["kind"] for it in answer["offers"]} == {"read", "marked"}
    assert set(answer["marks"]) - set(before["marks"])


def test_a_spare_in_a_dropped_folder_or_zip_stops_it_only_if_it_is_the_newer():
    files = {"Mine/arms.csv": ARMS, "Mine/arms (1).csv": MONDAY}
    assert [game["id"] for game in check({"a.zip": zipped(files)})["games"]] == ["arms"]
    assert errors(check(files, times={"Mine/arms (1).csv": 60})) == [("spare-copy", "arms (1).csv")]


@pytest.mark.parametrize(
    ("sheets", "paper"), [({}, "letter"), ({"Print": "| Setting | Value |\n| Paper | A4 |"}, "a4")]
)
def test_the_countrys_paper_is_for_a_workbook_that_names_none(tmp_path, sheets, paper):
    workbook = write_workbook(tmp_path / "a.xlsx", {"Arms": "| Name | Damage |\n| Axe | 1d8 |"} | sheets)
    answer = Session(lambda text: None).check({"a.xlsx": workbook.read_bytes()}, {}, {}, True, {}, "letter")
    assert answer["games"][0]["printing"]["paper"] == paper


@pytest.mark.parametrize(
    "path", [bundled.STARTER, *sorted(bundled.TABLES.glob("[!_]*/*.xlsx"))], ids=lambda it: it.stem
)
def test_no_shipped_workbook_chooses_a_paper(path):
    rows = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True)["Print"].values
    assert {name: value for name, value, *_ in rows}["Paper"] is None


def test_problems_are_found_before_any_later_pack_has_arrived():
    later = {name for names in packs._LATER.values() for name in names.split()}
    provided = packages_distributions().items()
    absent = [module for module, names in provided if later & {it.lower().replace("-", "_") for it in names}]
    script = f"""
import sys
sys.modules |= dict.fromkeys({absent})
from armsbook.webapp.session import Session
assert Session(print).check({{"arms.csv": {ARMS!r}}}, {{}}, {{}}, True, {{}})["games"]
"""
    assert {"typst", "mkdocs"} <= set(absent)
    subprocess.run([sys.executable, "-c", script], check=True)
