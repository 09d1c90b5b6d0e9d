"""Runs MkDocs on the staged files, for only the pages that an earlier build does not already have."""

import json
import logging
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import jinja2

from armsbook.language.values import Json
from armsbook.problems import Place, refusal

THEME = ".theme/"
_INDEX = "search/search_index"
# It keeps a page's place in the navigation, and MkDocs neither writes nor indexes it.
_STAND_IN = b"---\ntemplate: nothing.html\nsearch:\n  exclude: true\n---\n"


def page_of(path: str) -> str:
    return path.removesuffix(".md") + ".html"


def publish(docs: Mapping[str, bytes], config: str, folder: Path, previous: Path | None) -> None:
    config = f"# Staged for mkdocs-material {version('mkdocs-material')}.\n{config}"
    reused = _unchanged_pages(docs, config, previous) if previous else []
    shutil.rmtree(folder / "docs", ignore_errors=True)
    _write(folder, {"mkdocs.yml": config.encode()})
    _write(folder / "docs", {**docs, **dict.fromkeys(reused, _STAND_IN)})
    order = _run_mkdocs(folder / "mkdocs.yml")
    if previous and reused:
        _write(folder / "docs", {path: docs[path] for path in reused})
        pages = [page_of(path) for path in reused]
        _write(folder / "site", {page: (previous / "site" / page).read_bytes() for page in pages})
        _merge_search(folder / "site", previous / "site", set(pages), order)


def _unchanged_pages(docs: Mapping[str, bytes], config: str, previous: Path) -> list[str]:
    """A page depends on its own file, the theme, the navigation and which other files there are."""

    def same(path: str, content: bytes) -> bool:
        return (previous / path).is_file() and (previous / path).read_bytes() == content

    framed = all(same(f"docs/{path}", content) for path, content in docs.items() if path.startswith(THEME))
    if not (framed and same("mkdocs.yml", config.encode()) and (previous / f"site/{_INDEX}.json").is_file()):
        return []
    pages = (path for path in docs if path.endswith(".md") and (previous / "site" / page_of(path)).is_file())
    return [path for path in pages if same(f"docs/{path}", docs[path])]


def _run_mkdocs(config_file: Path) -> list[str]:
    """Returns the path of each page, in the order that it was indexed."""
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    # Imported here, after the setting that keeps Material's banner off the terminal.
    from mkdocs.commands.build import build
    from mkdocs.config import load_config
    from mkdocs.exceptions import MkDocsException
    from mkdocs.structure.files import get_files

    with _warnings() as said:
        try:
            config = load_config(str(config_file), strict=True)
            _keep_compiled_templates(config.theme)
            build(config)
        except MkDocsException as error:
            message = f"MkDocs could not build the site. {' '.join(said) or error}"
            fix = "This is a fault in Armsbook, not in your tables. `--only cards` still makes the PDFs."
            raise refusal("site-failed", message, fix, Place("mkdocs.yml")) from error
    return [file.dest_uri for file in get_files(config).documentation_pages()]


class _CompiledTemplates(jinja2.BytecodeCache):
    """In memory, by name. Jinja itself checks each against a checksum of its source."""

    def __init__(self) -> None:
        self._compiled: dict[str, bytes] = {}

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        return name

    def load_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        bucket.bytecode_from_string(self._compiled.get(bucket.key, b""))

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        self._compiled[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _CompiledTemplates()


def _keep_compiled_templates(theme: Any) -> None:
    """Under `serve`, compiling the theme anew would be a third of each run of MkDocs."""
    environment = theme.get_env()
    environment.bytecode_cache = _COMPILED
    theme.get_env = lambda: environment


@contextmanager
def _warnings() -> Iterator[list[str]]:
    """Keeps MkDocs off the terminal."""
    said: list[str] = []

    class Keeper(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            said.append(record.getMessage())

    logger, keeper = logging.getLogger("mkdocs"), Keeper(logging.WARNING)
    propagated, logger.propagate = logger.propagate, False
    logger.addHandler(keeper)
    try:
        yield said
    finally:
        logger.removeHandler(keeper)
        logger.propagate = propagated


def _merge_search(site: Path, earlier: Path, reused: set[str], order: list[str]) -> None:
    def page(entry: Json) -> str:
        return unquote(entry["location"].partition("#")[0])

    index, old = (json.loads((folder / f"{_INDEX}.json").read_bytes()) for folder in (site, earlier))
    places = {path: place for place, path in enumerate(order)}
    entries = index["docs"] + [entry for entry in old["docs"] if page(entry) in reused]
    index["docs"] = sorted(entries, key=lambda entry: places[page(entry)])
    text = json.dumps(index, separators=(",", ":"))
    _write(site, {f"{_INDEX}.json": text.encode(), f"{_INDEX}.js": f"var __index = {text}".encode()})


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
