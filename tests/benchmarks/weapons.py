"""`balance`, the site and the opening of its pages, with few weapons and with ten times as many."""

import random
import shutil
from functools import partial

from measuring import ARMSBOOK, cost_of, side_by_side, timed
from running import in_chromium

from support.workbooks import write_workbook

_SIZES = (100, 1000)
_ROLLS = """
    | Roll   | Step   | Ask     | Formula                                                  | Takes off |
    | Attack | Weapon | Weapons |                                                          |           |
    |        | Hit    |         | ROLL("d20") + Attacker[Skill] + Weapon[Aim] > Target[AC] |           |
    |        | Wound  |         | IF(Hit, ROLL(Weapon[Damage]) + Attacker[Might], 0)       | HP        |
"""
_READY = {
    "weapons": "document.querySelector('.listing-count span').textContent",
    "comparison": "document.querySelector('.use')",
}


def armoury(path, count):
    """With 8 characters and 100 foes."""
    pick = random.Random(count).randint

    def fighters(name, number):
        rows = (
            f"\n|{name} {at}|20|{pick(8, 20)}|{pick(0, 6)}|{pick(0, 4)}|Arm {at}|" for at in range(number)
        )
        return "|Name|HP|AC|Skill|Might|Weapon|" + "".join(rows)

    arms = (f"\n|Arm {at}|{pick(1, 3)}d{2 * pick(2, 6)}+{pick(1, 3)}|{pick(0, 3)}|" for at in range(count))
    sheets = {"Party": fighters("Hero", 8), "Foes": fighters("Foe", 100), "Rolls": _ROLLS}
    return write_workbook(path, {"Weapons": "|Name|Damage|Aim|" + "".join(arms)} | sheets)


def weapon_rows(folder, runs):
    books = [armoury(folder / f"arms{count}.xlsx", count) for count in _SIZES]

    def rows(title, work):
        few, many = side_by_side(runs, *(partial(work, book) for book in books))
        memory = f", in {many.megabytes / few.megabytes:.2g} times the memory" if few.megabytes else ""
        yield f"{title}, 100 weapons", f"{few.seconds:.3g} s", ""
        yield (
            f"{title}, 1,000 weapons",
            f"{many.seconds:.3g} s",
            f"{many.seconds / few.seconds:.2g} times{memory}",
        )

    def site(book):
        shutil.rmtree(out := folder / book.stem, ignore_errors=True)
        return cost_of([*ARMSBOOK, "build", book, "--only", "site", "--out", out], folder)

    def opening(name, book):
        page.goto("about:blank")
        address = (folder / book.stem / "gm" / "site" / book.stem / f"{name}.html").as_uri()
        return timed(lambda: (page.goto(address), page.wait_for_function(_READY[name])))

    yield from rows(
        "`balance`", lambda book: cost_of([*ARMSBOOK, "balance", book.stem, "--tables", book], folder)
    )
    yield from rows("The site", site)
    with in_chromium(folder) as page:
        yield from rows("Opening a table's page", partial(opening, "weapons"))
        yield from rows("Opening Comparison", partial(opening, "comparison"))
