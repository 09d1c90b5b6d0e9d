"""Units, dice and Excel's other functions, where no spreadsheet program can be the judge."""

from fractions import Fraction

import pytest

from armsbook import roller
from armsbook.game.derive import Explainer
from armsbook.game.find import find_games
from armsbook.game.load import load_games
from armsbook.game.secrets.find import secrets_of
from armsbook.game.secrets.players import players_game
from armsbook.language.excel import comparing
from armsbook.problems import Report
from support.games import load
from support.workbooks import write_workbook

ARMS = """
| Name  | Cost     | Weight  | Damage  |
| Axe   | 5 gp     | 2 lb.   | 1d6+2   |
| Club  | 5 sp     | 8 oz    | 2d20kh1 |
| Lance | 1,500 gp | 1/4 lb. | 1d8-1d4 |
| Stone |          | 1½ lbs  |         |
"""
SHEETS = {
    "Bands": "| From | Name |\n| 0 | cheap |\n| 1 | dear |",
    "Settings": "| Setting | Value |\n| Fee | 20 cp |",
}


def book(tmp_path, formulas, arms=ARMS):
    rows = "".join(f"| Arms | F{at} | {it} |\n" for at, it in enumerate(formulas))
    return write_workbook(
        tmp_path / "g.xlsx", SHEETS, Arms=arms, Formulas=f"| Table | Column | Formula |\n{rows}"
    )


def faults(path):
    load_games([path], report := Report())
    return [it for it in report.problems if it.severity != "note"]


def test_a_number_with_a_unit_counts_in_its_columns_commonest(tmp_path):
    expected = {
        "Cost / 2": [2.5, 0.25, 750, 0],
        "VALUE(Weight)": [2, 0.5, 0.25, 1.5],
        "Cost + Fee": [Fraction("5.2"), Fraction("0.7"), Fraction("1500.2"), Fraction("0.2")],
        "Fee * 2": [40] * 4,
        "Cost > 4": [True, False, True, False],
        'Cost >= "6 sp"': [True, False, True, False],
        'Cost = "5 sp"': [False, True, False, False],
        "IF(Weight > 1, Cost, 7) + 0": [5, 7, 7, 0],
        "SUM(Arms[Cost])": [1505.5] * 4,
        "MIN(Arms[Cost])": [0.5] * 4,
        'COUNTIF(Arms[Cost], ">6 sp")': [2] * 4,
        'SUMIF(Arms[Weight], "<=" & Weight, Arms[Cost])': [1505.5, 1500.5, 1500, 1500.5],
        "VLOOKUP(Cost, Bands, 2)": ["dear", "cheap", "dear", "cheap"],
        'Cost & "!"': ["5 gp!", "5 sp!", "1,500 gp!", "!"],
        'DOUBLEDICE(Damage) & ""': ["2d6+2", "2d20kh1+2d20kh1", "2d8-2d4", ""],
    }
    rows = (game := load(book(tmp_path, expected))).tables["arms"].rows
    assert {text: [row.values[f"f{at}"] for row in rows] for at, text in enumerate(expected)} == expected
    assert [Explainer(game).working(row).lines[0].how for row in rows[:2]] == [
        "5 gp ÷ 2",
        "5 sp (0.5 gp) ÷ 2",
    ]


@pytest.mark.parametrize("typed", ["2 lb", "varies", "1.200 gp", "2 gp 5 sp", "3", "1-4 gp"])
def test_a_cell_that_cannot_be_converted_is_an_error_at_that_cell(tmp_path, typed):
    (problem,) = faults(book(tmp_path, ["Cost / 2"], f"{ARMS}| Net | {typed} | 1 lb. | 1d4 |"))
    assert (problem.severity, problem.place.sheet, problem.place.cell) == ("error", "Arms", "B6")


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        *((f"{it}(1)", "function of Excel's") for it in ("SUMIFS", "LOG", "XMATCH", "CEILING.MATH")),
        ("RUOND(1)", 'Did you mean "ROUND"'),
        ("RANDBETWEEN(1, 6)", "cannot roll dice"),
        ('TEXT(1, "dd/mm")', "not a format"),
        ('COUNTIF(Arms[Name], "A*")', "no wildcards"),
    ],
)
def test_what_is_refused_is_called_what_it_is(tmp_path, formula, said):
    (problem,) = faults(book(tmp_path, [formula]))
    assert said in f"{problem.message} {problem.fix}"
    assert ("Did you mean" in problem.fix) == ("Did you mean" in said)


def test_dice_are_rolled_once_however_often_their_value_is_used(tmp_path):
    steps = {
        "Foe": 'CHOOSE(RANDBETWEEN(1, 4), "orc", "elf", "orc", "imp")',
        "Luck": 'SWITCH(ROLL("d4"), 1, "bad", 4, "good", "fair")',
        "Shift": 'TEXT(RANDBETWEEN(-1, 2), "+0;-0;0")',
        "Top": 'RANDBETWEEN(ROLL("d2"), 2)',
        "Crit": 'ROLL(DOUBLEDICE("1d6+2"))',
        "Pays": "Attacker[Purse] >= Arm[Cost]",
    }
    rolls = "| Roll | Step | Ask | Formula |\n| Test | Arm | Arms | |\n"
    rolls += "".join(f"| | {step} | | {text} |\n" for step, text in steps.items())
    party = "| Name | Purse |\n| Ann | 30 sp |\n| Bo | 60 sp |"
    path = write_workbook(tmp_path / "g.xlsx", Arms=ARMS, Party=party, Rolls=rolls)
    found = roller.odds("g", "test", {"arm": "Axe"}, attacker="Ann", tables=path).results
    assert {key: found[key].chances for key in ("foe", "luck", "shift", "top", "pays")} == {
        "foe": {"orc": 0.5, "elf": 0.25, "imp": 0.25},
        "luck": {"bad": 0.25, "fair": 0.5, "good": 0.25},
        "shift": dict.fromkeys(("-1", "0", "+1", "+2"), 0.25),
        "top": {"1": 0.25, "2": 0.75},
        "pays": {"false": 1},
    }
    assert found["crit"].mean == pytest.approx(9)


@pytest.mark.parametrize(("secret", "half"), [("9 gp", 0.25), ("9 cp", 25)])
def test_both_copies_count_in_one_coin_though_secret_rows_choose_it(tmp_path, secret, half):
    arms = f"| Name | Cost | Secret |\n| Club | 5 sp | |\n| Axe | {secret} | yes |\n| Bow | {secret} | yes |"
    game, report = load(path := book(tmp_path, ["Cost / 2"], arms)), Report()
    players = players_game(find_games([path])[0], secrets_of(game, report), report)
    assert report.count("error") == 0
    assert [it.tables["arms"].rows[0].values["f0"] for it in (game, players)] == [half, half]


def test_a_criterion_for_each_row_reads_a_long_column_once(tmp_path, monkeypatch):
    ranked, rank = [], comparing.rank
    monkeypatch.setattr(comparing, "rank", lambda value: ranked.append(value) or rank(value))
    weights = [n * 7 % 100 for n in range(400)]
    arms = "| Name | Weight |\n" + "".join(f"| Axe {n} | {it} |\n" for n, it in enumerate(weights))
    formulas = ['COUNTIF(Arms[Weight], ">" & Weight)', 'SUMIF(Arms[Weight], "<>" & Weight)']
    rows = load(book(tmp_path, formulas, arms)).tables["arms"].rows
    assert [(row.values["f0"], row.values["f1"]) for row in rows] == [
        (sum(it > own for it in weights), sum(it for it in weights if it != own)) for own in weights
    ]
    assert len(ranked) < 4 * len(weights)
