"""Rolls worked out by brute force, apart from Armsbook. A case with no dice holds for any dice."""

import json
from pathlib import Path

import pytest

from armsbook import bundled
from support.games import armsbook

CASES = json.loads(Path(__file__).with_name("known_rolls.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['game']}-{case['action']}")
def test_known_roll(case):
    words = [case["game"], case["action"], *(f"{name}={value}" for name, value in case["inputs"].items())]
    dice = ["--dice", ",".join(map(str, case["dice"]))] if "dice" in case else ["--seed", 1]
    results = json.loads(armsbook("roll", *words, *dice, "--json", "--tables", bundled.TABLES).stdout)[
        "results"
    ]
    assert {name: results[name] for name in case["results"]} == case["results"]
