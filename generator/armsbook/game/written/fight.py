"""A fight from the Rolls sheet: a roll that Takes off or Adds is a move, and Initiative sets the order."""

from collections.abc import Mapping

from armsbook.game.model import Table
from armsbook.game.written.rolls import SheetRoll
from armsbook.game.written.sheets import RuleRow
from armsbook.language.excel.scope import key_of
from armsbook.language.kinds import ANY, NUMBER
from armsbook.language.program import Input, Node, constant
from armsbook.language.values import is_number
from armsbook.problems import Place, Refusal, Report, refusal
from armsbook.reading.names import column_names
from armsbook.reading.secret_marks import lists_foes
from armsbook.rulebook import schema
from armsbook.rulebook.check import Written
from armsbook.rulebook.check_sheet_fight import check_sheet_fight, own_key
from armsbook.rulebook.fighters import BUILT_IN
from armsbook.rulebook.formula_sheets import TARGETS
from armsbook.rulebook.inputs import ROLES
from armsbook.rulebook.sheet_fighters import Roles
from armsbook.words import fold, new_key, quoted, suggest

ZERO = constant(0)


def _effect(*words: str, **changes: object) -> schema.EffectRule:
    """`words` are formulas, as a label may have braces in it."""
    return schema.EffectRule.model_validate({"say": [{"is": f"text({', '.join(words)})"}], **changes})


class SheetFight:
    """Declares what [fight] and [moves] would. A game that has a fight already only gains the moves."""

    def __init__(self, tables: Mapping[str, Table], roles: Roles, report: Report) -> None:
        self.tables, self.roles, self.report, self.existing = tables, roles, report, roles.rules.fight
        self.fighters = [tables[key] for key in roles.formulas.fighters]
        self.fight, self.moves = self.existing or schema.FightRule(out=""), dict[str, schema.SheetMove]()
        # The key of each track that is counted down to 0, by each name that it goes by.
        self.falling = {fold(it.label): key for key, it in self.fight.tracks.items() if it.worst == "0"}

    def add(self, rolls: list[SheetRoll]) -> None:
        taking = [line for roll in rolls for line in roll.line_of.values() if line["takes_off"]]
        for line in (line for line in taking if fold(line["takes_off"]) not in self.falling):
            try:
                self._pool(line)
            except Refusal as refused:
                self.report.add(refused, line.place("takes_off"))
        for roll in rolls:
            self._move(roll)
        if self.moves and not self.existing:
            self.fight.out = " or ".join(f"fighter.{key} <= 0" for key in self.fight.tracks)
            self.fight.conditions = [f"'Down' if {self.fight.out} else None"]
            self._more_attacks(taking[0])
            self._initiative(rolls, taking[0])
        if self.moves:
            check_sheet_fight(self.fight, self.moves, self.roles, self.report)

    def _pool(self, line: RuleRow) -> None:
        text, columns = line["takes_off"], self.roles.columns
        if self.existing:
            fix = suggest(text, self._falling_labels())
            raise refusal("unknown-name", f"This game's fights take off no {quoted(text)}.", fix)
        if len(self.fighters) < 2:
            fix = "Add a sheet named Party, a character a row."
            raise refusal("missing-sheet", "A fight needs a Party.", fix)
        if not (key := key_of(text, columns)):
            fix = suggest(text, (it.label for it in columns.values()))
            raise refusal("unknown-name", f"{quoted(text)} is not a column of the Party.", fix)
        self._read(key, line)
        self.roles.pools.add(key)
        label, start = columns[key].label, f"0 if {key} in [None, ''] else {key}"
        track = self._track(f"{key}_left", label=label, start=start, lasts="until rested", worst="0")
        self.falling |= {key: track, fold(label): track}
        # A table that has what is taken off, in a game with no foes, was likely meant for them.
        for table in self.tables.values() if not self.fighters[1].rows else ():
            is_other = not any(table is it for it in self.fighters)
            if is_other and lists_foes(table.sheet) and column_names(table.columns).find(label):
                message = "This is an ordinary table, so none of it can join a fight."
                fix = "If these are whom the party fights, name the sheet Foes."
                self.report.warning("not-foes", Place(table.file, table.sheet), message, fix)

    def _falling_labels(self) -> list[str]:
        return [self.fight.tracks[key].label for key in self.falling.values()]

    def _read(self, key: str, line: RuleRow) -> None:
        uses = self.roles.cell("target", key)[1]
        self.roles.formulas.written.append(Written(line.place("takes_off"), line.label, None, "", uses))
        self.roles.counted.add(key)

    def _track(self, wanted: str, **declared: str) -> str:
        key = new_key(wanted, {*self.roles.columns, *BUILT_IN})
        self.fight.tracks[key] = schema.TrackRule.model_validate({"kind": "number", "start": "0", **declared})
        return key

    def _aim(self, roll: SheetRoll, harms: bool) -> str:
        """A roll that only adds is for an ally, unless it says otherwise."""
        aims = {fold(line["target"]).removesuffix("s"): line for line in roll.lines if line["target"]}
        for word, line in aims.items():
            if word not in TARGETS or line is not next(iter(aims.values())):
                message = f"{quoted(line['target'])} cannot be the target of {roll.action.title}."
                fix = "Type foe, ally or several, once."
                self.report.error("bad-choice", line.place("target"), message, fix)
        return TARGETS.get(next(iter(aims), ""), "melee" if harms else "ally")

    def _move(self, roll: SheetRoll) -> None:
        negative: set[str] = set()
        for step in roll.action.steps:
            negative |= {step.key} if _lowers(step.node, negative) else set()
        harms = any(line["takes_off"] and key not in negative for key, line in roll.line_of.items())
        aim = self._aim(roll, harms)
        # A forecast does without a later attack whose questions nobody answers.
        is_spare = any(it.plain for it in self.moves.values()) and self._unanswered(roll)
        plain = harms and aim == "melee" and not (self.existing or is_spare)
        move = schema.SheetMove.model_validate({"action": roll.action.key, "target": aim, "plain": plain})
        # What a blow at a foe adds goes to whoever strikes it.
        healed = "attacker" if harms and aim != "ally" else "target"
        for key, line in roll.line_of.items():
            for column in (it for it in ("takes_off", "adds") if line[it]):
                try:
                    self._change(move, roll, key, column, key in negative, healed)
                except Refusal as refused:
                    self.report.add(refused, line.place(column))
        if move.effects:
            on = f" rolls {roll.action.title} {'against' if harms else 'for'} "
            said = ("': '", "say") if roll.action.outcome else ()
            move.effects.insert(0, _effect("attacker", repr(on), "target", *said))
            self._add(move, roll)

    def _change(
        self, move: schema.SheetMove, roll: SheetRoll, key: str, column: str, is_negative: bool, healed: str
    ) -> None:
        line, takes = roll.line_of[key], column == "takes_off"
        if (kind := roll.known[key].kind) not in (NUMBER, ANY):
            message = f"{line.label} is {kind}, so it cannot be {'taken off' if takes else 'added'}."
            raise refusal("wrong-kind", message, "Move this to the step that gives the amount as a number.")
        if not (track := self.falling.get(fold(line[column]))):
            if takes:
                return
            message = f"Nothing takes off {quoted(line[column])}, so none can be added."
            raise refusal("unknown-name", message, suggest(line[column], self._falling_labels()))
        # No key of a step starts with _.
        label, amount = self.fight.tracks[track].label, f"_{column}_{key}"
        formula = f"MAX(0, {'-' * (takes and is_negative)}[{own_key(key)}])"
        move.steps[amount] = schema.SheetStep.model_validate({"is": formula, "cell": line.place(column)})
        if takes and not is_negative:
            words, lost = ("target", "' loses '", amount, repr(f" {label}")), {"target": {track: amount}}
            move.effects.append(_effect(*words, when=f"{amount} > 0", lose=lost))
            return
        if takes:
            fix = f"Take out its minus, and move {label} to a column headed Adds."
            message = f"{line.label} is below 0, so it is taken as healing."
            self.report.warning("wrong-value", line.place(column), message, fix)
        move.starts[most := f"_most_{track}"] = healed, track
        # Healing starts from 0, however far past it a blow went.
        now = f"max(0, {healed}.{track})"
        gain = f"min({amount}, {most} - {now})"
        words, after = (healed, "' regains '", gain, repr(f" {label}")), {healed: {track: f"{now} + {gain}"}}
        move.effects.append(_effect(*words, when=f"{gain} > 0", set=after))

    def _add(self, move: schema.SheetMove, roll: SheetRoll) -> None:
        self.moves[new_key(move.action, {*self.roles.rules.moves, *self.moves})] = move
        for asked in roll.action.inputs:
            # Beside each fighter stand the figures that the rolls read.
            for node in asked.fill.walk() if asked.fill and not self.existing else ():
                is_figure = node.op == "field" and node.args[0].data in ROLES
                if is_figure and node.data not in ("name", *self.roles.pools):
                    self.fight.numbers[node.label] = f"fighter.{node.data}"
        for asked in self._unanswered(roll) if move.plain or move.at == "start" else ():
            message = "The fighters do not answer this, so the Fight page asks, and there is no forecast."
            fix = f"Give the Party and Foes a column {quoted(asked.label)}, or type its usual answer here."
            self.report.warning("unanswered-input", roll.line_of[asked.key].place("formula"), message, fix)

    def _unanswered(self, roll: SheetRoll) -> list[Input]:
        return [it for it in roll.action.inputs if it.required and not (it.fill or self.roles.is_role(it))]

    def _more_attacks(self, line: RuleRow) -> None:
        """An attack leaves the turn open until the last. Words under Attacks are only read by people."""
        key = key_of("Attacks", self.roles.columns)
        typed = [row.values.get(key or "") for table in self.fighters for row in table.rows]
        if not key or any(it is not None and not is_number(it) for it in typed):
            return
        if self.roles.columns[key].kind != NUMBER and not any(typed):
            return
        self.roles.supply(key, "Attacks", constant(1))
        self._read(key, line)
        made = self._track("attacks_made", label="Attacks made", lasts="round")
        when = f"attacker.{key} not in [None, ''] and attacker.{key} > attacker.{made} + 1"
        changes = {"gain": {"attacker": {made: "1"}}, "set": {"attacker": {"acted": "False"}}}
        for move in self.moves.values():
            if move.target == "melee":
                move.effects.append(_effect("attacker", "' attacks again'", when=when, **changes))
            else:
                move.legal = f"attacker.{made} == 0"

    def _initiative(self, rolls: list[SheetRoll], line: RuleRow) -> None:
        if not (roll := next((it for it in rolls if fold(it.action.title) == "initiative"), None)):
            if key := key_of("Initiative", self.roles.columns):
                self._read(key, line)
                self.fight.order = [f"either(fighter.{key}, 0)"]
                self.fight.numbers["Initiative"] = f"fighter.{key}"
            return
        totals = [own_key(it.key) for it in roll.action.steps if roll.known[it.key].kind == NUMBER]
        if not totals or any("target" in it.roles for it in roll.action.inputs):
            message = "Initiative must end in a number, and has no Target."
            fix = 'Give it a step like ROLL("d20") + Attacker[Dex].'
            self.report.error("bad-formula", [*roll.line_of.values()][-1].place("formula"), message, fix)
            return
        track = self._track("rolled_initiative", label="Initiative")
        self.fight.order = [f"fighter.{track}"]
        told = _effect("attacker", "' has Initiative '", totals[-1], set={"attacker": {track: totals[-1]}})
        move = schema.SheetMove.model_validate({"action": roll.action.key, "at": "start", "effects": [told]})
        self._add(move, roll)


def _lowers(node: Node, earlier: set[str]) -> bool:
    """Whether a formula is written to give less than nothing, as -ROLL("2d4") and the `earlier` steps are."""
    below = [_lowers(arg, earlier) for arg in node.args]
    match node.op:
        case "name":
            return node.data in earlier
        case "value":
            return is_number(node.data) and node.data < 0
        case "NEGATIVE":
            return not below[0]
        case "TIMES" | "DIVIDE":
            return below[0] != below[1]
        case "MINUS":
            return (below[0] or node.args[0] == ZERO) and not below[1]
        case "PLUS":
            return all(below)
    if node.op in ("if", "either"):
        branches = list(zip(node.args, below, strict=True))[-2:]
        return any(it for _, it in branches) and all(it or arg == ZERO for arg, it in branches)
    return False
