"""A page, and the Markdown file that MkDocs is given for it.

What people see is finished HTML in the file's front matter, which the theme puts on the page as it is.
So Markdown never reads a cell, and a long table costs MkDocs nothing. The body is what search finds.
"""

import html
import json
import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import Literal, NamedTuple

import jinja2

from armsbook import bundled
from armsbook.handouts import icons
from armsbook.handouts.direction import direction_of
from armsbook.handouts.document import Block, Bullets, Grid, Heading, Paragraph, Text, words_of
from armsbook.pages.direction import directed, with_figures_apart
from armsbook.pages.wordy import columns_of_words, wordy_columns
from armsbook.words import printable, slug

TEMPLATES = bundled.TEMPLATES / "site"
# YAML reads the first two as line breaks and refuses the others.
_NOT_YAML = re.compile("[\u2028\u2029\ufeff\ufffe\uffff]")
_MARKUP = re.compile(r"[!-/:-@\[-`{-~]")
# What leads to a page: one of three parts of the bar, the menu, or the party's page.
Way = Literal["first", "tables", "tools", "menu", "party"]


class Findable(NamedTuple):
    """A place on a page that search leads to."""

    anchor: str
    title: str
    # Of several lines, search shows those that match.
    text: str = ""
    # It is also in the page's table of contents.
    listed: bool = False


class Page(NamedTuple):
    # The name of its file, without the ending.
    name: str
    title: str
    html: str
    # What search shows under the title.
    about: str = ""
    findables: Sequence[Findable] = ()
    # The name and text of each further file that it loads.
    scripts: Sequence[tuple[str, str]] = ()
    way: Way = "menu"


def bundle(kind: str, *parts: str) -> str:
    """The joined text of what bundles.toml lists: all of that kind, or only some `parts`."""
    listed = tomllib.loads((TEMPLATES / "assets" / "bundles.toml").read_text(encoding="utf-8"))[kind]
    names = (name for part in parts or listed for name in listed[part])
    return "\n".join((TEMPLATES / "assets" / name).read_text(encoding="utf-8") for name in names)


def render(template: str, **values: object) -> str:
    return printable(_environment().get_template(template).render(values))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES / "pages"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    filters = (columns_of_words, directed, direction_of, slug, with_figures_apart, words_of, wordy_columns)
    environment.filters |= {it.__name__: it for it in filters}
    environment.filters["icon_svg"] = icons.svg
    return environment


def as_yaml(value: object) -> str:
    """JSON is YAML, and is far quicker to write."""
    return _NOT_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def as_html(text: str) -> str:
    """Text on one line. MkDocs and its theme take every title to be HTML."""
    return html.escape(" ".join(printable(text).split()))


def markdown_of(page: Page, title: str, parts: Mapping[str, str]) -> str:
    """The staged file. `title` names the page among those of every game; the theme places the `parts`."""
    hidden = ["navigation", *([] if any(found.listed for found in page.findables) else ["toc"])]
    front = {"title": as_html(title), "hide": hidden, **parts}
    body = [f'<h1 id="_page">{as_html(title)}</h1>', f"<div>{_findable(page.about)}</div>"]
    for listed, run in groupby(page.findables, key=lambda found: found.listed):
        # Only a Markdown heading gets into the contents, but HTML is many times quicker to index.
        texts = list(map(_listed if listed else _unlisted, run))
        body += texts if listed else ["\n".join(["<div>", *texts, "</div>"])]
    fields = "".join(f"{key}: {as_yaml(value)}\n" for key, value in front.items())
    return f"---\n{fields}---\n\n" + "\n\n".join(body) + "\n"


def text_of(blocks: Iterable[Block]) -> str:
    """The words of some blocks, for search."""

    def words(text: Text) -> str:
        return "".join(span.text for span in text if not span.badge)

    lines: list[str] = []
    for block in blocks:
        match block:
            case Heading():
                lines.append(f"{block.text}:")
            case Paragraph():
                lines.append(words(block.text))
            case Bullets():
                lines += map(words, block.items)
            case Grid():
                lines.append(" · ".join(filter(None, (block.title, *block.header))))
                lines += (" · ".join(entry.text for entry in row) for row in block.rows)
    return "\n".join(filter(None, lines))


def _listed(found: Findable) -> str:
    title = _MARKUP.sub(lambda mark: f"&#{ord(mark[0])};", " ".join(printable(found.title).split()))
    return f'## {title} {{ id="{found.anchor}" }}\n\n<div>{_findable(found.text)}</div>'


def _unlisted(found: Findable) -> str:
    return f'<h2 id="{found.anchor}">{as_html(found.title)}</h2>{_findable(found.text)}'


def _findable(text: str) -> str:
    if "\n" in text:
        return "".join(f"<p>{_findable(line)}</p>" for line in text.split("\n") if line)
    return as_html(text)
