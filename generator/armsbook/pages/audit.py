"""The audit: each figure that the rules give, against the one in force."""

from typing import NamedTuple

from armsbook.game.model import Table
from armsbook.pages.links import Links
from armsbook.pages.page import Findable, Page, render
from armsbook.rulebook import schema


class Figure(NamedTuple):
    name: str
    link: str
    derived: str
    in_force: str
    ruling: str
    # The cell that overrides it, or would.
    cell: str | None


class Audited(NamedTuple):
    table: Table
    declared: schema.Audit
    differing: list[Figure]
    agreeing: list[Figure]


def audit_page(links: Links) -> Page | None:
    audits = [
        _audited(links, table, audit)
        for table in links.game.tables.values()
        if (audit := table.declared.audit)
    ]
    audits = [audit for audit in audits if audit.differing or audit.agreeing]
    if not audits:
        return None
    differing, agreeing = sum(len(it.differing) for it in audits), sum(len(it.agreeing) for it in audits)
    notes = list(dict.fromkeys(it.declared.note for it in audits if it.declared.note))
    html = render(
        "audit.html", audits=audits, notes=notes, differing=differing, agreeing=agreeing, links=links
    )
    found = [
        Findable(
            f"_{links.table_name(it.table)}",
            f"{it.table.title}: rulings",
            " ".join(figure.ruling for figure in it.differing),
        )
        for it in audits
    ]
    return Page("audit", "Audit", html, " ".join(notes), found)


def _audited(links: Links, table: Table, audit: schema.Audit) -> Audited:
    audited = Audited(table, audit, [], [])
    for row in table.rows:
        derived, in_force = row.values[audit.derived], row.values[audit.in_force]
        if derived is None and in_force is None:
            continue
        figure = Figure(
            links.name_of(row),
            links.to_row(row),
            table.text(row, audit.derived),
            table.text(row, audit.in_force),
            table.text(row, audit.ruling),
            row.cell(audit.override) if audit.override in row.letters else None,
        )
        (audited.agreeing if derived == in_force else audited.differing).append(figure)
    return audited
