"""Where cards, backs, crop marks and the ruler land on the paper."""

from fractions import Fraction

import pytest

from armsbook.bundled import SITE
from armsbook.handouts.document import Section
from armsbook.printing.options import PrintOptions
from armsbook.rulebook.print_sheet import PRINT_SETTINGS
from support.decks import card, deck, grid, numbered, paragraph
from support.pdfs import MM, bars, cards_in, crop_marks, is_level, pages_of, size_of, slots, text_of

ABCD = [card(name) for name in "ABCD"]
PAPERS = {"A4": (210, 297), "Letter": (215.9, 279.4)}
SIZES = {"poker": (63, 88), "tarot": (70, 120), "index": (76.2, 127)}


def initials(page):
    return "".join(slot.text[:1] or "." for slot in slots(page))


@pytest.mark.parametrize("paper", PAPERS)
def test_nine_poker_cards_fill_a_sheet(paper):
    first, second = pages_of(deck(*map(card, "ABCDEFGHIJ"), paper=paper))
    assert size_of(first) == PAPERS[paper]
    assert [(slot.width, slot.height) for slot in slots(first)] == [(63, 88)] * 9
    assert (initials(first), initials(second)) == ("ABCDEFGHI", "J........")


@pytest.mark.parametrize(("backs", "bleed"), [("long-edge", 0), ("short-edge", 3), ("fold", 0), ("fold", 5)])
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("paper", PAPERS)
def test_every_sheet_has_true_cards_a_ruler_and_a_clear_edge(paper, size, backs, bleed):
    width, height = SIZES[size]
    for page in pages_of(deck(card("A"), paper=paper, card_size=size, backs=backs, bleed=bleed)):
        assert sorted(size_of(page)) == list(PAPERS[paper])
        assert {(s.width, s.height) for s in slots(page)} == {(width * (2 if backs == "fold" else 1), height)}
        assert [round(tall, 2) for *_, tall in bars(page) if tall > 2.1] == [50]
        assert "50 mm when printed at 100%" in text_of(page.chars)
        right, bottom = size_of(page)
        assert min(min(x, y, right - x - w, bottom - y - h) for x, y, w, h in bars(page)) >= 4.99


def test_a_long_edge_flip_mirrors_each_row():
    fronts, backs = pages_of(deck(*ABCD, backs="long-edge"))
    assert (initials(fronts), initials(backs)) == ("ABCD.....", "CBA..D...")
    assert "flip on the long edge" in text_of(fronts.chars)
    assert "flip on the long edge" in text_of(backs.chars)
    assert slots(backs)[0].letters[0]["matrix"][0] > 0


def test_a_short_edge_flip_mirrors_each_column_and_turns_the_backs_over():
    _, backs = pages_of(deck(*ABCD, backs="short-edge"))
    assert initials(backs) == "...D..ABC"
    assert "flip on the short edge" in text_of(backs.chars)
    assert slots(backs)[3].letters[0]["matrix"][0] < 0


def test_on_paper_that_lies_on_its_side_the_long_edge_is_the_top():
    fronts, backs = pages_of(deck(*ABCD, card("E"), backs="long-edge", bleed=3))
    assert size_of(fronts) == (297, 210)
    assert (initials(fronts), initials(backs)) == ("ABCDE...", "E...ABCD")


@pytest.mark.parametrize("backs", ["long-edge", "short-edge"])
def test_an_offset_moves_only_the_backs(backs):
    plain = pages_of(deck(*ABCD, backs=backs))
    moved = pages_of(deck(*ABCD, backs=backs, back_offset_x=2, back_offset_y=-1))

    def shifts(side):
        pairs = zip(plain[side].chars, moved[side].chars, strict=True)
        return {
            (round((b["x0"] - a["x0"]) / MM, 2), round((b["top"] - a["top"]) / MM, 2))
            for a, b in pairs
            if is_level(a)
        }

    assert (shifts(0), shifts(1)) == ({(0, 0)}, {(2, -1)})


def test_fold_over_puts_the_back_beside_its_front_on_one_side():
    axe = card("Axe", back=Section("Chopping", (paragraph("Swing hard."),)))
    (page,) = pages_of(deck(axe, backs="fold"))
    pair = slots(page)[0]
    assert pair._replace(width=63).text == "Axe Kit · Skirmish"
    assert pair._replace(left=pair.left + 63, width=63).text == "Chopping Swing hard. Kit · Skirmish"


def test_a_back_with_no_rule_names_the_card_and_the_game():
    assert [slot.text for slot in cards_in(deck(card("Axe"), backs="long-edge"))][1] == "Axe Skirmish"


def test_a_rule_too_long_for_the_back_goes_on_to_another_card():
    words = numbered(400)
    axe = card("Axe", back=Section("Chopping", (paragraph(" ".join(words)),)))
    printed = " ".join(slot.text for slot in cards_in(deck(axe, backs="long-edge"))).split()
    assert sorted(word for word in printed if word.startswith("word")) == sorted(words)


def test_bleed_runs_the_colour_past_the_cut_and_short_of_the_crop_marks():
    (page,) = pages_of(deck(card("A"), bleed=3))
    slot = slots(page)[0]
    band = max(page.rects + page.curves, key=lambda shape: shape["width"] * shape["height"])
    edges = (slot.left - band["x0"] / MM, slot.top - band["top"] / MM, band["x1"] / MM - slot.left - 63)
    assert edges == pytest.approx((3, 3, 3), abs=0.02)
    assert min(y + h for _, y, _, h in crop_marks(page)) < band["top"] / MM


def test_the_summary_has_a_page_of_its_own_after_the_last_backs():
    summary = (Section("Party", (grid(["Name", "Soak"], [["Ash", "7"]]),)),)
    pdf = deck(card("Ash", player="Kim"), backs="long-edge", summary=summary)
    fronts, backs, last = pages_of(pdf)
    assert slots(fronts)[0].text.startswith("Kim Ash")
    assert initials(backs) == "..A......"
    assert text_of(last.chars) == "Skirmish For the game master Party Name Soak Ash 7"


def test_options_take_the_print_sheets_values():
    defaults = {key: column.default for key, column in PRINT_SETTINGS.items()}
    assert PrintOptions.of(defaults) == PrintOptions()
    chosen = PrintOptions.of({"bleed": Fraction(3, 2), "paper": "Letter", "ink": None, "use_copies": False})
    assert chosen == PrintOptions(bleed=1.5, paper="Letter", use_copies=False)


def test_the_manual_lists_every_print_setting_and_choice():
    manual = (SITE / "manual" / "printing.md").read_text(encoding="utf-8")
    rows = {line.split("|")[1].strip(): line for line in manual.splitlines() if line.startswith("| ")}
    for column in PRINT_SETTINGS.values():
        assert [choice for choice in column.choices if f"`{choice}`" not in rows[column.label]] == []


@pytest.mark.parametrize("backs", ["none", "long-edge", "short-edge", "fold"])
def test_on_letter_no_word_is_within_13_mm_of_the_foot(backs):
    full = card("Agy", paragraph("gypsy " * 150), back=Section("Rule", (paragraph("Swing."),)), stamp="A3F9")
    for page in pages_of(deck(*[full] * 9, paper="Letter", backs=backs)):
        assert (page.height - max(letter["bottom"] for letter in page.chars)) / MM >= 13


def test_on_letter_the_last_rows_frames_are_within_reach_too():
    (page,) = pages_of(deck(*map(card, "ABCDEFGHI"), paper="Letter", ink="low"))
    frames = [curve for curve in page.curves if 55 < curve["width"] / MM < 60]
    assert (page.height - max(frame["bottom"] for frame in frames)) / MM >= 13


def test_on_letter_each_cut_down_the_sheet_is_marked_at_both_ends():
    (page,) = pages_of(deck(*map(card, "ABCDEFGHI"), paper="Letter"))
    upright = [(round(x), y) for x, y, width, height in crop_marks(page) if height > width]
    above, below = (sorted(x for x, y in upright if low <= y < low + 10) for low in (4.99, 265))
    assert above == below == [13, 76, 139, 202]
