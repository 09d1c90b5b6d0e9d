"""What [fight] adds to a game's tables: Foes, Encounters, and the fields that make a row a fighter."""

from armsbook.language.fight_rules import ENCOUNTERS, FOES, MAX_FIGHTERS
from armsbook.problems import Place, refusal
from armsbook.rulebook import schema
from armsbook.words import label_of, quoted

# Outside a fight, a fighter is taken to be in a duel.
BUILT_IN = {
    "side": schema.Column(kind="choice", label="Side", choices=["party", "foes"]),
    "acted": schema.Column(kind="yesno", label="Has acted", default=False),
    "facing": schema.Column(label="Facing"),
    "opponents": schema.Column(kind="whole", label="Opponents", default=1, min=1),
    "attackers": schema.Column(kind="whole", label="Attackers", default=1, min=1),
    "melee_size": schema.Column(kind="whole", label="Fighters in the melee", default=2, min=2),
}
SECRET = schema.Column(
    kind="yesno", label="Secret", default=True, inherit=True, help="Type no if the players may know of it."
)


def party_of(rules: schema.Rulebook) -> str | None:
    return next((key for key, table in rules.tables.items() if table.characters), None)


def fields_of(fight: schema.FightRule) -> dict[str, schema.Column]:
    """What a fighter has that the Party sheet does not."""
    return {**fight.foe_columns, **BUILT_IN, **fight.tracks}


def add_fighters(rules: schema.Rulebook, place: Place) -> None:
    if not (fight := rules.fight):
        return
    if not (party_key := party_of(rules)):
        raise refusal("bad-rule", "A fight needs a party.", "Give one table characters = true.", place)
    party = rules.tables[party_key]
    for key, column in (*fight.foe_columns.items(), *fight.tracks.items(), *fight.between.items()):
        column.label = column.label or label_of(key)
    taken = {*party.columns, *party.derived} & {*BUILT_IN, *fight.tracks}
    if taken := taken | rules.tables.keys() & {FOES, ENCOUNTERS}:
        message = f"{quoted(min(taken))} is a name that the fight needs."
        raise refusal("bad-rule", message, "Give the column or table another.", place)

    def with_fields(columns: dict[str, schema.Column]) -> schema.Steps:
        return {key: _start(it) for key, it in fields_of(fight).items() if key not in columns} | party.derived

    columns = party.columns | fight.foe_columns | {"secret": SECRET}
    columns["name"] = schema.Column(help="What this foe is called. Several of them are numbered for you.")
    rules.tables[FOES] = schema.TableRule(
        help="Whom the party may meet. They get no cards.",
        optional=True,
        for_fights=True,
        mark="flame",
        columns=columns,
        checks=party.checks,
    )
    rules.tables[FOES].derived, party.derived = with_fields(columns), with_fields(party.columns)
    rules.tables[ENCOUNTERS] = encounters_table(party_key)


def _start(column: schema.Column) -> schema.StepRule:
    is_dice = column.kind == "dice" and column.default
    start = column.start if isinstance(column, schema.TrackRule) else None
    return hidden_step(
        column.label, start or (f"dice({column.default!r})" if is_dice else repr(column.default))
    )


def hidden_step(label: str, formula: str = "None") -> schema.StepRule:
    return schema.StepRule.model_validate({"is": formula, "label": label, "hidden": True, "quiet": True})


def encounters_table(party_key: str) -> schema.TableRule:
    columns = {
        "name": schema.Column(label="Encounter", help="Leave it blank to go on with the encounter above."),
        "fighter": schema.Column(
            kind="row", table=[FOES, party_key], required=True, help="From the Foes sheet, or the Party."
        ),
        "number": schema.Column(
            kind="whole", default=1, min=0, max=MAX_FIGHTERS, help="How many. Blank is 1."
        ),
        "side": BUILT_IN["side"].model_copy(
            update={"default": "foes", "help": "Blank is foes. With no party row, the whole Party fights."}
        ),
        "secret": SECRET,
    }
    whole_party = f"0 if 'party' in [it.side for it in row.parts] else len(tables.{party_key})"
    crowded = schema.Check(
        when=f"row == first(row.parts) and sum([either(it.number, 0) for it in row.parts]) + ({whole_party})"
        f" > {MAX_FIGHTERS}",
        column="number",
        severity="error",
        code="too-large",
        message=f"A fight has at most {MAX_FIGHTERS} fighters, counting the party.",
        fix="Lower the numbers, or split the encounter in two.",
    )
    return schema.TableRule(
        help="Who meets whom. Each can be started on the Fight page.",
        optional=True,
        for_fights=True,
        mark="flame",
        part="fighter",
        columns=columns,
        checks=[crowded],
    )
