"""Foes as stat blocks, a character's kit, and text set for reading."""

import pytest

from armsbook.handouts.card_text import paragraphs, wound_track
from armsbook.handouts.collect import handouts_of
from armsbook.handouts.document import Boxes, Facts, Paragraph, Span, Stats, words_of
from armsbook.handouts.stamp import digest
from armsbook.printing.files import order_for
from armsbook.problems import Report
from support.games import bundled_game, load
from support.workbooks import write_workbook


def made(tmp_path, report=None, **sheets):
    return handouts_of(load(write_workbook(tmp_path / "own.xlsx", **sheets)), report or Report())


def figures(card, kind, **fields):
    found = (it for it in card.blocks if isinstance(it, kind) and fields.items() <= vars(it).items())
    return {entry.label: entry.text for block in found for entry in block.entries}


def lines(card):
    return [words_of(block.text) for block in card.blocks if isinstance(block, Paragraph)]


def test_a_bare_bestiary_gets_stat_blocks(tmp_path):
    table = """
        | Name  | Type  | CR | Armor Class  | HP | STR | DEX | CON | Attack 1 | To hit 1 | Dice 1 | Plus 1 | Traits |
        | Troll | Giant | 5  | 15 (natural) | 84 | 18  | 13  | 20  | Bite     | 7        | 1d6    | 4      | Regeneration. Heals 10. |
    """  # noqa: E501
    (troll,) = made(tmp_path, Monsters=table).foes
    assert troll.subtitle == "Giant · CR 5"
    assert figures(troll, Stats, strip=False) == {"Armor Class": "15", "HP": "84"}
    assert figures(troll, Stats, strip=True) == {"STR": "18", "DEX": "13", "CON": "20"}
    assert figures(troll, Facts) == {"Armor Class": "15 (natural)"}
    assert lines(troll) == ["Bite +7, 1d6+4", "Regeneration. Heals 10."]
    assert troll.blocks[-1] == Boxes("HP", ("",) * 17, "each box is 5, the last 4")


@pytest.mark.parametrize(
    ("headers", "cells", "expected", "others"),
    [
        ("AC | Weapon | Attacks | Damage", "12 | Claw | 2 | 1d4", ["Claw, 1d4"], {"Attacks": "2"}),
        ("Weapon | To hit | Damage", "Claw | 45 | 1d4", ["Claw, to hit 45, 1d4"], {}),
        ("Weapon | To hit | Dice | Plus", "Claw | -1 | 1d4 | -1", ["Claw -1, 1d4-1"], {}),
        ("Attacks | XP", "Bite 1d4; Tail 1d6 | 50", ["Bite 1d4", "Tail 1d6"], {"XP": "50"}),
    ],
)
def test_only_a_bonus_is_shown_as_one(tmp_path, headers, cells, expected, others):
    (rat,) = made(tmp_path, Monsters=f"| Name | HP | {headers} |\n| Rat | 3 | {cells} |").foes
    assert (lines(rat), figures(rat, Facts)) == (expected, others)


def test_a_bare_bestiary_is_printed_once(tmp_path):
    handouts = made(tmp_path, Monsters="| Name | HP |\n| Rat | 3 |")
    assert order_for(handouts, with_reference=False).names == ["own-cards.pdf"]


def test_a_foes_weapon_is_named_once():
    foes = {it.title: it for it in handouts_of(bundled_game("hero"), Report()).foes}
    assert "Missile: Shortbow 1d6+1" in lines(foes["Poacher"])
    assert figures(foes["Poacher"], Facts) == {"Second weapon": "Dagger", "Armour": "Heavy Cloth"}


def test_a_games_foe_has_the_figures_of_its_fights():
    bandit = handouts_of(bundled_game("hero"), Report()).foes[0]
    assert figures(bandit, Stats, strip=False) == {"DCV": "4", "DEF": "1", "BODY": "10", "STUN": "22"}
    assert [len(it.captions) for it in bandit.blocks if isinstance(it, Boxes)] == [10, 22]
    assert lines(bandit)[-1] == "In it for the purse."


@pytest.mark.parametrize(("points", "boxes"), [(1, 1), (30, 30), (31, 7), (150, 30), (151, 16), (10**9, 20)])
def test_a_wound_track_keeps_to_two_rows(points, boxes):
    assert len(wound_track("HP", points).captions) == boxes


KIT = {
    "Party": """
        | Name | Player | Armour | Spells         | Gear                        | Looks       |
        | Ada  | Ann    | Shield |                | Crossbow, light; 2 × Rope   | Tall, lean  |
        | Bo   | Ben    |        | Shield, Firbal | Rope, a lucky penny         | Short, grim |
    """,
    "Armour": "| Name | AC |\n| Shield | 2 |\n| Mail | 6 |",
    "Spells": "| Name | Level |\n| Shield | 1 |\n| Fireball | 3 |",
    "Shop": "| Name | Price |\n| Rope | 1 gp |\n| Crossbow, light | 25 gp |",
}


def test_a_characters_pack_has_the_cards_that_their_cells_list(tmp_path):
    sheets = KIT | {"Party": KIT["Party"].replace("Firbal", "Firebal")}
    handouts = made(tmp_path, report := Report(), **sheets)
    assert [(card.player, card.kind, card.title) for card in handouts.party] == [
        ("Ann", "Party", "Ada"),
        ("Ann", "Armour", "Shield"),
        ("Ann", "Shop", "Crossbow, light"),
        ("Ann", "Shop", "Rope"),
        ("Ben", "Party", "Bo"),
        ("Ben", "Spells", "Shield"),
        ("Ben", "Shop", "Rope"),
    ]
    assert [(it.code, it.place.cell, it.fix) for it in report.problems] == [
        ("unknown-row", "D3", 'Did you mean "Fireball"?')
    ]
    assert handouts.party[3].stamp == next(card for card in handouts.cards if card.title == "Rope").stamp


def test_a_knight_has_her_armour_and_shield():
    party = handouts_of(bundled_game("hero"), Report()).party
    assert [it.title for it in party if it.item == "Sample Knight"][-2:] == ["Chainmail", "Medium Shield"]


def test_choosing_items_leaves_the_whole_deck_and_each_pack_to_download(tmp_path):
    handouts = made(tmp_path, Print="| Setting | Value |\n| Items | Mail |", **KIT)
    decks = order_for(handouts, with_reference=True).decks
    assert {name: (len(cards), summary) for name, (cards, summary) in decks.items()} == {
        "own-cards.pdf": (1, ()),
        "own-all-cards.pdf": (6, ()),
        "own-pack-ann.pdf": (4, ()),
        "own-pack-ben.pdf": (3, ()),
    }


def test_the_main_text_has_no_label_and_the_stamp_is_as_when_it_had(tmp_path):
    text = "It burns without oil, and even under the water."
    (lamp,) = made(tmp_path, Items=f"| Name | Charges | Description |\n| Lamp | 3 | {text} |").cards
    assert lamp.blocks == (Paragraph((Span(text),)), Boxes("Charges", ("", "", ""), "3"))
    passages = {"Text": digest([f"Description: {text}"], 12)}
    assert lamp.stamp == digest(["Items", {"Name": "Lamp", "Charges": "3"}, passages])


@pytest.mark.parametrize(
    ("text", "leads"),
    [
        ("Nimble Escape. Can hide.", ["Nimble Escape."]),
        (
            "Multiattack: two claws. Breath (Recharge 5-6): a cone.",
            ["Multiattack:", "Breath (Recharge 5-6):"],
        ),
        ("It glows.\nGrave scent. It knows the way.", ["", "Grave scent."]),
        ("Aggressive. Bonus action: move.", ["Aggressive."]),
        ("It burns. Then it fades.", [""]),
        ("St. Cuthbert bore it.", [""]),
    ],
)
def test_a_lead_in_is_a_name_and_not_a_short_sentence(text, leads):
    found = list(paragraphs((Span(text),)))
    assert ["".join(span.text for span in it.text if span.lead) for it in found] == leads
    assert " ".join(words_of(it.text) for it in found) == text.replace("\n", " ")


def test_words_in_a_subtitle_have_no_header(tmp_path):
    line = "Wondrous item, uncommon (requires attunement)"
    look = "| Table | Setting | Value |\n| Items | Subtitle | Line |"
    (cloak,) = made(tmp_path, Items=f"| Name | Line | Price |\n| Cloak | {line} | 9 |", Look=look).cards
    assert cloak.subtitle == line


def test_a_random_table_gets_cards_only_if_asked(tmp_path):
    table = "| d20 | Weather |\n| 1–10 | Hail |\n| 11–20 | Drizzle |"
    assert made(tmp_path, Sky=table).cards == []
    assert len(made(tmp_path, Sky=table, Print="| Setting | Value |\n| Tables | Sky |").cards) == 2


def test_the_look_sheet_chooses_what_is_ticked(tmp_path):
    look = "| Table | Setting | Value |\n| Monsters | Boxes | Breaths |"
    table = "| Name | AC | Breaths | Uses |\n| Wyrm | 18 | 2/day | 4 |"
    (wyrm,) = made(tmp_path, Monsters=table, Look=look).foes
    assert (wyrm.blocks[-1], figures(wyrm, Facts)) == (Boxes("Breaths", ("", ""), "2/day"), {"Uses": "4"})
