from armsbook.handouts.collect import handouts_of
from armsbook.handouts.document import Facts, Grid, Paragraph, Stats, Tap
from armsbook.problems import Report
from support.games import bundled_game, copy_of, load
from support.workbooks import editing, write_workbook


def card_of(game, title, deck="cards"):
    return next(card for card in getattr(handouts_of(game, Report()), deck) if card.title == title)


def blocks(card, kind):
    return [block for block in card.blocks if isinstance(block, kind)]


def texts(grid):
    return [[entry.text for entry in row] for row in grid.rows]


def test_a_weapon_card_gives_its_damage_at_each_band_of_strength():
    (grid,) = blocks(card_of(bundled_game("hero"), "Sword"), Grid)
    assert texts(grid) == [
        ["0–4", "½d6", "+4"],
        ["5–9", "1d6", "+2"],
        ["10–14", "1d6+1", ""],
        ["15–19", "1½d6", ""],
        ["20–24", "2d6", ""],
        ["25–29", "2d6+1", ""],
    ]


def test_heads_share_a_card_and_each_rolls_with_its_own_stun_bonus():
    card = card_of(bundled_game("hero"), "Pick")
    assert [(stats.title, stats.entries[0].tap) for stats in blocks(card, Stats)] == [
        ("Spike", Tap("1d6 AP", "roll_damage", (("stun_bonus", "0"),))),
        ("Hammer", Tap("1d6", "roll_damage", (("stun_bonus", "1"),))),
    ]
    assert blocks(card, Grid)[0].header == ("STR", "Spike", "Hammer", "END")


def test_a_bow_card_says_what_each_arrow_does():
    assert texts(blocks(card_of(bundled_game("hero"), "Longbow"), Grid)[0]) == [
        ["Broadhead", "1½d6 RP", "+1", "75"],
        ["Blunt", "(4d6)", "+1", "75"],
        ["Common", "1d6+1", "+1", "100"],
        ["Bodkin Point", "1d6 AP", "+1", "75"],
        ["Flight", "½d6", "+3", "125"],
    ]


def test_at_str_15_a_characters_sword_reads_one_and_a_half_dice():
    card = card_of(bundled_game("hero"), "Sword", "party")
    assert (card.player, blocks(card, Stats)[0].entries[0].text) == ("Player 1", "1½d6")


def test_an_extra_column_is_on_the_card(tmp_path):
    workbook = copy_of("hero", tmp_path)
    with editing(workbook) as book:
        book["Shields"]["E1"], book["Shields"]["E2"] = "Price", "3 gp"
    (facts,) = blocks(card_of(load(workbook), "Small Shield"), Facts)
    assert [(entry.label, entry.text) for entry in facts.entries] == [("Price", "3 gp")]


def test_a_bare_table_puts_every_column_on_the_card(tmp_path):
    prose = "A long and heavy blade, which few can swing for more than a minute."
    table = f"| Name | Cost | Hands | Damage | About |\n| Claymore | 9 gp | 2 | 2d6 | {prose} |"
    card = card_of(load(write_workbook(tmp_path / "own.xlsx", Arms=table)), "Claymore")
    assert [(it.label, it.text, it.tap) for it in blocks(card, Stats)[0].entries] == [
        ("Damage", "2d6", Tap("2d6")),
        ("Hands", "2", None),
    ]
    assert blocks(card, Facts)[0].entries[0].text == "9 gp"
    assert [span.text for span in blocks(card, Paragraph)[0].text] == ["About: ", prose]
