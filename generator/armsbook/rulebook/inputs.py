"""An input's declaration, checked and completed."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import get_args

from armsbook.language.fight_rules import FOES
from armsbook.language.program import Input
from armsbook.language.values import exact
from armsbook.problems import refusal
from armsbook.rulebook import schema
from armsbook.rulebook.fighters import fields_of, party_of
from armsbook.words import label_of, quoted, suggest

KINDS = (*get_args(schema.Kind), "part")
ROLES = ("attacker", "target")
# What only a formula of a game with fights can take, by the names that it may go by.
_OF_FIGHTS = {**dict.fromkeys((*ROLES, "fighter", "other"), "fighter"), "pair": "pair", "reverse": "pair"}


def known(what: str, key: str, among: Collection[str]) -> str:
    if key not in among:
        raise refusal("unknown-name", f"There is no {what} {quoted(key)}.", suggest(key, among))
    return key


def input_like(column: schema.Column) -> schema.InputRule:
    shared = column.model_dump(include={*schema.InputRule.model_fields})
    return schema.InputRule(**shared, optional=not column.required)


def asked_for(procedure: schema.ProcedureRule, rules: schema.Rulebook) -> dict[str, schema.InputRule]:
    """Those that it `asks`, each declared in full, and then any other of its inputs."""
    inputs = {}
    for key in (*procedure.asks, *procedure.asks_rarely):
        own = procedure.inputs.get(key, schema.InputRule())
        if not own.model_fields_set & {"kind", "field"}:
            # A name that nothing declares is reported as an unknown kind.
            unknown = {} if key in procedure.inputs else {"kind": key}
            own = own.model_copy(update=_called(key, rules) or unknown)
        inputs[key] = own.model_copy(update={"rare": True}) if key in procedure.asks_rarely else own
    return inputs | {key: it for key, it in procedure.inputs.items() if key not in inputs}


def _called(key: str, rules: schema.Rulebook) -> dict[str, str]:
    """`dex` is the attacker's field and `foe_dex` the target's, as [inputs] may say more of."""
    field = re.sub("^(foe|target)_", "", key)
    role, own = ("attacker", f"own_{field}") if field == key else ("target", f"target_{field}")
    entry = next((it for it in (own, key) if it in rules.inputs), None)
    is_field = rules.fight and field in (*rules.tables[FOES].columns, *rules.tables[FOES].derived)
    if is_field and not (entry and rules.inputs[entry].field):
        return {"field": f"{role}.{field}"}
    return {"kind": entry} if entry else {}


def completed(declared: schema.InputRule, rules: schema.Rulebook) -> schema.InputRule:
    """With whatever it leaves to its entry under [inputs], or to the fighter's field that it is."""
    if declared.kind not in KINDS and declared.kind in rules.inputs:
        own = declared.model_dump(exclude_unset=True, exclude={"kind"})
        declared = rules.inputs[declared.kind].model_copy(update=own)
    if not declared.field:
        return declared
    role, _, key = declared.field.partition(".")
    if role not in ROLES or not rules.fight:
        fix = 'Write is = "attacker.key" or "target.key", in a game that has a [fight].'
        raise refusal("bad-rule", f"{quoted(declared.field)} is not a fighter's field.", fix)
    party, foes = rules.tables[party_of(rules) or FOES], rules.tables[FOES]
    columns = fields_of(rules.fight) | foes.columns | party.columns
    if key not in columns and key not in foes.derived:
        fix = suggest(key, [*columns, *foes.derived])
        raise refusal("unknown-name", f"A fighter has no {quoted(key)}.", fix)
    like = input_like(columns[key]) if key in columns else schema.InputRule(label=foes.derived[key].label)
    label = like.label if role == "attacker" else f"Target's {in_words(like.label)}"
    own = declared.model_dump(exclude_unset=True)
    if "optional" in own:
        # Left out, it is then blank or refused, and not the column's default.
        own.setdefault("default", None)
    return like.model_copy(update={"label": label, "help": "", "fill": declared.field, **own})


@lru_cache(maxsize=2048)
def in_words(label: str) -> str:
    """A label in the middle of a sentence: `Max range` loses its capital, `Dex` and `Last Stand` do not."""
    word, _, rest = label.partition(" ")
    abbreviated = not word[1:].islower() or (len(word) <= 3 and not rest)
    return label if abbreviated or (rest.istitle() and len(rest) > 3) else label[0].lower() + label[1:]


def input_of(
    key: str, declared: schema.InputRule, rules: schema.Rulebook, earlier: Mapping[str, Input]
) -> tuple[Input, str | None]:
    """The input, and its `where` formula. Its default is still as written: rows are not read yet."""
    if rules.fight and declared.kind in _OF_FIGHTS:
        label, kind = declared.label or label_of(key), _OF_FIGHTS[declared.kind]
        return Input(key, label, kind, required=not declared.optional), None
    if declared.kind not in KINDS:
        fix = suggest(declared.kind, [*KINDS, *rules.inputs])
        raise refusal("bad-rule", f"{quoted(declared.kind)} is not a kind of input.", fix)
    tables = tuple(declared.table)
    if declared.kind == "part":
        item = earlier.get(declared.of or "")
        if not item or item.kind != "row":
            raise refusal("bad-rule", "A part needs an earlier row input.", 'Add of = "its name".')
        tables = item.tables
    if declared.kind == "row" and not tables:
        raise refusal("bad-rule", "A row needs a table.", 'Add table = "its key".')
    for table in tables:
        known("table", table, rules.tables)
    checked = Input(
        key,
        declared.label or label_of(key),
        declared.kind,
        declared.help,
        required=declared.default is None and not declared.optional and declared.kind != "part",
        default=declared.default,
        rare=declared.rare,
        min=None if declared.min is None else exact(declared.min),
        max=None if declared.max is None else exact(declared.max),
        choices=tuple(declared.choices),
        tables=tables,
        of=declared.of if declared.kind == "part" else None,
        tags=tuple(declared.tags),
        brackets=declared.brackets,
        unless=declared.unless,
    )
    return checked, declared.where
