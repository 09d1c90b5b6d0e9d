import re

from armsbook import bundled
from support.games import BUNDLED

GAMES = re.compile(r"\bhero\b|ars.?magica|bash.{0,5}slash|inter.?arma|\bstr.min\b|\bgrog\b|\bocv\b", re.I)


def test_the_pattern_finds_every_bundled_game():
    assert all(GAMES.search(name) for name in BUNDLED)


def test_no_game_is_named_in_the_generator_or_the_templates():
    files = [path for folder in (bundled.PACKAGE, bundled.TEMPLATES) for path in folder.rglob("*")]
    texts = {path: path.read_bytes() for path in files if path.is_file() and "__pycache__" not in path.parts}
    texts = {path: text.decode() for path, text in texts.items() if b"\0" not in text}
    assert len(texts) > 50
    assert [(path.name, found[0]) for path, text in texts.items() if (found := GAMES.search(text))] == []


def test_a_game_holds_no_code():
    assert {path.suffix for path in bundled.TABLES.rglob("*") if path.is_file()} == {".xlsx", ".toml", ".md"}
