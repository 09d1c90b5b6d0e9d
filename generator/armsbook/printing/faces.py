"""Cards as the faces that card.typ draws, and which face goes behind which."""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise, repeat
from typing import NamedTuple

from armsbook.handouts.direction import direction_of
from armsbook.handouts.document import Block, Card
from armsbook.handouts.stamp import digest
from armsbook.printing.press import Press, in_parts
from armsbook.printing.selection import MOST_CARDS, copies_of
from armsbook.printing.wording import Json, Wording, one_line
from armsbook.problems import refusal
from armsbook.words import quoted

# In square millimetres, at most: what a letter takes of a card, and what a row or a line break does.
_LETTER, _LINE = 3.3, 60


class Leaf(NamedTuple):
    """One piece of card. It has no back when only fronts are printed."""

    front: Json
    back: Json | None


class Faces:
    def __init__(self, press: Press, guess: bool = False) -> None:
        """With `guess`, a card of few words is taken to fit. If it does not, printing it raises `Cramped`."""
        self._press, self._guess = press, guess

    def leaves(self, cards: Sequence[Card], backs: bool, turns: bool) -> list[tuple[Card, list[Leaf]]]:
        """Each card to be printed. If it `turns`, its text goes on to its back before a second leaf."""
        options = self._press.options
        cards = [card for card in cards if copies_of(card, options)]
        self._refuse_past_limit(sum(copies_of(card, options) for card in cards))
        faces = [self._face(it, it.title, it.subtitle, it.blocks, turns and not it.back) for it in cards]
        ruled = [(card, card.back) for card in cards if backs and card.back]
        faces += [self._face(card, it.title or card.title, "", it.blocks) for card, it in ruled]
        fitted = self._fitted(faces)
        made, rules = [], iter(fitted[len(cards) :])
        for card, front in zip(cards, fitted, strict=False):
            rule = next(rules) if backs and card.back else []
            if turns:
                for face in front[:-1:2]:
                    face["part"] = "turn over"
                front, behind = (front + rule)[::2], (front + rule)[1::2]
            else:
                # The rest of a long rule gets cards of its own.
                front, behind = front + rule[1:], rule[:1]
            cover = self.cover(card) if backs and len(behind) < len(front) else None
            made.append((card, list(map(Leaf, front, chain(behind, repeat(cover))))))
        self._refuse_past_limit(sum(len(leaves) * copies_of(card, options) for card, leaves in made))
        return made

    def cover(self, card: Card) -> Json:
        """A back with no rule on it."""
        face = self._face(replace(card, picture=card.logo), card.title, "", ())
        return face | {"cover": True, "foot": self._press.title}

    def _face(self, card: Card, title: str, under: str, blocks: Sequence[Block], turns: bool = False) -> Json:
        wording = Wording(direction_of(title) == "rtl", drawn := {card.icon} - {""})
        player = "" if card.player == card.title else card.player
        head = {"player": player, "title": title, "subtitle": under}
        return {
            "blocks": wording.blocks(blocks),
            **{key: wording.text(one_line(text)) for key, text in head.items()},
            **{key: getattr(card, key) for key in ("stamp", "mark", "colour", "icon", "initial")},
            "foot": " · ".join(dict.fromkeys(filter(None, (one_line(card.kind), self._press.title)))),
            "icons": self._press.icons(drawn),
            "turns": turns,
            "picture": self._press.picture(card.picture),
            "rtl": wording.right_to_left,
        }

    def _fitted(self, faces: list[Json]) -> list[list[Json]]:
        """For each of `faces`, the one or more that it is printed as."""
        continued: dict[int, list[Json]] = {}
        doubtful = [face for face in faces if not (self._guess and self._is_brief(face))]
        for part in self._press.each(self._continued, in_parts(doubtful)):
            continued |= part
        return [continued.get(id(face), [face]) for face in faces]

    def _is_brief(self, face: Json) -> bool:
        (width, height), text = self._press.options.card, json.dumps(face["blocks"], ensure_ascii=False)
        needs = _LETTER * len(text) + _LINE * (text.count("[") + text.count("\\n"))
        return bool(needs < (width - 5) * (height - (45 if face["picture"] else 22)))

    def _continued(self, faces: list[Json]) -> dict[int, list[Json]]:
        """Plans each. Typst flows text only from page to page, so those too long are made as pages."""
        for face, plan in zip(faces, self._press.ask("fit", faces), strict=True):
            face["plan"] = plan
        if not (long := [face for face in faces if face["plan"]["step"] is None]):
            return {}
        pdf, ends = self._press.pdf_and_answers("continued", long)
        self._press.supply({(file := f"continued/{digest(long, 20)}.pdf"): pdf})
        return {
            id(face): [
                face | {"blocks": [], "file": file, "page": page, "part": f"{page - last} of {end - last}"}
                for page in range(last + 1, end + 1)
            ]
            for face, (last, end) in zip(long, pairwise([0, *ends]), strict=True)
        }

    def _refuse_past_limit(self, total: int) -> None:
        if total > MOST_CARDS:
            raise refusal(
                "too-large",
                f"{quoted(self._press.title)} has at least {total:,} cards. "
                f"A deck holds at most {MOST_CARDS:,}.",
                "Lower the numbers in the Copies column, or print some of the tables at a time.",
            )
