"""Runs MkDocs on staged files, in a scratch folder, since it reads and writes nothing else."""

import io
import json
import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from urllib.parse import unquote

from armsbook.problems import Place, refusal

_INDEX = "site/search/search_index"
# MkDocs keeps its plugins from one build to the next.
_ONE_AT_A_TIME = Lock()


def run_mkdocs(staged: Mapping[str, bytes], exclude_docs: str | None = None) -> dict[str, bytes]:
    """From mkdocs.yml and `docs/…`, the files `site/…`."""
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    # Imported here, after the setting that keeps Material's banner off the terminal.
    from mkdocs.commands.build import build
    from mkdocs.config import load_config
    from mkdocs.exceptions import MkDocsException

    from armsbook.pages.theme import QuickTheme

    with (
        _ONE_AT_A_TIME,
        TemporaryDirectory(prefix="armsbook-", ignore_cleanup_errors=True) as scratch,
        _warnings() as said,
    ):
        for name, content in staged.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(content)
        try:
            config = load_config(str(Path(scratch, "mkdocs.yml")), strict=True, exclude_docs=exclude_docs)
            config.theme = QuickTheme.like(config.theme)
            build(config)
        except MkDocsException as error:
            message = f"MkDocs could not build the site. {' '.join(said.getvalue().split()) or error}"
            fix = "This is a fault in Armsbook, not in your tables. `--only cards` still makes the PDFs."
            raise refusal("site-failed", message, fix, Place("mkdocs.yml")) from error
        return files_under(Path(scratch, "site"), "site/")


def redrawn(
    staged: Mapping[str, bytes], earlier: Mapping[str, bytes], site: Mapping[str, bytes]
) -> dict[str, bytes]:
    """What `run_mkdocs` gives, from the `site` of some `earlier` staged files, in far less time.

    The pages that MkDocs is told to leave out keep their places in the navigation.
    """
    changed = {name.removeprefix("docs/"): it for name, it in staged.items() if earlier.get(name) != it}
    gone = [name.removeprefix("docs/") for name in earlier.keys() - staged.keys()]
    pages = [name for name in changed if name.endswith(".md")]
    drawn = run_mkdocs(staged, "\n".join(["*.*", *(f"!/{name}" for name in pages)])) if pages else {}
    outdated = {page_of(name) if name.endswith(".md") else name for name in (*changed, *gone)}
    files = {name: data for name, data in site.items() if name.removeprefix("site/") not in outdated}
    files |= {f"site/{name}": it for name, it in changed.items() if name not in pages}
    files |= {name: drawn[name] for name in (f"site/{page_of(page)}" for page in pages)}
    return files | _search(site, drawn, outdated)


def _search(site: Mapping[str, bytes], drawn: Mapping[str, bytes], outdated: set[str]) -> dict[str, bytes]:
    """The index of a site, with the entries of the pages just `drawn` in place of the `outdated`."""

    def page(entry: Mapping[str, str]) -> str:
        return unquote(entry["location"].partition("#")[0])

    def as_mkdocs_walks(entry: Mapping[str, str]) -> tuple[list[str], bool, str]:
        *folders, name = page(entry).split("/")
        return folders, name != "index.html", name

    index = json.loads(site[f"{_INDEX}.json"])
    entries = [entry for entry in index["docs"] if page(entry) not in outdated]
    entries += json.loads(drawn[f"{_INDEX}.json"])["docs"] if drawn else []
    text = json.dumps(index | {"docs": sorted(entries, key=as_mkdocs_walks)}, separators=(",", ":"))
    return {f"{_INDEX}.json": text.encode(), f"{_INDEX}.js": f"var __index = {text}".encode()}


def page_of(path: str) -> str:
    return path.removesuffix(".md") + ".html"


def files_under(folder: Path, prefix: str) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@contextmanager
def _warnings() -> Iterator[io.StringIO]:
    """Keeps MkDocs off the terminal."""
    logger, keeper = logging.getLogger("mkdocs"), logging.StreamHandler(said := io.StringIO())
    keeper.setLevel(logging.WARNING)
    propagated, logger.propagate = logger.propagate, False
    logger.addHandler(keeper)
    try:
        yield said
    finally:
        logger.removeHandler(keeper)
        logger.propagate = propagated
