"""From files to games: read, validate, derive."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePath

from armsbook.bundled import STARTER
from armsbook.disk import DiskFolder
from armsbook.game.budget import GameBudget
from armsbook.game.credit import HouseRules
from armsbook.game.defaults import settle_defaults
from armsbook.game.derive import derive
from armsbook.game.doubts import doubt_settings
from armsbook.game.find import Found, bundled_game, find_games
from armsbook.game.live import note_false_hopes
from armsbook.game.lookalike import warn_of_lost_about
from armsbook.game.model import Contents, Draft, Game
from armsbook.game.random_tables import add_random_rolls
from armsbook.game.typed.contents import read_contents
from armsbook.game.typed.look import read_look
from armsbook.game.written.cast import declare_fighters
from armsbook.game.written.misplaced import point_to_sheets
from armsbook.game.written.settings import declare_own_settings
from armsbook.game.written.sheets import read_rule_sheets
from armsbook.language.program import Constant, Program, Rows
from armsbook.language.values import Value
from armsbook.problems import Place, Problem, Refusal, Report, refusal
from armsbook.reading.about import named_game
from armsbook.reading.infer import infer_rules
from armsbook.reading.ledger import Ledger
from armsbook.reading.settled import Settled
from armsbook.rulebook import schema
from armsbook.rulebook.check import Formulas, check_columns, check_rules
from armsbook.rulebook.load import read_examples, read_prose, read_rulebook, reworded, rulebook_of
from armsbook.words import label_of, quoted, slug, suggest
from armsbook.workbook.cells import Workbook


def load_games(paths: Sequence[Path], report: Report) -> list[Game]:
    """Every game that can be read. Their values are good only if the report has no errors."""
    try:
        games = list(filter(None, (load_game(found, report) for found in find_games(paths, report))))
    except Refusal as refused:
        report.add(refused)
        return []
    extra = duplicates(games)
    report.problems += extra.values()
    return [game for game in games if game.workbook not in extra]


def duplicates(games: Sequence[Game]) -> dict[PurePath, Problem]:
    """Of workbooks that are the same game, all but the one that is least likely to be a copy."""
    first: dict[str, Game] = {}
    extra = {}
    for game in sorted(games, key=lambda it: (slug(it.workbook.stem) != it.id, len(it.workbook.stem))):
        if first.setdefault(game.id, game) is not game:
            message = f"It is the game {quoted(game.id)}, and so is {first[game.id].workbook}."
            fix = "Move one of them elsewhere, or build them one at a time."
            extra[game.workbook] = Problem("error", "duplicate-game", Place(game.workbook.name), message, fix)
    return extra


def load_named(name: str, paths: Sequence[Path], report: Report) -> Game:
    """One game, free of errors. What is wrong with the others does not stand in its way."""
    found = find_games(paths)
    # A lone workbook may have any file name, and says only inside which game it is.
    likely = [it for it in found if it.id == slug(name)] or [it for it in found if not it.rule_folder]
    known = [it.id for it in found]
    for source in likely:
        own = Report()
        game = load_game(source, own)
        if slug(name) in (source.id, game and game.id) or (not game and len(found) == 1):
            report.problems += own.problems
            report.stop_on_errors()
            assert game, "a game that cannot be read is an error"
            return game
        known += [game.id] if game else []
    raise refusal("unknown-game", f"There is no game {quoted(name)}.", suggest(name, known))


def load_game(
    found: Found, report: Report, settings: Mapping[str, Value] | None = None, settled: Settled | None = None
) -> Game | None:
    """`settings` take the place of the values on its Settings sheet, and `settled` of every guess."""
    own = Report()
    try:
        return _load(found, own, settings or {}, settled)
    except Refusal as refused:
        own.problems += [problem for problem in refused.problems if problem not in own.problems]
        return None
    finally:
        report.problems += own.problems


def _load(found: Found, report: Report, settings: Mapping[str, Value], settled: Settled | None) -> Game:
    workbook, ledger = found.read(), Ledger(settled.readings if settled else None)
    bundled = None if found.rule_folder else _bundled_game(workbook, report)
    game_id, rule_folder = (bundled or found).id, (bundled or found).rule_folder
    inferred = {} if rule_folder else settled.inferred if settled else infer_rules(workbook, report)
    if rule_folder:
        rules, files = read_rulebook(rule_folder)
        rules = reworded(rules, settled.reword) if settled else rules
    else:
        files = {"": found.name}
        rules = rulebook_of(inferred, files)
    rules.title = rules.title or label_of(game_id.replace("-", " "))
    written = read_rule_sheets(workbook, rules, ledger, report)
    declare_own_settings(rules, workbook, written)
    fighters = declare_fighters(rules, workbook, written.rolls)
    check_columns(rules, files)
    original, samples = bundled and bundled.read, cache(lambda: _texts_shipped_with(game_id))
    contents = read_contents(
        workbook, rules, report, original, ledger, settled, lambda it: it.label in samples()
    )
    for key, setting in contents.settings.items():
        setting.value = settings.get(key, setting.value)
    doubt_settings(rules.settings, contents.settings, report)
    formulas, check_cells = check_rules(rules, files), None
    formulas.fighters = fighters or formulas.fighters
    if any(written) or any("where" in it.cells for it in contents.handout_rows):
        # Only a workbook with these sheets pays for importing their parser.
        from armsbook.game.written.rules import add_sheet_rules

        check_cells = add_sheet_rules(written, rules, contents, formulas, settled, report)
    HouseRules(contents.tables, contents.settings, formulas).mark_columns()
    settle_defaults(program := _program(rules, formulas, contents), files, formulas.written, report)
    draft = Draft(*(parts := (rules, contents.tables, contents.settings, formulas, program, GameBudget())))
    point_to_sheets(draft, report)
    derive(draft, report)
    if check_cells:
        check_cells(draft)
    prose = read_prose(rule_folder) if rule_folder else {}
    game = Game(
        *parts,
        id=game_id,
        workbook=found.workbook,
        folder=found.folder,
        home=found.home,
        cells=workbook,
        settled=settled,
        inferred=inferred,
        ledger=ledger,
        rule_folder=rule_folder,
        printing=contents.printing,
        prose={name: settled.reword(text) if settled else text for name, text in prose.items()},
        examples=read_examples(rule_folder) if rule_folder else [],
        own_rules=contents.own_rules,
        handout_rows=contents.handout_rows,
    )
    if contents.look_rows:
        game = replace(game, look=read_look(game, contents.look_rows, report))
    add_random_rolls(game, report)
    note_false_hopes(game, report)
    return game


def _bundled_game(workbook: Workbook, report: Report) -> Found | None:
    """The game that a lone workbook is a copy of."""
    if not (named := named_game(workbook)):
        warn_of_lost_about(workbook, report)
    elif known := bundled_game(named):
        return known
    else:
        message = (
            f"It names the game {quoted(named)}, whose rules are not here, so it is read as plain tables."
        )
        fix = "Correct the name, or put the workbook in a folder with its game.toml."
        report.warning("unknown-game", Place(workbook.path.name, "About"), message, fix)
    return None


def _texts_shipped_with(game_id: str) -> set[str]:
    shipped = bundled_game(game_id) or Found("", STARTER.name, DiskFolder(STARTER.parent), None)
    return {
        cell.text for sheet in shipped.read().sheets for row in sheet.rows.values() for cell in row.values()
    }


def _program(rules: schema.Rulebook, formulas: Formulas, contents: Contents) -> Program:
    program = Program(formulas.procedures, assumptions=rules.assumptions)
    program.fighters, program.fight = formulas.fighters, formulas.fight
    for key, setting in contents.settings.items():
        program.settings[key] = Constant(setting.value, setting.declared.label, setting.origin, setting.help)
    for key, table in contents.tables.items():
        declared = table.declared
        origins = {name: table.heading(name).origin or declared.origin for name in table.keys}
        known = {name: str(origin) for name, origin in origins.items() if origin}
        program.tables[key] = Rows(table.title, tuple(table.ordered), declared.part, known)
    return program
