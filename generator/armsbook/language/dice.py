"""Where die faces come from, and how a roll of several dice adds up."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from armsbook.language.notation import Dice, Term
from armsbook.problems import refusal

# Gives the face of one die with this many sides.
Source = Callable[[int], int]


class _FudgeSides(int):
    def __str__(self) -> str:
        return "F"


# To a source of random faces it is a d3. To a person it shows -1, 0 or 1.
FUDGE = _FudgeSides(3)


def as_shown(face: int, sides: int) -> int:
    """A Fudge die's face as -1, 0 or 1, whichever source it came from."""
    return (face + 1) % 3 - 1 if sides is FUDGE else face


class Face(NamedTuple):
    value: int
    kept: bool = True


def random_source(seed: int | None = None) -> Source:
    generator = random.Random(seed)
    return lambda sides: generator.randint(1, sides)


class TypedFaces:
    """Faces rolled at the table, handed out in order."""

    def __init__(self, faces: Sequence[int]) -> None:
        self.faces, self.used = faces, 0

    def __call__(self, sides: int) -> int:
        if self.used == len(self.faces):
            message = f"The roll needs more than the {_faces(self.used)} given: next comes a d{sides}."
            raise refusal("too-few-dice", message, f"Roll a d{sides} and add its face.")
        face = self.faces[self.used]
        self.used += 1
        if sides == 10 and type(face) is int and face == 0:
            return 10  # A d10's tenth face is marked 0.
        low, high = (-1, 1) if sides is FUDGE else (1, sides)
        if type(face) is not int or not low <= face <= high:
            fix = f"Type a face from {low} to {high}."
            raise refusal("impossible-face", f"Die {self.used} is a d{sides}, which cannot show {face}.", fix)
        return face

    def finish(self) -> None:
        if self.used < len(self.faces):
            message = f"The roll uses {_faces(self.used)}, not the {len(self.faces)} given."
            left = ", ".join(map(str, self.faces[self.used :]))
            raise refusal("too-many-dice", message, f"Leave out the last: {left}.")


def _faces(count: int) -> str:
    return "1 face" if count == 1 else f"{count} faces"


def roll_dice(dice: Dice, source: Source) -> tuple[int, list[Face]]:
    """The total, and every face in the order rolled: whole dice first, then a term's half die."""
    total, faces = dice.bonus, []
    for term in dice.terms:
        if term.adds_faces and term.keep is None:
            for _ in range(term.number):
                faces.append(Face(face := source(term.sides)))
                total += term.sign * term.times * face
        else:
            value, rolled = _roll_term(term, source)
            total += term.sign * term.times * value
            faces += rolled
        if term.half:
            faces.append(Face(source(term.sides)))
            total += term.sign * term.times * ((faces[-1].value + 1) // 2)
    return total, faces


def _roll_term(term: Term, source: Source) -> tuple[int, list[Face]]:
    chains = [_roll_one(term, source) for _ in range(term.number)]
    values = [sum(worth(term, face.value) for face in chain if face.kept) for chain in chains]
    kept = set(sorted(range(term.number), key=values.__getitem__, reverse=not term.lowest)[: term.keep])
    faces = [it if at in kept else Face(it.value, False) for at, chain in enumerate(chains) for it in chain]
    return sum(values[at] for at in kept), faces


def _roll_one(term: Term, source: Source) -> list[Face]:
    """One die, with the further rolls that add to it or take its place."""
    sides = FUDGE if term.fudge else term.sides
    chain = [as_shown(source(sides), sides)]
    while term.explodes and chain[-1] == sides:
        chain.append(source(sides))
    while _is_in(chain[-1], term.reroll) and (term.always or len(chain) == 1):
        chain.append(source(sides))
    return [Face(face, term.explodes or at == len(chain)) for at, face in enumerate(chain, 1)]


def _is_in(face: int, faces: tuple[int, int] | None) -> bool:
    return faces is not None and faces[0] <= face <= faces[1]


def worth(term: Term, face: int) -> int:
    return int(_is_in(face, term.success)) if term.success else face


def ways_of_one(term: Term) -> dict[int, int]:
    """What one die that does not explode may be worth, from the least, and in how many ways."""
    again = term.reroll[1] - term.reroll[0] + 1 if term.reroll else 0
    ways: Counter[int] = Counter()
    for face in range(-1, 2) if term.fudge else range(1, term.sides + 1):
        stands = not _is_in(face, term.reroll)
        ways[worth(term, face)] += stands * term.sides + again if again and not term.always else stands
    return dict(sorted((+ways).items()))
