"""The players' game: read afresh from a workbook that has no secret in it."""

from dataclasses import replace

from armsbook.game.find import Found
from armsbook.game.load import load_game
from armsbook.game.look import Look
from armsbook.game.model import Game
from armsbook.game.secrets.find import Secrets
from armsbook.game.secrets.reliance import as_reliance, check_agreement, check_reliance
from armsbook.game.secrets.remove import without
from armsbook.problems import Report
from armsbook.rulebook import schema


def players_game(found: Found, secrets: Secrets, report: Report) -> Game | None:
    """None, with an error, if something public rests on a secret. The whole game must have no error."""
    if not (secrets.any or _has_marks(secrets)):
        return secrets.game
    check_reliance(secrets, report)
    if report.count("error"):
        return None
    own = Report()
    cells, settled = without(secrets)
    game = load_game(found._replace(cells=cells), own, settled=settled)
    report.problems += [as_reliance(it, secrets) for it in own.problems if it.severity == "error"]
    if game and not report.count("error"):
        check_agreement(secrets, game, report)
    if not game or report.count("error"):
        return None
    _blank_derived(secrets, game)
    return replace(
        game,
        look=_with_left_off(game.look, secrets),
        examples=[it for it in game.examples if _is_public(it, secrets)],
    )


def _with_left_off(look: Look, secrets: Secrets) -> Look:
    hidden = {key: sorted(it.left_off) for key, it in secrets.tables.items() if it.left_off}
    tables = {
        key: replace(look.of(key), leave_off=(*look.of(key).leave_off, *it)) for key, it in hidden.items()
    }
    return replace(look, tables=look.tables | tables)


def _has_marks(secrets: Secrets) -> bool:
    """Even a column of nothing but no is not for the players' cards."""
    return any(it.columns and it.table.rows for it in secrets.tables.values())


def _blank_derived(secrets: Secrets, game: Game) -> None:
    """Those of a rule file, which has no cell to take out."""
    for key in secrets.tables.keys() & game.all_tables.keys():
        table = game.all_tables[key]
        blanks = dict.fromkeys(secrets.tables[key].columns & table.declared.derived.keys())
        for row in table.rows:
            row.values |= blanks


def _is_public(example: schema.Example, secrets: Secrets) -> bool:
    texts = [it for it in (*example.inputs.values(), *example.results.values()) if isinstance(it, str)]
    return not (any(map(secrets.called, texts)) or any(map(secrets.tells, (example.title, *texts))))
