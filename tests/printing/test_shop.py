import os

import pytest

from armsbook.handouts.collect import handouts_of
from armsbook.printing import shop
from armsbook.printing.files import fill, order_for
from armsbook.problems import Report
from support.games import bundled_game


@pytest.fixture
def order(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    shop._shop.cache_clear()
    yield order_for(handouts_of(bundled_game("hero"), Report()), with_reference=True)
    shop._shop().communicate()
    shop._shop.cache_clear()


def test_the_second_process_gives_the_same_bytes(order):
    said = []
    files, problems = shop.send(order, said.append)()
    assert [text for text in said if "laying out" in text] == []
    assert (files, problems) == fill(order)
    assert list(files) == order.names


def test_an_order_is_still_filled_if_the_second_process_dies(order):
    shop._shop().kill()
    assert list(shop.send(order, lambda text: None)()[0]) == order.names
