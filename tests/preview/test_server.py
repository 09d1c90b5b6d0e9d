import socket
from http.client import HTTPConnection
from pathlib import Path

import pytest

from armsbook.preview import server
from armsbook.preview.saves import is_source
from armsbook.preview.showing import Board, Showing
from armsbook.problems import Place, Problem, Refusal

PAGE = b"<html><head></head><body>Blades</body></html>"
SITE = {"index.html": PAGE, "épée/rows.js": b"rows", "sw.js": b"keep a copy"}
BAD = Problem("error", "bad-dice", Place("a.xlsx", "Blades", "C2"), '"<script>" is not dice.', "Type dice.")


@pytest.fixture(scope="module")
def port():
    board = Board()
    board.show(Showing(SITE))
    with server.serving(board, 0, shared=False) as port:
        yield port


def get(port, path, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=10)
    try:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


def test_it_serves_the_site_with_its_own_script_in_each_page(port):
    status, page = get(port, "/?q=1")
    assert status == 200 and b"Blades" in page and b"live.js" in page
    assert get(port, "/%C3%A9p%C3%A9e/rows.js") == (200, b"rows")


def test_the_sites_service_worker_is_not_served(port):
    assert b"unregister" in get(port, "/sw.js")[1]


@pytest.mark.parametrize("path", ["/pyproject.toml", "/../pyproject.toml", "/_preview/panel.html", "/%00"])
def test_it_serves_nothing_else(port, path):
    assert get(port, path)[0] == 404


def test_a_request_under_another_name_is_refused(port):
    assert get(port, "/", Host=f"localhost:{port}")[0] == 200
    assert get(port, "/", Host=f"tables.example:{port}")[0] == 403


@pytest.mark.parametrize(
    ("host", "alone", "shared"),
    [
        ("127.0.0.1:8000", True, True),
        ("192.168.1.20:8000", False, True),
        ("localhost.example", False, False),
        ("", False, False),
    ],
)
def test_sharing_allows_addresses_but_no_strangers_name(host, alone, shared):
    assert (server.is_own_host(host, False), server.is_own_host(host, True)) == (alone, shared)


@pytest.mark.parametrize(("shared", "address"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_it_listens_on_loopback_unless_shared(shared, address):
    with server._listen(Board(), 0, shared) as listening:
        assert listening.socket.getsockname()[0] == address


def test_a_chosen_port_that_is_taken_is_refused_and_the_usual_one_gives_way(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        with pytest.raises(Refusal) as refused, server.serving(Board(), taken, False):
            pass
        assert refused.value.problems[0].code == "port-in-use"
        monkeypatch.setattr(server, "USUAL_PORT", taken)
        with server.serving(Board(), taken, False) as port:
            assert port > taken


@pytest.mark.parametrize("files", [SITE, {}])
def test_problems_are_shown_as_text_with_or_without_a_site(files):
    status, _, page = Showing(files, [BAD]).answer("", True)
    assert status == 200 and "a.xlsx › Blades › C2" in page.decode()
    assert b"&lt;script&gt;" in page and b"<script>" not in page


def test_only_this_computer_gets_the_marked_up_copy():
    showing = Showing(SITE, [BAD], {"a-problems.xlsx": lambda: b"marked"})
    assert showing.answer("_preview/a-problems.xlsx", True).body == b"marked"
    assert showing.answer("_preview/a-problems.xlsx", False).status == 404
    assert b"a-problems.xlsx" not in showing.answer("", False).body


def test_open_pages_are_told_only_of_a_real_change():
    board, versions = Board(), []
    for showing in (Showing(SITE), Showing(dict(SITE)), Showing(SITE, [BAD])):
        board.show(showing)
        versions.append(board.news("", 0))
    assert versions[0] == versions[1] != versions[2]


@pytest.mark.parametrize(
    ("name", "matters"),
    [
        ("tables/a/a.xlsx", True),
        ("tables/a/rules.md", True),
        ("tables/a/fonts/Runes.ttf", True),
        ("tables/a/~$a.xlsx", False),
        ("tables/a/.~lock.a.xlsx#", False),
        ("tables/a/5F3A.tmp", False),
        ("build/docs/index.md", False),
    ],
)
def test_which_files_are_worth_a_build(name, matters):
    assert is_source(Path("home", name), Path("home"), Path("home/build")) == matters
