"""The whole site: every game's pages and the manual, staged as plain files."""

import json
from collections.abc import Sequence
from importlib.metadata import version
from importlib.resources import files
from urllib.parse import quote

from armsbook import bundled
from armsbook.pages.look import marks_style, with_icons
from armsbook.pages.offline import service_worker
from armsbook.pages.page import TEMPLATES, as_html, as_yaml, bundle
from armsbook.pages.roller_data import language_script
from armsbook.pages.run_mkdocs import files_under
from armsbook.pages.stage import StagedGame

_LUNR = "contrib/search/templates/search/lunr.js"
_TITLE_FONT = ("Alegreya-Bold.ttf", "Alegreya-OFL.txt")


def stage_site(
    games: Sequence[StagedGame], two_copies: bool = False, with_manual: bool = True
) -> dict[str, bytes]:
    """mkdocs.yml and `docs/…`, without the downloads that they link to under `print/`."""
    # The site takes its name, logo and colour from this game.
    lead = games[0] if len(games) == 1 else next((game for game in games if game.is_named), None)
    docs = {path: data for game in games for path, data in game.files.items()}
    docs |= with_icons(files_under(bundled.SITE / "manual", "manual/")) if with_manual else {}
    docs |= files_under(TEMPLATES / "theme", ".theme/") | files_under(TEMPLATES / "static", "")
    docs |= {f"assets/{name}": (bundled.TEMPLATES / "fonts" / name).read_bytes() for name in _TITLE_FONT}
    docs["assets/lunr.js"] = files("mkdocs").joinpath(_LUNR).read_bytes()
    names = {"name": lead.title, "short_name": lead.title} if lead else {}
    texts = {
        "index.md": _home(games, with_manual),
        "manifest.webmanifest": json.dumps(json.loads(docs["manifest.webmanifest"]) | names),
        "assets/armsbook.js": f"{language_script()}\n{bundle('scripts')}",
        "assets/armsbook.css": f"{bundle('styles')}\n{marks_style()}",
        "assets/look.css": lead.accent_style if lead else "",
    }
    docs |= {path: text.encode() for path, text in texts.items()}
    config = _config(games, lead, two_copies, with_manual)
    docs["sw.js"] = service_worker(docs, config, games).encode()
    return {f"docs/{path}": content for path, content in docs.items()} | {"mkdocs.yml": config.encode()}


def _config(games: Sequence[StagedGame], lead: StagedGame | None, two_copies: bool, has_manual: bool) -> str:
    """It names only each game's first page, so that the manual need not be redrawn when a game gains one."""
    text = (TEMPLATES / "mkdocs.yml").read_text(encoding="utf-8")
    text += f"  manual: {as_yaml(has_manual)}\n  copies: {1 + two_copies}\n"
    if lead:
        text = text.replace("site_name: Armsbook", f"site_name: {as_yaml(as_html(lead.title))}")
        text += f"  logo: {as_yaml(quote(lead.logo))}\n"
    nav = [{"Home": "index.md"}, *({as_html(it.title): f"{it.folder}/quick-reference.md"} for it in games)]
    text += "\nnav:\n" + "".join(f"  - {as_yaml(entry)}\n" for entry in nav)
    text += (TEMPLATES / "manual-nav.yml").read_text(encoding="utf-8") * has_manual
    return f"# Staged for mkdocs-material {version('mkdocs-material')}.\n{text}"


def _home(games: Sequence[StagedGame], has_manual: bool) -> str:
    # On one line, so that Markdown takes it as one block of HTML whatever the cells hold.
    entries = " ".join("".join(game.html for game in games).split())
    listing = f'<div class="games" data-search-exclude="true">{entries}</div>'
    page, _, more = (bundled.SITE / "index.md").read_text(encoding="utf-8").partition("<!-- manual -->\n")
    if len(games) == 1:
        page = page.replace("# Combat reference", f'<h1 id="combat-reference">{as_html(games[0].title)}</h1>')
    return (page + more * has_manual).replace("<!-- games -->", listing)
