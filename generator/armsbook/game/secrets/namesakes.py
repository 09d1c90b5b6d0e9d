"""A row that is named for a secret item, as in a list of loot, is as secret as the item."""

from collections import defaultdict
from collections.abc import Mapping

from armsbook.game.secrets.mentions import SecretNames, Words, is_called
from armsbook.game.secrets.tables import TableSecrets
from armsbook.language.notation import Dice
from armsbook.language.values import Row
from armsbook.words import mentions

Tables = Mapping[str, TableSecrets]


def keep_namesakes(tables: Tables, names: SecretNames) -> None:
    of_private = defaultdict[str, set[int]](set)
    for name, public in names.public.items():
        alike = {(it.table, it.line in tables[it.table].marked): it for it in names.secret[name]}
        for (key, is_marked), secret in alike.items():
            for row in _named_for(secret, name, public, tables):
                if is_marked or not tables[key].is_private or _is_loot(row, tables):
                    tables[row.table].keep_lines([row.line])
                else:
                    of_private[row.table].add(row.line)
    for key, lines in of_private.items():
        # A table that is mostly such rows is the players' version of the private one.
        if len(lines) <= max(2, len(tables[key].table.rows) / 2):
            tables[key].keep_lines(lines)


def _named_for(secret: Row, name: Words, public: list[Row], tables: Tables) -> list[Row]:
    """Of the `public` rows that have its name in theirs. None, if the players are meant to know the name."""
    own = tables[secret.table]
    is_marked = secret.line in own.marked

    def stands_alone(row: Row) -> bool:
        """Unless a yes marks it, the secret row may be the mention, as a Dagger in a private hoard is."""
        is_the_item = not is_marked and _detail(row, tables) > _detail(secret, tables)
        return is_the_item or row.table == secret.table or row.line in tables[row.table].revealed

    same = [it for it in public if is_called(it, name)]
    if "".join(name).isdecimal() or (own.is_of_foes and not is_marked) or any(map(stands_alone, same)):
        return []
    # A Light Crossbow is not named for the spell Light.
    is_distinct = len(name) > 1 or all(_is_loot(it, tables) for it in public)
    is_meant = own.is_telling(secret) and (is_marked or not any(map(stands_alone, public)))
    return public if is_distinct and is_meant else same


def _is_loot(row: Row, tables: Tables) -> bool:
    return mentions(tables[row.table].table.title, "loot")


def _detail(row: Row, tables: Tables) -> tuple[bool, bool, int]:
    """How far it describes an item, and does not only list one."""
    it = tables[row.table]
    values = [row.values[key] for key in it.layout.found.keys() - (it.columns - it.filled)]
    has_dice = any(isinstance(value, Dice) for value in values)
    return not _is_loot(row, tables), has_dice, sum(value is not None for value in values)
