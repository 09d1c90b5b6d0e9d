"""The bundled games' encounters, played from the built site on a phone with no signal."""

import pytest

from support.browser import serious_findings
from support.fight_page import ENDINGS, PLAY, card, everyone, reload, said, story, tap, with_fights
from support.roller import load_seeded_dice, too_small


@pytest.mark.parametrize("name", with_fights())
def test_an_encounter_is_played_to_its_end(page, built, name):
    page.emulate_media(reduced_motion="reduce")
    # The encounters are secret, so they are in the game master's copy if there is one.
    page.goto(min(built.glob(f"**/site/{name}/fight.html")).as_uri())
    load_seeded_dice(page)
    page.locator(".fight-encounter").first.tap()
    page.evaluate(PLAY, len(everyone(page)) + 2)
    told, cards = story(page), page.locator(".fight-bars").all_inner_texts()
    page.evaluate(PLAY, 1)
    assert story(page) != told
    reload(page)
    tap(page, "Undo")
    assert (story(page), page.locator(".fight-bars").all_inner_texts()) == (told, cards)
    assert (too_small(page), serious_findings(page)) == ([], [])
    load_seeded_dice(page)
    page.evaluate(PLAY, 1000)
    assert said(page).endswith(ENDINGS)


def test_a_target_answers_and_cards_say_how_two_stand(page, built):
    page.emulate_media(reduced_motion="reduce")
    page.goto(min(built.glob("**/site/ars-magica-revised/fight.html")).as_uri())
    tap(page, "Toll at the bridge")
    load_seeded_dice(page)
    tap(page, "Roll for everyone")
    card(page, "Sample Shield Grog").tap()
    tap(page, "Edit")
    page.get_by_label("First Strike roll", exact=True).fill("99")
    tap(page, "Save changes")
    card(page, "Footpad 1").tap()
    page.get_by_label("Moves of Footpad 1").get_by_text("Desperate Defence").tap()
    assert (too_small(page), serious_findings(page)) == ([], [])
    page.locator(".tray-roll").tap()
    assert said(page) == "Footpad 1 gives up attacking this round: Desperate Defence."
    card(page, "Footpad 2").tap()
    page.locator(".tray-roll").tap()
    assert "faces Footpad 2, engaged" in card(page, "Sample Shield Grog").inner_text()
