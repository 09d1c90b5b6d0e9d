"""The Rolls sheet: each roll declares an action, whose rows are its questions and its steps."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from armsbook.game.model import Table
from armsbook.game.typed.named import table_called
from armsbook.game.written.names import titles_of
from armsbook.game.written.sheets import RuleRow, origin_in, parts_of
from armsbook.language.excel.scope import Meanings, key_of
from armsbook.language.program import Procedure
from armsbook.problems import Report
from armsbook.reading.names import Spellings, listed
from armsbook.reading.references import meant_by
from armsbook.rulebook import schema
from armsbook.rulebook.check_sheet_actions import ActionChecker
from armsbook.rulebook.formula_sheets import ASKS
from armsbook.rulebook.sheet_fighters import Roles
from armsbook.words import fold, new_key, quoted, suggest

_ASKS = Spellings({kind: [word, kind] for word, kind in ASKS.items()})


class SheetRoll(NamedTuple):
    action: Procedure
    known: Meanings
    lines: list[RuleRow]
    # The row that each question and step is on.
    line_of: dict[str, RuleRow]


def add_rolls(
    lines: list[RuleRow], tables: Mapping[str, Table], roles: Roles, report: Report
) -> list[SheetRoll]:
    """Those that are sound, which join the game's actions."""
    grouped: dict[str, list[RuleRow]] = {}
    for line in lines:
        grouped.setdefault(fold(line["roll"]), []).append(line)
    rolls, procedures = [], roles.formulas.procedures
    taken = {name for it in procedures.values() if it.is_action for name in (it.key, fold(it.title))}
    for own in grouped.values():
        title, place, errors = own[0]["roll"], own[0].place("roll")._replace(item=None), report.count("error")
        if taken & {new_key(title, ()), fold(title)}:
            fix = f"Give yours another name, like {quoted(f'House {title.lower()}')}."
            report.error("duplicate-roll", place, f"This game already has a roll {quoted(title)}.", fix)
            continue
        line_of = _keyed(own, report)
        rows = {key: _declared(key, it, tables, roles, report) for key, it in line_of.items()}
        about = next((line["help"] for line in own if not line.label and line["help"]), "")
        checked = ActionChecker(new_key(title, procedures, "roll"), title, rows, roles, report)
        if report.count("error") > errors:
            continue
        if checked.steps:
            action = procedures[checked.key] = checked.procedure(about)
            rolls.append(SheetRoll(action, checked.known, own, line_of))
        else:
            asks = f" It only asks for {listed(it.label for it in rows.values())}." * bool(rows)
            fix = 'Add a step with a Formula, like ROLL("d20").'
            report.warning("empty-roll", place, f"{title} works nothing out, so it is left out.{asks}", fix)
    return rolls


def _keyed(lines: list[RuleRow], report: Report) -> dict[str, RuleRow]:
    keyed: dict[str, RuleRow] = {}
    for line in (line for line in lines if line.label):
        same = (it for key, it in keyed.items() if fold(line.label) in (key, fold(it.label)))
        if earlier := next(same, None):
            message = f"{lines[0]['roll']} already has this step, in row {earlier.record.line}."
            report.error("duplicate-step", line.place("step"), message, "Give one another name.")
        else:
            keyed[new_key(line.label, keyed, "step")] = line
    return keyed


def _declared(
    key: str, line: RuleRow, tables: Mapping[str, Table], roles: Roles, report: Report
) -> schema.SheetInput | schema.SheetStep:
    own: dict[str, Any] = {"label": line.label, "help": line["help"], "cell": line.place("formula")}
    if not line["ask"]:
        step = {"is": line["formula"], "origin": origin_in(roles.rules), "quiet": key == "say"}
        return schema.SheetStep.model_validate(own | step)
    own |= _asked(line, tables, roles.rules, report) | {"from": line["formula"]}
    role, label = meant_by(line.label)
    column = key_of(line.label, roles.columns) or key_of(label, roles.columns)
    if own["kind"] and not line["formula"] and column and column != "name":
        own |= {"is": f"{role}.{column}", "cell": line.place("ask")}
        label = roles.columns[column].label
        message = f"Once a fighter is chosen, this is the {role}'s {label}."
        fix = f"For the other's, type {'Target' if role == 'attacker' else 'Attacker'}[{label}] here."
        report.note("filled-input", line.place("formula"), message, fix)
    return schema.SheetInput.model_validate(own)


def _asked(
    line: RuleRow, tables: Mapping[str, Table], rules: schema.Rulebook, report: Report
) -> dict[str, Any]:
    if kind := _ASKS.exact(line["ask"]):
        return {"kind": kind, "default": False if kind == "yesno" else None}
    parts = parts_of(line["ask"], titles_of(rules.tables))
    named = [table.key for part in parts if (table := table_called(tables, part))]
    if parts and len(named) == len(parts):
        return {"kind": "row", "table": list(dict.fromkeys(named))}
    if len(parts) > 1 and not named:
        choices = list({fold(part): part for part in parts}.values())
        return {"kind": "choice", "choices": choices, "default": choices[0]}
    text = next((part for part in parts if not table_called(tables, part)), line["ask"])
    fix = suggest(text, [*ASKS, *(table.title for table in tables.values())])
    fix = "For choices, put ; between them." if "/" in text else fix
    message = f"{quoted(text)} is not a table or a kind of question."
    report.error("unknown-name", line.place("ask"), message, fix)
    return {"kind": ""}
