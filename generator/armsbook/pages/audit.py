"""The audit: each figure that the rules give, against the one in force."""

from armsbook.pages.links import Links
from armsbook.pages.page import Findable, Page


def audit_page(links: Links) -> Page | None:
    audits, found, notes = [], [], dict[str, None]()
    for table in links.game.tables.values():
        if not (audit := table.declared.audit):
            continue
        pairs = {row: {row.values[audit.derived], row.values[audit.in_force]} for row in table.rows}
        differing = [row for row, figures in pairs.items() if len(figures) == 2]
        agreeing = [row for row, figures in pairs.items() if len(figures) == 1 and None not in figures]
        if differing or agreeing:
            audits.append({"table": table, "differing": differing, "agreeing": agreeing})
            rulings = " ".join(table.text(row, audit.ruling) for row in differing)
            found.append(Findable(f"_{links.table_name(table)}", f"{table.title}: rulings", rulings))
            notes |= {audit.note: None} if audit.note else {}
    if not audits:
        return None
    return Page(
        "audit", "Audit", links.render("audit.html", audits=audits, notes=notes), " ".join(notes), found
    )
