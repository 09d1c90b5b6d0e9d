import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from armsbook import bundled
from armsbook.language.encoding import decode, encode
from armsbook.roller import Refusal, odds, roll
from support.games import BUNDLED, armsbook, bundled_game, copy_of, write_game
from support.workbooks import edit_row


def hero(action, dice=None, **inputs):
    return roll("hero", action, inputs, dice=dice, tables=bundled.TABLES)


def refused(call, *args, **named):
    with pytest.raises(Refusal) as caught:
        call(*args, **named)
    return caught.value.problems


@pytest.mark.parametrize(
    ("faces", "code"),
    [
        ([4, 3], "too-few-dice"),
        ([4, 3, 4, 1], "too-many-dice"),
        ([4, 7, 4], "impossible-face"),
        ([0], "impossible-face"),
    ],
)
def test_faces_that_do_not_fit(faces, code):
    assert [it.code for it in refused(hero, "damage", faces, weapon="Sword", str=15)] == [code]


def test_a_seed_repeats_a_roll_and_its_faces_replay_it():
    first = roll("10d6!", seed=4)
    assert first == roll("10d6!", seed=4) == roll("10d6!", dice=first.dice) != roll("10d6!", seed=5)


def test_a_shared_name_lists_labels_that_each_select_an_item():
    (problem,) = refused(hero, "damage", weapon="spiked mace", str=12)
    assert (problem.code, problem.fix) == (
        "ambiguous-row",
        "Type one of: Spiked Mace 1½d6; Spiked Mace 1d6+1",
    )
    for label, damage_class in (("SPIKED MACE 1 1/2d6", 5), ("Spiked Mace 1d6 +1", 4)):
        assert hero("damage", weapon=label, str=12).results["damage_class"] == damage_class


def test_an_item_of_another_table_is_said_to_be_there():
    (problem,) = refused(hero, "damage", weapon="Dart", str=12)
    assert (problem.code, "Missile" in problem.message) == ("unknown-row", True)


def test_every_faulty_input_is_reported_at_once():
    problems = refused(hero, "damage", weapon="Swrod", head="Blade", hands=3, thrown="perhaps", pd="1.5")
    assert sorted((it.place.item, it.code) for it in problems) == [
        ("hands", "out-of-range"),
        ("pd", "bad-number"),
        ("str", "missing-input"),
        ("thrown", "unknown-choice"),
        ("weapon", "unknown-row"),
    ]


@pytest.mark.parametrize(
    ("question", "code"),
    [
        (("heor", "damage"), "unknown-game"),
        (("hero", "damge"), "unknown-action"),
        (("hero",), "unknown-action"),
        (("hero", "attack", {"ovc": 1}), "unknown-input"),
    ],
)
def test_an_unknown_name(question, code):
    assert [it.code for it in refused(roll, *question, tables=bundled.TABLES)] == [code]


def test_a_roll_says_what_it_assumes():
    assert hero("damage", [3, 3], weapon="Sword", str=10).assumptions == []
    assert any(
        "misses the target" in it
        for it in hero("attack", [6, 6, 5], ocv=9, dcv=3, weapon="Flail").assumptions
    )


def test_only_numbers_have_a_mean():
    results = json.loads(armsbook("odds", "hero", "attack", "ocv=3", "dcv=3", "--json").stdout)["results"]
    assert results["hit"] == {"chances": pytest.approx({"true": 135 / 216, "false": 81 / 216})}
    assert odds("1½d6").results["total"].mean == pytest.approx(5.5)


@pytest.mark.parametrize("name", BUNDLED)
def test_a_program_survives_json(name):
    written = json.dumps(encode(bundled_game(name).program))
    assert json.dumps(encode(decode(json.loads(written)))) == written


def in_new_process(workbook):
    script = f"""
import sys
from armsbook.roller import roll
rolled = roll("hero", "damage", {{"weapon": "Sword", "str": 10}}, tables={str(workbook)!r})
slow = {{"jinja2", "mkdocs", "typst", "openpyxl", "pydantic"}}
print(rolled.results["damage_class"], *sorted(slow & set(sys.modules)))
"""
    return subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()


def test_the_cache_spares_the_reading_and_never_serves_a_stale_number(tmp_path, monkeypatch):
    monkeypatch.setenv("ARMSBOOK_CACHE", str(tmp_path / "cache"))
    workbook = copy_of("hero", tmp_path)
    assert in_new_process(workbook) == ["4", "pydantic"]
    assert in_new_process(workbook) == ["4"]

    before = workbook.stat()
    edit_row(workbook, "Melee", "Sword", {"Damage": "1d6"})
    os.utime(workbook, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert in_new_process(workbook) == ["3", "pydantic"]

    (cached,) = Path(tmp_path, "cache").iterdir()
    cached.write_bytes(cached.read_bytes()[:-9])
    assert in_new_process(workbook) == ["3", "pydantic"]


def test_a_changed_rule_file_is_never_stale(tmp_path):
    for number in (1, 2):
        game = write_game(
            tmp_path, 'include = ["more.toml"]', {"more.toml": f'actions.act.steps.it = "{number}"'}
        )
        assert roll("game", "act", tables=game).results == {"it": number}
