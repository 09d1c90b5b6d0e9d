"""What the quick reference and the handouts say, and who gets which."""

import re
from dataclasses import replace

import pytest

from armsbook.game.find import find_games
from armsbook.game.secrets.find import secrets_of
from armsbook.game.secrets.players import players_game
from armsbook.handouts.collect import handouts_of
from armsbook.handouts.document import Bullets, Paragraph, text_of, words_of
from armsbook.handouts.panels import Chart
from armsbook.handouts.prose import filled
from armsbook.problems import Report
from support.games import BUNDLED, bundled_game, copy_of, load, problems_of, write_game
from support.workbooks import append_row, edit_row, editing, write_workbook

ARMS = """| Name | Damage | Price | GM notes |
| Knife | 1d4 | 5 | |
| Sword | 1d8 | 50 | Stolen |
| Lance | 1d12 | 90 | |"""
RULES = "| Heading | Text |\n| Haggling | Roll 2d6. |\n| Secret doors | Behind the anvil. |"
HEADERS = "| Handout | Show | Columns | Where | Pages | Secret |\n"


def lines_of(panel):
    lines = []
    for block in panel.blocks:
        if isinstance(block, Chart):
            lines.append("|".join(block.header))
            lines += ["|".join(words_of(text_of(it)) for it in row.cells) for row in block.rows]
        elif isinstance(block, Bullets | Paragraph):
            lines += map(words_of, block.items if isinstance(block, Bullets) else [block.text])
    return lines


def said(game):
    """The lines of each panel by its title, for each sheet by its name."""
    return {
        sheet.name: {it.title: lines_of(it) for side in sheet.sides for it in (*side.steps, *side.panels)}
        for sheet in handouts_of(game, Report()).sheets
    }


def own(tmp_path, **sheets):
    return said(load(write_workbook(tmp_path / "own.xlsx", **sheets)))["reference"]


def with_handouts(tmp_path, *rows):
    sheets = {"Arms": ARMS, "Rules": RULES, "GM hoard": "| Name | Worth |\n| Orb | 9 |\n| Urn | 4 |"}
    return write_workbook(tmp_path / "own.xlsx", sheets, Handouts=HEADERS + "\n".join(rows))


def players_of(path):
    (found,), report = find_games([path]), Report()
    game = players_game(found, secrets_of(load(path), report), report)
    handouts_of(game, report)
    assert report.count("error") == 0
    return game


def test_heros_grids_and_tables():
    panels = said(bundled_game("hero"))["reference"]
    assert panels["Roll to hit"][0] == "3d6 ≤ 11 + OCV − DCV"
    assert panels["SPD chart"][3] == "3||||●||||●||||●"
    assert panels["To hit"][1::9][:2] == ["1|11|10|9|8|7|6|5|4|3|3", "10|17|17|17|17|16|15|14|13|12|11"]
    assert panels["Chance of a hit"][1] == "%|16|26|38|50|63|74|84|91|95"
    assert panels["Range"][:2] == ["Inches|4|8|16|32|64|128", "OCV|0|−2|−4|−6|−8|−10"]
    melee = panels["Melee"]
    at = melee.index("Military Pick spike|1d6+1 AP|4|12/9|·|·|1½H|M")
    assert melee[at + 1] == "└ hammer|1d6+1|4|12/9|·|+1|1½H|M"
    for name, note in (("Flail†", "Dangerous to its user"), ("Dagger", "Can be thrown\\.")):
        (letter,) = re.findall(f"(.)\u202f{note}", melee[-2])
        assert letter in next(it for it in melee if it.startswith(name)).split("|")[0]


@pytest.mark.parametrize("name", BUNDLED)
def test_each_setting_that_a_sheet_shows_changes_it(name):
    game = bundled_game(name)
    written = game.prose["reference.md"]
    written += "".join(text for file, text in game.prose.items() if file in written)
    keys, before = set(re.findall(r"settings\.(\w+)", written)), filled(game, "reference.md")

    def changed(*keys):
        settings = dict(game.settings)
        for key in keys:
            value, choices = settings[key].value, settings[key].declared.choices
            if choices:
                value = next(it for it in choices if it != value)
            settings[key] = replace(
                settings[key], value=value if choices else not value if isinstance(value, bool) else value + 1
            )
        return filled(replace(game, settings=settings, budget=game.budget.copy()), "reference.md")

    # These belong to an option that is off.
    optional = keys & {"first_strike_bonus", "push_back"}
    assert len(keys) > 12
    assert [key for key in keys - optional if changed(key) == before] == []
    assert [
        key for key in optional if changed(key, "first_strike_rule") == changed("first_strike_rule")
    ] == []


def test_house_rules_change_the_grids_and_replace_the_panels(tmp_path):
    path = copy_of("hero", tmp_path)
    edit_row(path, "Settings", "Base to hit", {"Value": 10})
    edit_row(path, "Settings", "Penalty per doubling", {"Value": 3})
    append_row(path, "Rules", {"Heading": "Strength", "Text": "It adds nothing."})
    append_row(path, "Rules", {"Heading": "Fumbles", "Text": "Drop it."})
    panels = said(load(path))["reference"]
    assert panels["To hit"][1] == "1|10|9|8|7|6|5|4|3|3|3"
    assert panels["Chance of a hit"][:2] == ["Need|6|7|8|9|10|11|12|13|14", "%|9|16|26|38|50|63|74|84|91"]
    assert panels["Range"][1] == "OCV|0|−3|−6|−9|−12|−15"
    assert panels["Roll to hit"][1].endswith("‡")
    assert (panels["Strength"], panels["Fumbles"]) == (["It adds nothing.‡"], ["Drop it.‡"])
    assert panels["Find the DC"] == ["House rule", "See Strength.‡"]


def test_replacing_one_rule_of_a_panel_loses_none_of_the_others(tmp_path):
    path = copy_of("ars-magica-revised", tmp_path)
    append_row(path, "Rules", {"Heading": "Routing", "Text": "Nobody runs."})
    panels = said(load(path))["reference"]
    assert panels["Routing"] == ["Nobody runs.‡"]
    assert {"Manoeuvres", "Backpedalling", "Taking the hit"} & {*panels} == {
        "Backpedalling",
        "Taking the hit",
    }


def test_a_game_with_no_reference_file_has_its_rules_and_loses_no_flag(tmp_path):
    rules = 'tables.arms = { show = ["damage"], columns = { damage = "dice", dangerous = "yesno" } }'
    arms = "| Name | Damage | Dangerous |\n| Flail | 1d6 | yes |\n| Club | 1d4 | |"
    game = write_game(
        tmp_path, rules, {"rules.md": "## Ties\nThey miss. [assumed] Roll. [source]"}, Arms=arms
    )
    assert said(load(game))["reference"] == {
        "Ties": ["They miss.† Roll."],
        "Arms": ["|Damage", "Flailᵃ|1d6", "Club|1d4", "ᵃ\u202fDangerous."],
    }


def test_any_table_is_set_as_in_a_book(tmp_path):
    rows = [
        f"| Axe {at} | {'Light' if at < 3 else 'Heavy'} | {at or ''} | | {'Rusts' * (at % 2)} |"
        for at in range(6)
    ]
    effect = "Cannot move, and attacks against it have advantage."
    panels = own(
        tmp_path,
        Arms="\n".join(["| Name | Class | Weight | Maker | Notes |", *rows]),
        Conditions=f"| Name | Effect |\n| Held | {effect} |\n| Bound | {effect} |",
    )
    assert panels["Arms"][:6] == ["|Weight", "Light", "Axe 0|·", "Axe 1ᵃ|1", "Axe 2|2", "Heavy"]
    assert panels["Arms"][-1] == "ᵃ\u202fRusts."
    assert panels["Conditions"] == [f"Held {effect}", f"Bound {effect}"]


def test_a_row_added_at_the_foot_joins_its_group_or_ends_the_chart(tmp_path):
    groups = ["Axes", "Axes", "Bows", "Bows", "Axes", ""]
    rows = (f"| Arm {at} | {it} | {at + 1} |" for at, it in enumerate(groups))
    lines = own(tmp_path, Arms="\n".join(["| Name | Group | Weight |", *rows]))["Arms"]
    assert lines[:6] == ["|Weight", "Axes", "Arm 0|1", "Arm 1|2", "Arm 4|5", "Bows"]
    assert lines[-2:] == ["Other", "Arm 5|6"]


def test_a_table_of_long_texts_is_run_in_for_the_phone_too(tmp_path):
    text = "It holds a door shut until somebody speaks the word."
    spells = f"| Name | Effect |\n| Bar | {text} |\n| Pin | {text} |"
    game = load(write_workbook(tmp_path / "own.xlsx", Spells=spells, Arms=ARMS))
    spells, arms = handouts_of(game, Report()).reference().tables
    assert lines_of(spells) == [f"Bar {text}", f"Pin {text}"] and len(arms.blocks[0].rows) == 3


def test_facts_end_before_the_text_and_a_subtitle_has_no_label(tmp_path):
    text = "It holds a door shut until somebody speaks the word."
    spells = (
        f"| Name | School | Range | Effect |\n| Bar | Warding | 5 | {text} |\n| Pin | Binding | 9 | {text} |"
    )
    look = "| Table | Setting | Value |\n| Spells | Subtitle | School |"
    assert own(tmp_path, Spells=spells, Look=look)["Spells"][0] == f"Bar Warding · Range: 5. {text}"


@pytest.mark.parametrize(
    "rows",
    [
        r"| Tasks | \| Task \| DC \| |" "\n" r"| | \|---\|---\| |" "\n" r"| | \| Easy \| 10 \| |",
        r"| Tasks | Task \| DC |" "\n" r"| | Easy \| 10 |",
        "| Tasks | Task | DC |\n| | Easy | 10 |",
    ],
)
def test_the_rules_sheet_holds_a_grid(tmp_path, rows):
    path = write_workbook(tmp_path / "own.xlsx", Arms=ARMS, Rules=f"| Heading | Text |\n{rows}")
    assert said(load(path))["reference"]["Tasks"] == ["Task|DC", "Easy|10"]
    assert problems_of(path) == []


def test_a_remark_beside_a_rule_and_a_lone_bar_are_no_grid(tmp_path):
    rules = "| Heading | Text |\n| Doors | Kick them. | the butler did it |\n| | Either \\| or |"
    assert own(tmp_path, Arms=ARMS, Rules=rules)["Doors"] == ["Kick them.", "Either | or"]


@pytest.mark.parametrize(
    "rows",
    [
        "| Doors | Kick | GM: it is a trap |\n| | Pick | 15 |",
        "| Doors | Way | GM notes |\n| | Pick | trap |",
        "| Doors | Kick | check |\n| | Pick | secret |",
        "| Doors | Kick them open. | trap |\n| | Pick the lock. | mimic |",
        "| Doors | Kick | it is a trap |\n| | Pick | mimic |",
        "| Doors | Kick | ask Ben |\n| | Pick | the butler did it |",
        "| Doors | Kick | trap |\n| Locks | Pick | mimic |",
        "| Doors | Kick | Trap |\n| | Pick | Mimic |",
        "| Doors | Kick | trap |\n| | Pick | mimic |\n| | Burn | gas |",
    ],
)
def test_notes_beside_rules_are_no_grid(tmp_path, rows):
    path = write_workbook(tmp_path / "own.xlsx", Arms=ARMS, Rules=f"| Heading | Text |\n{rows}")
    assert not any("|" in line for line in said(players_of(path))["reference"]["Doors"])


def test_a_note_beside_a_grid_is_no_part_of_it_in_either_copy(tmp_path):
    rules = """| Heading | Text |
    | Tasks | Task | DC | Ben | |
    | | Easy | 10 | trap | mimic |
    | | Vault | 35 | GM: fudge it | |"""
    with editing(path := write_workbook(tmp_path / "own.xlsx", Arms=ARMS, Rules=rules)) as book:
        book["Rules"].row_dimensions[4].hidden = True
    assert said(load(path))["reference"]["Tasks"] == ["Task|DC", "Easy|10", "Vault|35"]
    assert said(players_of(path))["reference"]["Tasks"] == ["Task|DC", "Easy|10"]


def test_a_hidden_row_of_a_grid_is_kept_from_the_players(tmp_path):
    rules = "| Heading | Text |\n| Tasks | Task | DC |\n| | Easy | 10 |\n| | Vault | 35 |"
    with editing(path := write_workbook(tmp_path / "own.xlsx", Arms=ARMS, Rules=rules)) as book:
        book["Rules"].row_dimensions[4].hidden = True
    assert said(players_of(path))["reference"]["Tasks"] == ["Task|DC", "Easy|10"]


def test_a_handout_chooses_tables_rules_columns_and_rows(tmp_path):
    path = with_handouts(
        tmp_path,
        "| Smithy | Arms | Name; Price; Damage | Price <= 50 | 1 |",
        "| | haggling |",
        "| Reference | Haggling |",
    )
    assert said(players_of(path)) == {
        "reference": {"Haggling": ["Roll 2d6."]},
        "handout-smithy": {
            "Arms": ["|Price|Damage", "Knife|5|1d4", "Sword|50|1d8"],
            "Haggling": ["Roll 2d6."],
        },
    }


@pytest.mark.parametrize(
    ("row", "code", "cell"),
    [
        ("| | Arms |", "missing-value", "A2"),
        ("| Shop | Amrs |", "unknown-name", "B2"),
        ("| Shop | Arms | Prise |", "unknown-column", "C2"),
        ("| Shop | Haggling | Price |", "unknown-name", "C2"),
        ("| Shop | Arms | | Prise < 5 |", "unknown-name", "D2"),
        ("| Shop | Arms | | Price + 5 |", "bad-formula", "D2"),
        ("| Shop | Arms | | | one |", "bad-number", "E2"),
        ("| Shop | Arms | | | 1 |\n| | Haggling | | | 2 |", "bad-number", "E3"),
    ],
)
def test_a_slip_names_its_cell(tmp_path, row, code, cell):
    assert problems_of(with_handouts(tmp_path, row)) == [(code, cell)]


@pytest.mark.parametrize(
    "rows",
    [
        "| Heist for the GM | Haggling |\n| | Arms |",
        "| Heist | Haggling |\n| | Arms | | | | yes |",
        "| Heist | Haggling |\n| | GM hoard |",
        "| Heist | Haggling |\n| | Secret doors |",
        "| Heist | Haggling |\n| | Arms | Price; GM notes |",
        '| Heist | Haggling |\n| | Arms | Price | [GM notes] = "Stolen" |',
        "| Heist | Haggling |\n| | Arms | Price | Price > MAX([GM hoard][Worth]) |".replace(
            "[GM hoard]", "GM_hoard"
        ),
    ],
)
def test_a_handout_that_shows_a_secret_is_the_game_masters(tmp_path, rows):
    path = with_handouts(tmp_path, "| Shop | Arms |", rows)
    (*_, kept), players = said(load(path)).values(), players_of(path)
    cells = " ".join(
        it.text for sheet in players.cells.sheets for row in sheet.rows.values() for it in row.values()
    )
    assert len(kept) == 2
    assert list(said(players)) == ["reference", "handout-shop"]
    assert not re.search("Heist|hoard|Stolen|GM notes|anvil|doors", cells + str(said(players)))


def test_a_handout_marked_as_public_loses_only_what_the_players_lack(tmp_path):
    path = with_handouts(tmp_path, "| Crib | GM hoard | | | | no |", "| | Haggling |")
    assert said(players_of(path))["handout-crib"] == {"Haggling": ["Roll 2d6."]}
