"""Sources and assumptions: whose rules these are, which figures are not theirs, and where to change them."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from armsbook.game.model import Game, Table
from armsbook.language.values import Row, show
from armsbook.language.working import ORIGINS
from armsbook.pages.links import Links
from armsbook.pages.page import Findable, Page
from armsbook.rulebook import schema


class Claim(NamedTuple):
    """A setting, some figures or a step, with where it comes from."""

    title: str
    origin: str | None
    help: str = ""
    value: str = ""
    # The sheet and the cells that hold it.
    cells: str = ""
    link: str = ""


def sources_page(links: Links) -> Page | None:
    game, rules = links.game, links.game.rules
    settings = list(_settings(game))
    figures = [claim for table in game.tables.values() for claim in _figures(links, table)]
    steps = list(_steps(game))
    if not (rules.sources or rules.assumptions or settings or figures or steps):
        return None
    sections = {
        "_sources": ("Sources", [f"{source.title} {source.by}" for source in rules.sources]),
        "_assumptions": ("Assumptions", list(rules.assumptions.values())),
        "_settings": ("Settings", [claim.title for claim in settings]),
        "_figures": ("Figures from elsewhere", [claim.title for claim in figures]),
        "_steps": ("Rules from elsewhere", [claim.title for claim in steps]),
    }
    found = [
        Findable(key, title, "\n".join(texts), True) for key, (title, texts) in sections.items() if texts
    ]
    html = links.render("sources.html", settings=settings, figures=figures, steps=steps)
    return Page("sources", "Sources and assumptions", html, "", found)


def _settings(game: Game) -> Iterator[Claim]:
    for key, setting in game.settings.items():
        place, declared = setting.place, setting.declared
        cells = f"{place.sheet} › {place.cell}" if place.cell else "Not in the workbook: add it to Settings"
        value = show(setting.value, declared.signed) or "blank"
        credited = game.rules.settings[key].credited
        was = f" As published: {show(credited)}." * (setting.origin == "house" and credited is not None)
        yield Claim(declared.label, setting.origin, (setting.help + was).strip(), value, cells)


def _figures(links: Links, table: Table) -> Iterator[Claim]:
    """The whole table, then the columns and the rows that come from somewhere else than it does."""
    if not table.rows:
        return
    origin, page = table.declared.origin or "source", links.to_table(table)
    if origin != "source":
        yield Claim(
            f"{table.title}: the table", origin, table.declared.help, "", _cells(table, table.rows), page
        )
    for key, column in table.columns.items():
        if column.origin not in (None, origin) and key in table.rows[0].letters:
            cells = _cells(table, table.rows, key)
            yield Claim(f"{table.title}: {column.label} column", column.origin, column.help, "", cells, page)
    for key, step in table.declared.derived.items():
        if step.origin != links.game.rules.tables[table.key].derived[key].origin and not step.hidden:
            why = "It is worked out from a setting that is a house rule."
            yield Claim(f"{table.title}: {step.label} column", step.origin, why, link=page)
    for own, run in groupby(table.rows, key=lambda row: row.values.get("origin")):
        if own in ORIGINS and own not in (None, origin):
            rows = list(run)
            names = ", ".join(dict.fromkeys(row.label for row in rows))
            yield Claim(f"{table.title}: {names}", own, "", "", _cells(table, rows), links.to_row(rows[0]))


def _cells(table: Table, rows: list[Row], key: str | None = None) -> str:
    """`Melee › A2:K49`, or one column of that."""
    letters = (
        [rows[0].letters[key]] if key else sorted(rows[0].letters.values(), key=lambda it: (len(it), it))
    )
    corners = (f"{letters[0]}{rows[0].line}", f"{letters[-1]}{rows[-1].line}")
    return f"{table.sheet} › {':'.join(dict.fromkeys(corners))}"


def _steps(game: Game) -> Iterator[Claim]:
    for table in game.rules.tables.values():
        yield from _differing(table.title, table.derived, "source")
    for procedure in (*game.rules.actions.values(), *game.rules.formulas.values()):
        origin = procedure.origin or "source"
        if origin != "source":
            yield Claim(procedure.title, origin, procedure.help)
        yield from _differing(procedure.title, procedure.steps, origin)


def _differing(title: str, steps: schema.Steps, usual: str) -> Iterator[Claim]:
    for step in steps.values():
        if step.origin not in (None, usual):
            yield Claim(f"{title}: {step.label}", step.origin, step.help)
