"""A small invented game with every kind of column, for tests of exports and the editing loop."""

import json
import shutil
import subprocess
from io import BytesIO
from pathlib import Path
from typing import Any

import openpyxl
import pytest
from click.testing import CliRunner, Result

from armsbook.cli import app
from support.workbooks import write_workbook

RULES = """
title = "Skirmish"
summary = "Blades and bucklers, for a fight that is over in five minutes."
sources = [{ title = "The Skirmish rules", by = "Armsbook", url = "https://example.org/skirmish" }]

[settings]
reach_bonus = { kind = "whole", min = 0, max = 5, help = "Added for each pace of reach.", origin = "source" }
armour_rule = { kind = "choice", choices = ["soak", "deflect"], default = "soak" }

[tables.blades]
help = "One row for each way of striking."
mark = "blade"
part = "grip"
[tables.blades.columns]
name = { help = "What the card is called." }
grip = { choices = ["Point", "Edge"] }
damage = { kind = "dice", required = true, help = "Dice, like 1d6+1." }
parry = { kind = "number", signed = true, default = 0 }
reach = { kind = "whole", required = true, inherit = true, min = 0, max = 9 }
size = { kind = "choice", choices = ["short, light", "long, heavy"] }
thrown = { kind = "yesno", inherit = true }
notes = "text"
[tables.blades.derived]
threat = "reach * settings.reach_bonus"
doubled = { is = "threat * 2", hidden = true }

[tables.shields]
mark = "shield"
columns = { name = "text", block = "whole" }

[tables.guards]
mark = "person"
[tables.guards.columns]
name = "text"
blade = { kind = "row", table = "blades" }
off_hand = { kind = "row", table = ["blades", "shields"] }
"""

SHEETS = {
    "Blades": """
        | Name   | Grip  | Damage | Parry | Reach | Size         | Thrown | Notes | Price |
        | Dirk   |       | 1d4    | -1    | 1     | short, light | no     | 12/9  | 3     |
        | Glaive | Edge  | 2d6    | 1.5   | 3     | long, heavy  | yes    | @home | 12    |
        |        | Point | 1d6+1  |       |       |              | no     | +1 DC |       |
        | Note: prices are in silver. |
    """,
    "Shields": "| Name | Block |\n| Buckler | 1 |",
    "Guards": "| Name | Blade | Off hand |\n| Gate guard | Glaive | Buckler |",
    "Settings": "| Setting | Value |\n| Reach bonus | 2 |\n| Armour rule | deflect |",
}


def skirmish(parent: Path) -> Path:
    """Writes the game's folder, and returns its workbook."""
    workbook = write_workbook(parent / "skirmish" / "skirmish.xlsx", SHEETS)
    (workbook.parent / "game.toml").write_text(RULES, encoding="utf-8")
    return workbook


def armsbook(*words: object, status: int = 0) -> Result:
    """Runs a command in this process, and checks its exit status."""
    result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def exported(path: Path) -> dict[str, Any]:
    """The one game at `path`, as `export` gives it."""
    (game,) = json.loads(armsbook("export", path).stdout)["games"].values()
    return game


def formulas_in(workbook: Path | BytesIO) -> list[str]:
    book = openpyxl.load_workbook(workbook)
    return [cell.value for sheet in book for row in sheet.rows for cell in row if cell.data_type == "f"]


def resaved(workbook: Path, folder: Path, kind: str = "xlsx") -> Path:
    """The workbook as LibreOffice opens and saves it."""
    if not shutil.which("soffice"):
        pytest.skip("soffice is not on PATH")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", folder, workbook]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    return folder / f"{workbook.stem}.{kind}"
