import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path

import pytest

from armsbook.exports.offers import Offer
from armsbook.preview import server
from armsbook.preview.answers import answer
from armsbook.preview.saves import is_source
from armsbook.preview.sharing import Sharing
from armsbook.preview.snapshot import Latest, Snapshot, WorkbookTools
from armsbook.preview.viewer import Viewer
from armsbook.problems import Place, Problem, Refusal

PAGE = b"<html><head></head><body>Blades</body></html>"
SITE = {"index.html": PAGE, "épée/rows.js": b"rows"}
BAD = Problem("error", "bad-dice", Place("a.xlsx", "Blades", "C2"), '"<script>" is not dice.', "Type dice.")
GM, PHONE, UNSHARED = Viewer("gm"), Viewer("gm's phone"), Sharing(0, None)


@pytest.fixture(scope="module")
def port():
    latest = Latest()
    latest.show(Snapshot(SITE))
    with server.serving(latest, Latest(), 0, shared=False) as (port, *_):
        yield port


def get(port, path, method="GET", **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=10)
    try:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


def test_it_serves_the_site_with_its_own_script_in_each_page(port):
    status, page = get(port, "/?q=1")
    assert status == 200 and b"Blades" in page and b"live.js" in page
    assert get(port, "/%C3%A9p%C3%A9e/rows.js") == (200, b"rows")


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
    with server._listen(0, shared) as listening:
        assert listening.socket.getsockname()[0] == address


def test_a_chosen_port_that_is_taken_is_refused_and_the_usual_one_gives_way(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        with pytest.raises(Refusal) as refused, server.serving(Latest(), Latest(), taken, False):
            pass
        assert refused.value.problems[0].code == "port-in-use"
        monkeypatch.setattr(server, "USUAL_PORT", taken)
        with server.serving(Latest(), Latest(), taken, False) as (port, *_):
            assert port > taken


@pytest.mark.parametrize("files", [SITE, {}])
def test_problems_are_shown_as_text_with_or_without_a_site(files):
    status, _, page = answer(Snapshot(files, [BAD], version="1 1"), "", GM, UNSHARED)
    assert status == 200 and "a.xlsx › Blades › C2" in page.decode()
    assert b"&lt;script&gt;" in page and b"<script>" not in page


OFFERS = {
    "read": Offer("a-as-read.html", "read", "a.xlsx", lambda: b"hidden sheets"),
    "marked": Offer("a-problems.xlsx", "marked", "a.xlsx", lambda: b"marked"),
}


def test_only_this_computer_gets_a_workbooks_tools():
    tools = WorkbookTools("a.xlsx", "a", OFFERS, 3, lambda: None)
    shown = Snapshot(SITE, [BAD], [tools], version="1 1")
    assert answer(shown, "_preview/0/a-problems.xlsx", GM, UNSHARED).body == b"marked"
    assert answer(shown, "_preview/0/a-problems.xlsx", PHONE, UNSHARED).status == 404
    assert b"hidden sheets" in answer(shown, "_preview/0/a-as-read.html", GM, UNSHARED).body
    assert answer(shown, "_preview/0/a-as-read.html", PHONE, UNSHARED).status == 404
    assert b"Mark as printed" in answer(shown, "", GM, UNSHARED).body
    assert b"_preview/0" not in answer(shown, "", PHONE, UNSHARED).body


def test_a_button_works_only_from_the_preview_page_that_is_current():
    latest, pressed = Latest(), []
    latest.show(Snapshot(SITE, [], [WorkbookTools("a.xlsx", "a", OFFERS, 3, lambda: pressed.append(1))]))
    with server.serving(latest, Latest(), 0, shared=False) as (port, *_):
        own = {"Origin": f"http://127.0.0.1:{port}", "Armsbook-Version": latest.current().version}
        refused = [
            get(port, "/_preview/0/printed", "GET", **own),
            get(port, "/_preview/0/printed", "POST"),
            get(port, "/_preview/0/printed", "POST", **own | {"Origin": "http://tables.example"}),
            get(
                port,
                "/_preview/0/printed",
                "POST",
                **own | {"Origin": "http://a.example", "Host": "a.example"},
            ),
            get(port, "/_preview/0/printed", "POST", **own | {"Armsbook-Version": "an earlier one"}),
        ]
        assert ([status for status, _ in refused], pressed) == ([404, 403, 403, 403, 409], [])
        assert (get(port, "/_preview/0/printed", "POST", **own)[0], pressed) == (200, [1])


def test_open_pages_reload_only_for_a_change_to_the_site():
    latest, versions = Latest(), []
    for shown in (Snapshot(SITE), Snapshot(dict(SITE)), Snapshot(SITE, [BAD]), Snapshot({}, [BAD])):
        latest.show(shown)
        versions.append(latest.news("", 0).split())
    first, same, with_problem, other = versions
    assert first == same != with_problem
    assert first[0] == with_problem[0] != other[0]


def test_a_download_waits_for_the_pdf_that_goes_with_the_pages():
    latest = Latest()
    latest.show(Snapshot(SITE, later=None))
    with server.serving(latest, Latest(), 0, shared=False) as (port, *_), ThreadPoolExecutor() as pool:
        download = pool.submit(get, port, "/print/a.pdf")
        assert get(port, "/")[0] == 200
        latest.show(Snapshot(SITE, later={"print/a.pdf": b"new"}))
        assert download.result() == (200, b"new")


@pytest.mark.parametrize(
    ("name", "matters"),
    [
        ("tables/a/a.xlsx", True),
        ("tables/a/rules.md", True),
        ("tables/a/art/Axe.JPG", True),
        ("tables/a/fonts/Runes.ttf", True),
        ("tables/a/~$a.xlsx", False),
        ("tables/a/.~lock.a.xlsx#", False),
        ("tables/a/5F3A.tmp", False),
        ("build/docs/index.md", False),
    ],
)
def test_which_files_are_worth_a_build(name, matters):
    assert is_source(Path("home", name), Path("home"), Path("home/build")) == matters
