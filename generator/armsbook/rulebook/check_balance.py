"""Checks what a game declares about weighing its weapons against each other."""

from collections.abc import Mapping
from typing import NamedTuple

from armsbook.language.fight_rules import FOES
from armsbook.language.kinds import NUMBER, TEXT, Kind
from armsbook.language.parse import Meaning
from armsbook.language.program import Node, Step, constant
from armsbook.rulebook import schema
from armsbook.rulebook.roles import bare_fighter
from armsbook.rulebook.vocabulary import Names, RuleVocabulary, given
from armsbook.words import label_of

YES = constant(True)


class Trait(NamedTuple):
    """Something that matters in a weapon, besides its harm."""

    label: str
    # more, less, or same where neither is better.
    wanted: str
    node: Node


class Standard(NamedTuple):
    """The wielder and the target who are nobody in particular."""

    strength_label: str
    strengths: Node
    # Of `strength`, and of `armour`.
    wielder: Node
    target: Node
    # The label of each of a wielder's own figures that the page states, by its key.
    stated: dict[str, str]


class BalanceRules(NamedTuple):
    title: str
    note: str
    weapons: str
    armours: str
    harms: dict[str, Node]
    # With none, the chance that is given is that of doing any of the first harm.
    hit: Node | None = None
    on_a_hit: bool = False
    where: Node = YES
    ways: Node = constant(("",))
    usable: Node = YES
    attack: tuple[Step, ...] = ()
    guard: tuple[Step, ...] = ()
    # Dice that `hit` and `harms` share.
    rolls: tuple[Step, ...] = ()
    standard: Standard | None = None
    # None where the game does not say what matters, so nothing is outclassed.
    traits: tuple[Trait, ...] | None = None


def check_balance(path: str, it: schema.Balance, words: RuleVocabulary) -> BalanceRules | None:
    def steady(text: str, names: Names, key: str, wanted: str = "any") -> Node:
        return words.steady(text, names, f"{path}.{key}", wanted).node

    def steps(declared: schema.Steps, names: Names, key: str) -> tuple[Step, ...]:
        """Each is added to `names`."""
        found = []
        for name, step in declared.items():
            node, kind = words.steady(step.formula, names, f"{path}.{key}.{name}")
            names[name] = Meaning(kind, name)
            found.append(Step(name, step.label or label_of(name), None, node, step.quiet))
        return tuple(found)

    def harms(names: Names) -> dict[str, Node]:
        return {
            key: words.read(text, names, f"{path}.harms", "number").node for key, text in it.harms.items()
        }

    def fighter(role: str, fields: Mapping[str, str], names: Names, at: str) -> Node:
        known, what = words.table_names(FOES), "field of a fighter called"
        keys = [key for key in fields if words.expect(key, known, what, f"{path}.{at}")]
        return bare_fighter(
            role, {key: steady(fields[key], names, f"{at}.{key}") for key in keys}, words.rules
        )

    if it.wielder is None:
        if extra := it.model_fields_set - {"title", "note", "weapons", "armours", "where", "harms"}:
            words.fault(f"{path}.{min(extra)}", "This needs a wielder.", "Add `wielder`, or take it out.")
    elif not words.rules.fight:
        words.fault(path, "Weapons are weighed between fighters.", "Add a [fight] table.")
        return None
    if not all(words.expect(key, words.rules.tables, "table", path) for key in (it.weapons, it.armours)):
        return None
    weapon = {"weapon": Meaning(Kind("row", (it.weapons,)), "weapon")}
    armour = {"armour": Meaning(Kind("row", (it.armours,)), "armour")}
    where = steady(it.where, weapon, "where", "yesno")
    if it.wielder is None:
        return BalanceRules(it.title, it.note, it.weapons, it.armours, harms(weapon | armour), where=where)
    own, theirs = weapon | given(["attacker"]) | {"way": Meaning(TEXT, "way")}, given(["target"])
    attack, guard = steps(it.attack, own, "attack"), steps(it.guard, theirs, "guard")
    for key in own.keys() & theirs:
        words.fault(f"{path}.guard.{key}", "The attack has this name too.", "Call it something else.")
    columns = words.rules.tables[FOES].columns
    standard = Standard(
        it.strength,
        steady(it.strengths, {}, "strengths", "list"),
        fighter("attacker", it.wielder, {"strength": Meaning(NUMBER, "strength")}, "wielder"),
        fighter("target", it.target, armour, "target"),
        {key: columns[key].label for key in it.wielder if key in columns},
    )
    traits = tuple(
        Trait(label, wanted, steady(text, own, f"{wanted}.{label}"))
        for wanted, declared in (("more", it.more), ("less", it.less), ("same", it.same))
        for label, text in declared.items()
    )
    return BalanceRules(
        it.title,
        it.note,
        it.weapons,
        it.armours,
        harms(own | theirs),
        words.read(it.hit, own | theirs, f"{path}.hit", "yesno").node,
        it.on_a_hit,
        where,
        steady(it.ways, weapon, "ways", "list"),
        steady(it.usable, own, "usable", "yesno"),
        attack,
        guard,
        standard=standard,
        traits=traits,
    )
