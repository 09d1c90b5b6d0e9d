"""What `Attacker[Bonus]` and `Target[AC]` mean in a roll: a column of whoever has that role."""

from armsbook.language.excel.scope import SheetNames, TableNames, Uses
from armsbook.language.kinds import Kind
from armsbook.language.parse import Meaning
from armsbook.language.program import Input, Node, Step, named
from armsbook.rulebook import schema
from armsbook.rulebook.check import Formulas
from armsbook.rulebook.fighters import hidden_step
from armsbook.rulebook.inputs import ROLES
from armsbook.words import label_of

# No table can have this key.
_FIGHTERS = "any fighter"


class Roles:
    def __init__(self, rules: schema.Rulebook, names: SheetNames, formulas: Formulas) -> None:
        self.rules, self.settings, self.tags, self.formulas = rules, names.settings, names.tags, formulas
        tables = formulas.fighters
        self.columns = {
            key: it for name in reversed(tables) for key, it in names.tables[name].columns.items()
        }
        title = " or ".join(names.tables[table].title for table in tables)
        self.scope = names.tables | ({_FIGHTERS: TableNames(title, self.columns)} if tables else {})
        self.names = {role: Meaning(Kind("row", (_FIGHTERS,)), label_of(role)) for role in ROLES if tables}
        # The columns that a roll takes as numbers, and those that a fight takes off.
        self.counted: set[str] = set()
        self.pools: set[str] = set()
        # Columns that only the other table has, and so are blank in this one: its key, and their label.
        self.supplied: list[tuple[str, str]] = []

    def settled(self, uses: Uses) -> Uses:
        """With each fighter's column as that of the Party and of the Foes, which from now on both have it."""
        for key in sorted(key for table, key in uses.columns if table == _FIGHTERS):
            uses.columns.remove((_FIGHTERS, key))
            uses.columns |= {(table, key) for table in self.formulas.fighters}
            label = self.columns[key].label
            self.supplied += [(table, label) for table in self.supply(key, label, Node("value"))]
        return uses

    def is_role(self, asked: Input) -> bool:
        """A question that a fight answers with the attacker or the target themselves."""
        return asked.key in ROLES and not {*asked.tables}.isdisjoint(self.formulas.fighters)

    def cell(self, role: str, key: str) -> tuple[Node, Uses]:
        node = Node("field", (named(role),), key, self.columns[key].label)
        return node, self.settled(Uses({(_FIGHTERS, key)}))

    def supply(self, key: str, label: str, node: Node, among: list[str] | None = None) -> list[str]:
        """Gives a column that only rules see to the tables of fighters that lack it, and returns those."""
        lacking = [
            table
            for table in (self.formulas.fighters if among is None else among)
            if key not in self.scope[table].columns and key not in self.rules.tables[table].derived
        ]
        for table in lacking:
            self.rules.tables[table].derived[key] = hidden_step(label)
            self.formulas.add_derived(table, Step(key, label, None, node, quiet=True))
        return lacking
