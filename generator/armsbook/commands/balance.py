"""`armsbook balance`."""

from pathlib import Path

from armsbook.balance.outclassed import verdicts, what_matters
from armsbook.balance.weighing import Scales, balances_of
from armsbook.balance.wording import in_a_list
from armsbook.commands.terminal import emit_json, say, warn_of
from armsbook.game.load import load_named
from armsbook.problems import Report, refusal
from armsbook.words import quoted


def show_balance(name: str, tables: Path | None, as_json: bool) -> None:
    game = load_named(name, [tables] if tables else [], report := Report())
    warn_of({str(it.place): it.message for it in report.problems if it.severity == "warning"})
    if not (declared := [it for it in balances_of(game) if it.traits is not None]):
        message = f"{quoted(name)} does not say what matters in a weapon."
        fix = "Give it a Party with weapons and a roll that Takes off, or a [balance] table in its game.toml."
        raise refusal("no-balance", message, fix)
    found = [(scales, verdicts(scales)) for scales in (Scales(game, it) for it in declared)]
    if as_json:
        listed = [it for _, (beaten, _) in found for it in beaten]
        outclassed = [{"weapon": it.weapon.label, "by": [by.label for by in it.by]} for it in listed]
        equals = [[it.label for it in rows] for _, (_, alike) in found for rows in alike]
        emit_json({"outclassed": outclassed, "equals": equals})
        return
    parts = []
    for scales, (beaten, alike) in found:
        count = len({use.row.parts[0] for use in scales.uses})
        lines = [f"  {it.weapon.label}: {it.reason}" for it in beaten]
        lines += [f"  Equals: {in_a_list([it.label for it in rows])}." for rows in alike]
        heading = f"{scales.rules.title}: {len(beaten) or 'none'} of {count:,} outclassed"
        parts.append("\n".join([heading, what_matters(scales), *lines]))
    say("\n\n".join(parts))
