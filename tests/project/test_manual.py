"""The manual says what the product does."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from armsbook import bundled, roller
from armsbook.cli import app
from armsbook.language.operators import DICE_FIELDS, OPERATORS
from armsbook.rulebook import schema
from armsbook.rulebook.load import keys_of
from support.games import armsbook


def page(name):
    return (bundled.SITE / "manual" / f"{name}.md").read_text(encoding="utf-8")


def test_every_operator_is_listed():
    wanted = [it.usage for it in OPERATORS.values()] + [f".{key}" for key in DICE_FIELDS]
    assert [usage for usage in wanted if f"`{usage}`" not in page("language")] == []


def test_every_key_of_a_rule_file_is_listed():
    keys = {*keys_of(schema.Rulebook), *keys_of(schema.Examples)} - {"examples"}
    assert [key for key in keys if not re.search(rf"`{key}[` ]", page("game-toml"))] == []


def test_the_options_listed_are_the_options_there_are():
    commands = app.commands
    assert [name for name in commands if f"armsbook {name}" not in page("commands")] == []
    options = {
        it
        for command in commands.values()
        for param in command.params
        for it in param.opts + param.secondary_opts
    }
    assert set(re.findall(r"--[a-z][a-z-]*", page("commands"))) - {"--help"} == {
        it for it in options if it[0] == "-"
    }


def test_the_python_interface_is_listed_and_its_example_holds():
    assert sorted(
        re.findall(r"^\| `(\w+)` \|", page("public-interface").split("## Python")[1], re.M)
    ) == sorted(roller.__all__)
    example = doctest.DocTestParser().get_doctest(page("public-interface"), {}, "manual", None, 0)
    assert tuple(doctest.DocTestRunner().run(example)) == (0, 3)


@pytest.mark.parametrize("name", ["rule-files-tutorial", "commands"])
def test_a_page_can_be_followed_to_the_letter(name, tmp_path, monkeypatch):
    """Each titled block is saved as that file, and each `$` line prints the lines under it."""
    monkeypatch.chdir(tmp_path)
    ran = 0
    for kind, title, text in re.findall(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', page(name), re.M | re.S):
        if title:
            path = Path(title.removesuffix(" (continued)"))
            with path.open("w" if str(path) == title else "a", encoding="utf-8") as file:
                file.write(text)
        for block in text.split("$ armsbook ")[1:] if kind == "console" else []:
            command, *expected = block.splitlines()
            done = armsbook(*shlex.split(command))
            assert (done.exit_code, [line for line in expected if line not in done.stdout]) == (0, []), (
                done.output
            )
            ran += 1
    assert ran >= 4
