"""The preview as phones find it. 127.0.0.2 stands for this computer's address on a network."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
import segno

from armsbook.commands.editing_loop import EditingLoop
from armsbook.exports.offers import Offer
from armsbook.preview import server, sharing
from armsbook.preview.snapshot import Latest, Snapshot, WorkbookTools
from armsbook.problems import Place, Problem
from support.secrets import copies_of, holding
from support.workbooks import set_cells, write_workbook

LAN = "127.0.0.2"
PAGE = b"<html><head></head><body>%s</body></html>"
on_loopback = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")


def ask(address, method="GET", **headers):
    parts = urlsplit(address)
    connection = HTTPConnection(parts.hostname, parts.port, timeout=10)
    try:
        connection.request(method, parts.path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


@contextmanager
def previewing(shared, monkeypatch):
    monkeypatch.setattr(sharing, "network_addresses", lambda: [LAN])
    latest, for_players = Latest(), Latest()
    problem = Problem("error", "bad-dice", Place("a.xlsx", "Arms", "B3", "Lich bane"), "Not dice.", "")
    tools = WorkbookTools("a.xlsx", "a", {"read": Offer("read.html", "read", "a.xlsx", lambda: b"Lich")})
    latest.show(Snapshot({"index.html": PAGE % b"Vorpal"}, [problem], [tools], has_gm_copy=True))
    for_players.show(Snapshot({"index.html": PAGE % b"Axe"}))
    with server.serving(latest, for_players, 0, shared) as preview:
        yield f"http://127.0.0.1:{preview.port}", f"http://{LAN}:{preview.port}"


def press(home, button):
    return ask(f"{home}/_preview/{button}", "POST", Origin=home)[0]


def gm_address(home):
    return re.search(r"<figcaption>(\S*_gm/\S+)</figcaption>", ask(f"{home}/_preview/share.html")[1])[1]


@on_loopback
def test_nothing_listens_on_the_network_before_share_is_pressed_or_after_it_is_stopped(monkeypatch):
    with previewing(False, monkeypatch) as (home, lan):
        with pytest.raises(ConnectionRefusedError):
            ask(lan)
        assert press(home, "share") == 200
        assert "Axe" in ask(lan)[1]
        first = gm_address(home)
        page = ask(f"{home}/_preview/share.html")[1]
        for address in (f"{lan}/", first):
            assert segno.make_qr(address, error="m").svg_inline(light="#fff", omitsize=True) in page
        assert press(home, "unshare") == 200
        with pytest.raises(ConnectionRefusedError):
            ask(lan)
        press(home, "share")
        assert ask(first)[0] == 404 and "Vorpal" in ask(gm_address(home))[1]


@on_loopback
def test_who_sees_what(monkeypatch):
    with previewing(True, monkeypatch) as (home, lan):
        key = gm_address(home)
        for address in (home, key):
            assert "Vorpal" in (page := ask(address)[1]) and "Lich bane" in page
        assert "Lich" in ask(f"{home}/_preview/0/read.html")[1]
        paths = ("/", "/_players/", "/_gm//", "/_preview/share.html", "/_preview/0/read.html", "/gm/site/")
        pages = [ask(lan + path)[1] for path in paths]
        pages += [ask(f"{home}/_players/")[1], ask(home, **{"X-Forwarded-For": "192.0.2.1"})[1]]
        assert [page for page in pages if re.search("Vorpal|Lich|_gm/|data-press", page)] == []
        assert "Axe" in pages[0] and "Axe" in pages[-2]
        assert len(key.split("/")[-2]) >= 22 and "<svg" not in ask(f"{key}_preview/share.html")[1]


@on_loopback
def test_only_this_computers_own_page_starts_or_stops_sharing(monkeypatch):
    with previewing(True, monkeypatch) as (home, lan):
        assert press(lan, "unshare") == ask(f"{home}/_preview/unshare", "POST", Origin=lan)[0] == 403
        assert (ask(f"{home}/_preview/unshare")[0], ask(lan)[0]) == (404, 200)
        key = gm_address(home)
        press(home, "unshare")
        assert [ask(lan)[0], ask(key)[0], press(lan, "share"), ask(home)[0]] == [403, 403, 403, 200]


class Table:
    """The editing loop, and all that it has offered to phones since the last save."""

    def __init__(self, tmp_path):
        self.latest, self.for_players, self.offered = Latest(), Latest(), {}
        show = self.for_players.show

        def keep(snapshot):
            files = {**snapshot.site, **(snapshot.later or {})}
            self.offered |= {f"{len(self.offered)}/{name}": data for name, data in files.items()}
            assert not snapshot.problems
            show(snapshot)

        self.for_players.show = keep
        self.loop = EditingLoop([tmp_path / "tables"], tmp_path / "build", self.latest, self.for_players)

    def save(self):
        self.offered = {}
        self.loop.tick(True)
        return copies_of(self.offered)[0]


def test_a_row_marked_secret_in_a_save_with_an_error_is_taken_from_the_players(tmp_path):
    arms = (
        "| Name | DC | Copies | Secret |\n| Axe | 3 | 1 | |\n| Vorpal | 9 | 1 | |\n| Zweihander | 5 | 1 | |"
    )
    workbook, table = write_workbook(tmp_path / "tables" / "arms.xlsx", Arms=arms), Table(tmp_path)
    assert holding(table.save(), "Vorpal")
    set_cells(workbook, "Arms", {"C2": "lots"})
    assert holding(table.save(), "Vorpal")

    set_cells(workbook, "Arms", {"D3": "yes"})
    assert holding(table.save(), "Vorpal") == []
    shown = table.latest.current()
    assert b"Vorpal" in shown.site["arms/arms.html"] and "held-back" in [it.code for it in shown.problems]
    assert not (tmp_path / "build" / "print" / "arms-cards.pdf").exists()

    set_cells(workbook, "Arms", {"C2": 1})
    assert holding(offered := table.save(), "Vorpal") == [] and holding(offered, "Zweihander")


def test_while_the_players_pages_are_being_remade_a_phone_waits_for_them():
    (latest := Latest()).show(Snapshot({"index.html": b"Vorpal"}))
    latest.start_work(hold=True)
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(latest.current)
        assert not wait([asked], 0.05).done
        latest.show(Snapshot({"index.html": b"Axe"}))
        assert asked.result().site == {"index.html": b"Axe"}


def test_phones_get_nothing_that_an_earlier_run_made(tmp_path):
    workbook = write_workbook(
        tmp_path / "tables" / "arms.xlsx", Arms="| Name | Copies |\n| Axe | 1 |\n| Vorpal | 1 |"
    )
    Table(tmp_path).save()
    set_cells(workbook, "Arms", {"B2": "lots", "C1": "Secret", "C3": "yes"})
    assert (table := Table(tmp_path)).save() == {}
    assert b"Vorpal" in table.latest.current().site["arms/arms.html"]
