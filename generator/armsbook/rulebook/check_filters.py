"""Checks the filters that a table declares for the site."""

from collections.abc import Callable

from armsbook.language.kinds import YESNO, Kind
from armsbook.language.parse import Meaning, Typed
from armsbook.rulebook.vocabulary import Names, RuleVocabulary
from armsbook.words import quoted

# What a table's address says besides its filters.
RESERVED = ("card", "find", "sort", "v")
# A formula is worked out for every way of ticking those that it names.
_MOST_TICKS = 4


def check_filters(key: str, words: RuleVocabulary, read: Callable[[str, Names, str, str], Typed]) -> None:
    table, names, ticks = words.rules.tables[key], dict(words.table_names(key)), set[str]()
    for name, declared in (table.filters or {}).items():
        path, formula = f"tables.{key}.filters.{name}", declared.when or declared.needs
        if name in RESERVED or not name.isidentifier():
            words.fault(path, f"A filter cannot be called {quoted(name)}.", "Call it something else.")
        elif not formula or (declared.needs and (declared.when or declared.characters)):
            fix = "Give it `when`, `when` and `characters`, or `needs` alone."
            words.fault(path, "A filter is a tick, a choice of character or a number.", fix)
        elif not declared.characters or words.expect(declared.characters, words.rules.tables, "table", path):
            row = Meaning(Kind("row", (declared.characters or "",)), "character")
            chosen = {"character": row} if declared.characters else {}
            node = read(formula, {**names, **chosen}, path, "number" if declared.needs else "yesno").node
            if len(node.names() & ticks) > _MOST_TICKS:
                words.fault(path, f"It names more than {_MOST_TICKS} other filters.", "Name fewer.")
            if declared.when and not chosen:
                names[name] = Meaning(YESNO, name)
                ticks.add(name)
