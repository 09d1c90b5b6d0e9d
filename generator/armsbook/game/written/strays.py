"""Cells that are not what a formula expects: words for a number or dice, or a word misspelt.

Excel ranks `19-20` above every number and leaves `2 sp` out of a total, and says nothing. A roll would
meet such a cell only in play.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product

from armsbook.game.model import Draft
from armsbook.language.excel.arithmetic import NUMERAL
from armsbook.language.excel.comparing import YES_NO
from armsbook.language.excel.scope import Uses
from armsbook.language.excel.units import family_of, measure
from armsbook.language.kinds import DICE, NUMBER, Kind
from armsbook.language.notation import Dice, parse_dice
from armsbook.language.values import Value, show
from armsbook.problems import Place, Refusal, Report
from armsbook.reading.names import listed
from armsbook.rulebook.check import Written
from armsbook.words import closest, fold, quoted


def report_strays(game: Draft, report: Report) -> None:
    told = {problem.place for problem in report.problems if problem.severity != "note"}
    for formula in game.formulas.written:
        for key, cells in _columns(game, formula.uses):
            kind, words = formula.uses.expects[key], {"", *formula.uses.words}
            wanted, fix = str(kind), "Type dice like 1d6+1." if kind == DICE else "Type one plain number."
            for unit in kind.of:
                wanted, fix = f"a number in {unit}", f"Type one number and its unit, like 5 {unit}."
            units = {it[1] for _, value in cells if kind.of and (it := measure(value))} - {""}
            strays = [it for it in cells if it[0] not in told and _is_stray(it[1], kind, words, units)]
            if not strays:
                continue
            (place, value), at = strays[0], formula.place
            message = f"{formula.label} ({at.sheet} › {at.cell}) takes this as {wanted}"
            message += f", and {quoted(show(value))} is not."
            fix += " Or give such cells an answer with IFERROR."
            fix += f" So too in {listed(it.cell or '' for it, _ in strays[1:])}." * (len(strays) > 1)
            report.error("wrong-value", place, message, fix)
            told |= {it for it, _ in strays}
        _report_near_misses(game, formula, told, report)


def _report_near_misses(game: Draft, formula: Written, told: set[Place], report: Report) -> None:
    """A test for "rare" passes over a cell that says rair, and a test for "raer" over every cell."""
    uses, at = formula.uses, formula.place
    for table_key, key in sorted(uses.columns):
        table = game.all_tables[table_key]
        if key == "name" or key not in uses.sought or key not in table.columns:
            continue
        texts = {row: fold(it) for row in table.rows if isinstance(it := row.values[key], str)}
        counts, first = Counter(texts.values()), {text: row for row, text in reversed(texts.items())}
        for (text, row), word in product(first.items(), sorted(uses.sought[key])):
            if text in uses.words or (counts[word] and counts[text] > 1) or not _are_alike(text, word):
                continue
            if (place := table.place(row, key) if counts[word] else at) not in told:
                told.add(place)
                message = f"{formula.label} ({at.sheet} › {at.cell}) looks for {quoted(word)}, and so passes "
                message += f"over {quoted(row.values[key])} in {table.sheet} › {table.place(row, key).cell}."
                fix = "Spell them alike. If they are different things, test for both in the formula."
                report.error("near-miss", place, message, fix)


def _are_alike(one: str, other: str) -> bool:
    """Not Tier 1 and Tier 2, nor Type A and Type B."""
    are_words = not re.search(r"\d|\b\w\b", f"{one} {other}")
    is_near = one[:1] == other[:1] and abs(len(one) - len(other)) < 2
    return is_near and are_words and closest(one, [other], 0.75) is not None


def _columns(game: Draft, uses: Uses) -> Iterator[tuple[str, list[tuple[Place, Value]]]]:
    for table_key, key in sorted(uses.columns):
        if key in uses.expects and key in (table := game.all_tables[table_key]).columns:
            yield key, [(table.place(row, key), row.values[key]) for row in table.rows]
    for key in sorted(uses.settings & uses.expects.keys()):
        yield key, [(game.settings[key].place, game.settings[key].value)]


def _is_stray(value: Value, kind: Kind, words: set[str], units: set[str]) -> bool:
    if kind.of and fold(show(value)) not in words:
        # Among several coins, a bare number may be any of them.
        size, unit = measure(value) or (1, "?")
        return unit not in family_of(kind.of[0]) if unit else bool(size) and len(units) > 1
    if isinstance(value, Dice):
        return kind == NUMBER
    if not isinstance(value, str) or NUMERAL.fullmatch(value) or fold(value) in words | YES_NO.keys():
        return False
    try:
        return kind == NUMBER or not parse_dice(value)
    except Refusal:
        return True
