"""The weapons for a wielder and a target of the reader's choosing, and those that are outclassed.

The page is given formulas, and weighing.js works out the one pair that is chosen.
"""

from dataclasses import replace

from armsbook.balance.cast import Side, quiet_step
from armsbook.balance.outclassed import verdicts, what_matters
from armsbook.balance.weighing import Scales, balances_of
from armsbook.game.model import Game
from armsbook.language.encoding import encode
from armsbook.language.needs import WHOLE, Needs, Survey, kept_for, narrowed
from armsbook.language.program import Node, Procedure, Program, Step
from armsbook.language.values import Json, Row
from armsbook.pages.links import Links
from armsbook.pages.page import Findable, Page
from armsbook.problems import Refusal, Report
from armsbook.rulebook.check_balance import BalanceRules
from armsbook.words import quoted


def comparison_page(links: Links, report: Report) -> Page | None:
    """What cannot be worked out is said on the page: the rest of a build is still good."""
    if not (declared := balances_of(links.game)):
        return None
    game, procedures, sections = links.game, dict(links.game.program.procedures), []

    def link(row: Row) -> str:
        return links.to_row(row) if row.table in game.tables else ""

    for number, rules in enumerate(declared, 1):
        section: dict[str, object] = {"rules": rules, "data": None, "fault": "", "verdicts": None}
        sections.append(section)
        try:
            scales = Scales(game, rules)
            if scales.uses and scales.wielders and scales.targets:
                data = _data(scales, str(number), procedures) | {
                    "links": [link(it.row) for it in scales.uses]
                }
                section |= {"data": data, "scales": scales, "chosen": _first_choice(scales)}
                if rules.traits is not None:
                    section |= {"verdicts": verdicts(scales), "matters": what_matters(scales)}
        except Refusal as refused:
            first = refused.problems[0]
            section["fault"] = first.message
            part = "list of outclassed weapons" if section["data"] else "comparison"
            message = f"The {part} for {quoted(rules.title)} is left out. {first.message}"
            # Nobody asked for the comparison of a game made of sheets.
            (report.note if rules.rolls else report.warning)("no-comparison", first.place, message, first.fix)
    program = encode(_only_called(Program(procedures, game.program.settings, game.program.tables), game))
    html = links.render("comparison.html", sections=sections, program=program, link=link)
    findables = [Findable(f"_{at}", it.title, it.note) for at, it in enumerate(declared, 1)]
    about = "The best weapon for a wielder against a target, and the weapons that are outclassed."
    return Page("comparison", "Comparison", html, about, findables)


def _only_called(program: Program, game: Game) -> Program:
    """Without those of the game's own procedures that the page has no use for."""
    keys = program.procedures.keys() - game.program.procedures.keys()
    nodes = [step.node for key in keys for step in program.procedures[key].steps]
    keys |= {node.data[0] for node in program.reached(nodes, refusals=True) if node.op == "call"}
    return replace(program, procedures={key: it for key, it in program.procedures.items() if key in keys})


def _first_choice(scales: Scales) -> dict[str, int]:
    """The first character or a middling Strength, against the first foe or a middling armour."""
    wielders, targets = scales.wielders, list(enumerate(scales.targets))
    foes = [at for at, it in targets if it.row and it.group != wielders[0].group]
    armours = [at for at, it in targets if not it.row] or [len(targets) - 1]
    target = foes[0] if foes else armours[len(armours) // 2]
    return {"wielder": 0 if wielders[0].row else len(wielders) // 2, "target": target}


def _data(scales: Scales, number: str, procedures: dict[str, Procedure]) -> Json:
    """Its formulas are added to the `procedures`, under names that start with its number."""
    rules = scales.rules
    nodes = [*filter(None, [rules.hit]), *rules.harms.values()]
    results = [quiet_step(f"#{at}", node) for at, node in enumerate(nodes)]
    parts = {
        "wielders": [it.given for it in scales.wielders],
        "targets": [it.given for it in scales.targets],
        "uses": [Step(it.way, it.name, None, Node("value", data=it.row)) for it in scales.uses],
        "stated": _stated(rules),
        "attack": [*rules.attack, quiet_step("#usable", rules.usable)],
        "guard": list(rules.guard),
        "dice": [*rules.rolls, *results],
        **{f"arming {key}": steps for key, steps in scales.arming.items()},
    }
    for name, steps in parts.items():
        procedures[f"{number} {name}"] = Procedure(
            f"{number} {name}", "", (), tuple(steps), (), is_action=False
        )
    dice, keys = f"{number} dice", [it.key for it in results]
    procedures[dice] = procedures[dice]._replace(results=tuple(keys))
    program = Program(procedures)
    survey = Survey(needed := narrowed(program, kept_for(program, dice, keys)))
    unordered = {
        key: _unordered(
            it, survey.needs(it.steps, dict.fromkeys(it.results, WHOLE), [c for _, c in it.refusals])
        )
        for key, it in needed.procedures.items()
    }
    return {
        "number": number,
        "reads": scales.reads,
        "kept": [kept_for(program, dice, [key]) for key in keys],
        "unordered": {key: steps for key, steps in unordered.items() if steps},
        "hasHit": bool(rules.hit),
        "onAHit": rules.on_a_hit,
        "carries": [_carried(scales, it) for it in scales.wielders],
    }


def _unordered(procedure: Procedure, needs: Needs) -> list[str]:
    """The steps that roll a handful of dice whose order nothing reads: far fewer ways to count."""
    return [
        step.key
        for step in procedure.steps
        if step.node.op == "repeat" and step.node.args[1].op == "d" and not needs.get(step.key, WHOLE).ordered
        if step.node.args[1].args[0].op == "value"
    ]


def _stated(rules: BalanceRules) -> list[Step]:
    stated = rules.standard.stated if rules.standard else {}
    attacker = Node("name", data="attacker")
    return [Step(f"#{key}", label, None, Node("field", (attacker,), key)) for key, label in stated.items()]


def _carried(scales: Scales, wielder: Side) -> list[int]:
    kit = {it for it in wielder.row.values.values() if isinstance(it, Row)} if wielder.row else set()
    return [at for at, use in enumerate(scales.uses) if use.row.parts[0] in kit]
