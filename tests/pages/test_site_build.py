import json
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from armsbook.pages.run_mkdocs import run_mkdocs
from armsbook.problems import Refusal
from support.sites import duel, read_page, site_of, staged, write_csv
from support.workbooks import edit_row


def kept_by_worker(site):
    first = (site / "sw.js").read_text(encoding="utf-8").splitlines()[0]
    return json.loads(first.removeprefix("const BUILD = ").removesuffix(";"))


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    """Two games built, one of them edited, and both built again."""
    folder = tmp_path_factory.mktemp("edited")
    paths = write_csv(folder / "gear.csv", "Name,Damage", "Axe,1d8", "Club,1d4"), duel(folder).parent
    site_of(folder / "before", *paths)
    edit_row(folder / "duel" / "duel.xlsx", "Blades", "Dirk", {"Name": "Stiletto"})
    site_of(folder / "after", *paths)
    return folder, paths


def test_a_phone_downloads_again_only_what_changed(edited):
    before, after = (kept_by_worker(edited[0] / name / "site") for name in ("before", "after"))
    changed = {path for path, stamp in after["files"].items() if before["files"][path] != stamp}
    assert {path.split("/")[0] for path in changed} == {"duel"}
    assert before["stamp"] != after["stamp"]
    assert not [path for path in after["files"] if path.endswith((".pdf", ".map")) or "lunr/" in path]


def test_the_root_mkdocs_yml_builds_the_staged_pages(edited, tmp_path):
    root = Path(__file__).parents[2]
    shutil.copy(root / "mkdocs.yml", tmp_path)
    shutil.copytree(root / "templates" / "site", tmp_path / "templates" / "site")
    shutil.copytree(edited[0] / "after" / "docs", tmp_path / "build" / "docs")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict"], cwd=tmp_path, check=True)
    assert "Stiletto" in read_page(tmp_path / "build" / "site" / "duel" / "blades.html").one(".rows").text


def test_every_block_of_code_in_the_manual_is_drawn_as_one(edited):
    pages = list((edited[0] / "after" / "site" / "manual").glob("*.html"))
    assert len(pages) > 20
    assert [path.name for path in pages if "```" in path.read_text(encoding="utf-8")] == []


def test_a_warning_from_mkdocs_is_a_problem_and_is_not_printed(capfd):
    with pytest.raises(Refusal) as refused:
        run_mkdocs({"docs/index.md": b"[gone](gone.md)", "mkdocs.yml": b"site_name: Test"})
    assert [problem.code for problem in refused.value.problems] == ["site-failed"]
    assert capfd.readouterr() == ("", "")


def test_staged_files_grow_in_step_with_the_rows(tmp_path):
    def size(rows):
        path = write_csv(tmp_path / "gear.csv", "Name,Damage", *(f"Axe {n},1d6" for n in range(rows)))
        return sum(map(len, staged(path)[0].files.values()))

    assert size(2000) < 10.5 * size(200)


def test_every_link_of_the_bundled_site_leads_somewhere_in_it(built):
    site = built / "site"
    pages = {path: read_page(path) for path in site.rglob("*.html") if path.name != "404.html"}
    anchors = {path: {it.attributes.get("id") for it in page.walk()} for path, page in pages.items()}
    broken = []
    for path, page in pages.items():
        for element in page.walk():
            url = urlsplit(element.attributes.get("href") or element.attributes.get("src") or "")
            if url.netloc:
                assert element.tag == "a", f"{path} loads {url.geturl()}"
                continue
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            to_anchor = url.fragment and "=" not in url.fragment
            if not target.is_file() or (to_anchor and unquote(url.fragment) not in anchors[target]):
                broken.append(f"{path.relative_to(site)}: {url.geturl()}")
    assert not broken


def test_every_released_page_and_every_anchor_in_a_game_is_still_there(built):
    """Each line of the list is a page of the first release, then its anchors."""
    lines = Path(__file__).with_name("released_addresses.txt").read_text(encoding="utf-8").splitlines()
    gone = []
    for name, *anchors in map(str.split, lines):
        there = {it.attributes.get("id") for it in read_page(built / "site" / name).walk()}
        gone += [f"{name}#{anchor}" for anchor in anchors if anchor not in there]
    assert len(lines) == 78
    assert gone == []
