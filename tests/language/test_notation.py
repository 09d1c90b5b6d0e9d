import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armsbook.language.notation import parse_dice, read_dice
from armsbook.roller import Refusal, roll


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[(typed, "2d6-1") for typed in ("2d6−1", "2d6 - 1", "2D6-1", "2d6\u00a0–\u00a01", " 2 d 6 -1 ")],
        *[(typed, "1½d6") for typed in ("1 1/2d6", "1½d6", "1.5d6", "1,5d6", "1 ½ d6")],
        *[(typed, "½d6") for typed in ("1/2d6", "½d6", "0.5d6", ".5D6")],
        ("D8", "1d8"),
        ("d%", "1d100"),
        ("1D6+1ap", "1d6+1 AP"),
        ("1 1/2d6 AP", "1½d6 AP"),
        ("( 4d6 )", "(4d6)"),
        ("(4d6)AP", "(4d6) AP"),
        ("4d6dl1", "4d6kh3"),
        ("4d6dh", "4d6kl3"),
        ("2d20k", "2d20kh1"),
        ("3+2d8-1d4-1", "2d8-1d4+2"),
    ],
)
def test_dice_are_read_as_meant(typed, meant):
    assert str(read_dice(typed, ["AP"], brackets=True)) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "d",
        "1d",
        "1d6+",
        "1d6+!",
        "1d0",
        "1d1!",
        "11/2d6",
        "1.25d6",
        "1d6 1",
        "2d6kh3",
        "(2d6)+1",
        "1d6 XP",
        "1d6*1d6",
    ],
)
def test_what_is_not_dice_is_refused(typed):
    with pytest.raises(Refusal) as refused:
        read_dice(typed, ["AP"], brackets=True)
    assert refused.value.problems[0].code == "bad-dice"


@pytest.mark.parametrize("typed", ["1001d6", "600d6+401d4", "1d10001", "1d6" + "+1" * 99])
def test_past_a_limit_is_refused(typed):
    with pytest.raises(Refusal) as refused:
        roll(typed)
    assert refused.value.problems[0].code == "too-large"


def test_at_the_limits_is_rolled():
    assert len(roll("1000d10000", seed=1).dice) == 1000


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("2d6+1", [3, 4], 8),
        ("4d6kh3", [2, 5, 1, 6], 13),
        ("2d20kl1", [17, 4], 4),
        ("2d6!", [6, 6, 1, 3], 16),
        ("2d6!kh1", [5, 6, 1], 7),
        ("1½d6", [6, 5], 9),
        ("½d6", [1], 1),
        ("1d8-1d4", [2, 4], -2),
    ],
)
def test_faces_add_up(typed, faces, total):
    assert roll(typed, dice=faces).results == {"total": total}


def test_the_working_keeps_dropped_dice():
    assert roll("4d6kh3", dice=[2, 5, 1, 6]).working == ["Total 13 = 4d6kh3 [2, 5, (1), 6]"]


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(st.text("0123456789dDkhl%!½/.,+-−() AP", max_size=12) | st.text(max_size=8))
def test_any_text_is_dice_or_a_problem(text):
    try:
        dice = parse_dice(text)
    except Refusal as refused:
        assert refused.problems[0].code in ("bad-dice", "too-large")
    else:
        assert parse_dice(str(dice)) == dice


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("1W6+2", [4], 6),
        ("k8", [8], 8),
        ("2T6 + n4", [1, 2, 4], 7),
        ("4k6k3", [1, 2, 3, 4], 9),
        ("1К8-1д6", [8, 6], 2),
        ("2d6x10", [3, 4], 70),
        ("2d6 × 1,000 + 5", [3, 4], 7005),
        ("(1d4+1)*10", [2], 30),
        ("D66", [3, 5], 35),
        ("d666+1", [1, 6, 2], 163),
    ],
)
def test_other_letters_multipliers_and_tens_and_units(typed, faces, total):
    assert roll(typed, dice=faces).results == {"total": total}
    assert parse_dice(str(parse_dice(typed))) == parse_dice(typed)


@pytest.mark.parametrize(
    "typed", ["T5", "3k2", "1d8 x3", "1d6+1x10", "2d6x0", "d66!", "2d66kh1", "d6x100001"]
)
def test_what_only_looks_like_them_is_refused(typed):
    with pytest.raises(Refusal):
        parse_dice(typed)


@pytest.mark.parametrize(("typed", "meant"), [("3d+1", '"3d6+1"'), (" 4D", '"4D6"')])
def test_dice_with_no_sides_are_refused_with_what_to_type(typed, meant):
    with pytest.raises(Refusal) as refused:
        read_dice(typed)
    assert meant in refused.value.problems[0].fix
