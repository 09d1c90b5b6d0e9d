"""A table headed by dice is an action of its name."""

import pytest

from armsbook.game.load import load_games
from armsbook.game.random_tables import random_table
from armsbook.problems import Report
from armsbook.roller import odds, roll
from support.games import armsbook

WEATHER = "d20,Weather\n1–3,Hail\n4–10,Drizzle\n11–19,Clear sky\n20,Ash fall"


@pytest.fixture
def table(tmp_path):
    def table(text):
        (tmp_path / "finds.csv").write_text(text, encoding="utf-8")
        return tmp_path / "finds.csv"

    return table


def loaded(path):
    (game,) = load_games([path], report := Report())
    return game, [(it.code, it.place.cell) for it in report.problems if it.severity != "note"]


@pytest.mark.parametrize(
    ("text", "chances"),
    [
        (WEATHER, {"Hail": 0.15, "Drizzle": 0.35, "Clear sky": 0.45, "Ash fall": 0.05}),
        ("Roll (d%),Find\n01-50,Tin\n51-99,Gold\n00,Sword", {"Tin": 0.5, "Gold": 0.49, "Sword": 0.01}),
        ("d100,Find\n00-09,Gold\n10-99,Tin", {"Gold": 0.1, "Tin": 0.9}),
        (
            "Mood,2W6\nKind,10+\nWary,7-9\nCross,6 or less",
            {"Kind": 6 / 36, "Wary": 15 / 36, "Cross": 15 / 36},
        ),
        ("d66,Find\n11-26,Tin\n31-66,Gold", {"Tin": 1 / 3, "Gold": 2 / 3}),
        (
            "d4,Find\n1,Nothing\n2,Nothing\n3,2d6 rats\n4,Gold",
            {"Nothing": 0.5, "2d6 rats": 0.25, "Gold": 0.25},
        ),
    ],
)
def test_the_odds_are_exact(table, text, chances):
    found = odds("finds", "finds", tables=table(text))
    assert list(found.results) == ["die", "result"]
    assert found.results["result"].chances == pytest.approx(chances)


def test_the_row_that_comes_up_is_shown_with_its_own_dice_rolled(table):
    path = table("d6,Meeting,Purse\n1-4,2d6 goblins,1d4 gp\n5-6,A hermit,")
    rolled = roll("finds", "finds", tables=path, dice=[4, 3, 5, 2])
    assert rolled.results == {"die": 4, "result": "2d6 goblins"}
    assert rolled.outcome == "8 (2d6) goblins · Purse: 2 (1d4) gp"
    assert roll("finds", "finds", tables=path, dice=[5]).outcome == "A hermit"


def test_a_table_of_a_thousand_rows_is_rolled(table):
    path = table("d1000,Find\n" + "".join(f"{n},Thing {n}\n" for n in range(1, 1001)))
    assert [roll("finds", "finds", tables=path, dice=[n]).outcome for n in (1, 637)] == [
        "Thing 1",
        "Thing 637",
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "cell"),
    [("4–10", "5–10", "A3"), ("4–10", "3–10", "A3"), ("20,Ash", "21,Ash", "A5"), ("11–19", "11–l9", "A4")],
)
def test_a_gap_or_an_overlap_is_a_problem_at_its_cell_and_nothing_is_rolled(table, right, wrong, cell):
    game, faults = loaded(table(WEATHER.replace(right, wrong)))
    assert (faults, game.program.actions) == ([("bad-range", cell)], {})


@pytest.mark.parametrize(
    "text", ["Name,d6\nAxe,1\nBow,1\nSap,2", "Name,d6 bonus\nAxe,1\nBow,2", "Name,d6\nAxe,yes"]
)
def test_other_tables_are_not_random(table, text):
    game, faults = loaded(table(text))
    assert (faults, random_table(game.tables["finds"])) == ([], None)


@pytest.mark.parametrize(
    ("text", "is_rolled"),
    [
        ("d4,Find,Secret\n1-2,Tin,\n3,Lead,\n4,Vorpal,yes", False),
        ("d4,Find,GM notes\n1-3,Tin,Vorpal\n4,Lead,", True),
    ],
)
def test_players_roll_nothing_that_is_secret(table, tmp_path, text, is_rolled):
    built = armsbook("build", table(text), "--strict", "--out", tmp_path / "out")
    assert built.exit_code == 0, built.output
    theirs, whole = (
        next((tmp_path / "out" / it).rglob("data.js")).read_text("utf-8") for it in ("site", "gm")
    )
    assert ("Vorpal" in theirs, "Vorpal" in whole, "Lead" in theirs) == (False, True, is_rolled)


def test_a_rows_words_are_never_read_as_a_formula(table):
    words = ["it's {die} (x=) \\", "a' if die else 'b", "f'{" + "-(" * 90]
    path = table("d3,Find\n" + "".join(f"{n},{it}\n" for n, it in enumerate(words, 1)))
    assert [roll("finds", "finds", tables=path, dice=[n]).outcome for n in (1, 2, 3)] == words
