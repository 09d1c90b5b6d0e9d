"""Which uses of weapons are as good as which, in every case.

A set of uses is a whole number with a bit for each, so that one sort judges every pair in a case.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import accumulate
from operator import or_

from armsbook.balance.cast import Side
from armsbook.balance.weighing import Attack, Scales
from armsbook.language.values import Row, Value, is_number

# Open-ended dice are followed only so far, so averages as near as this are equal.
_NEAR = 1e-4
# The lead of a weapon that more wielders can use.
USABLE = ""


class Rivals:
    def __init__(self, scales: Scales) -> None:
        self._scales, items = scales, dict[Row, list[int]]()
        for at, use in enumerate(scales.uses):
            items.setdefault(use.row.parts[0], []).append(at)
        # Each item's uses stand together.
        self.uses = [scales.uses[at] for own in items.values() for at in own]
        self._own = _alike({at: use.row.parts[0] for at, use in enumerate(self.uses)})
        # For each use, those that have been behind it in nothing.
        self.matches = [(1 << len(self.uses)) - 1] * len(self.uses)
        # By what they lead in, and for each use, those that have been ahead of it.
        self.leads = defaultdict[str, list[int]](lambda: [0] * len(self.uses))
        self.usable: set[int] = set()
        wielders, targets = _judged(scales)
        # One case clears most weapons, and what is cleared is not weighed again.
        self._judge(wielders[len(wielders) // 2 :][:1], targets[len(targets) // 2 :][:1])
        self._judge(wielders, targets)

    def _judge(self, wielders: Sequence[Side], targets: Sequence[int]) -> None:
        lines = []
        for wielder in wielders:
            left = self._in_doubt(self._own)
            attacks = self._scales.attacks(wielder, [self.uses[at] for at in left])
            usable = {at: it for at, it in zip(left, attacks, strict=True) if it}
            self._rank(USABLE, {at: at in usable for at in left})
            self._rank_traits(usable)
            self.usable.update(usable)
            lines.append({at: it.kind for at, it in usable.items()})
        lines = [{at: line[at] for at in self._in_doubt(_alike(line))} for line in lines]
        harms = self._scales.harms(sorted({kind for line in lines for kind in line.values()}), targets)
        for line in lines:
            for target in range(len(targets)):
                for harm, label in enumerate(self._scales.rules.harms):
                    self._rank(label, {at: harms[it][target][harm] for at, it in line.items()}, _NEAR)

    def _in_doubt(self, alike: Mapping[int, int]) -> list[int]:
        """Of some uses, those that still match or are matched by one that is not `alike`."""
        among, found = sum(1 << at for at in alike), 0
        for at, same in alike.items():
            if others := self.matches[at] & among & ~same & ~self._own[at]:
                found |= others | 1 << at
        return list(members(found))

    def _rank_traits(self, line: Mapping[int, Attack]) -> None:
        others = ~sum(1 << at for at in line)
        for place, trait in enumerate(self._scales.rules.traits or ()):
            values, sign = (
                {at: it.traits[place] for at, it in line.items()},
                -1 if trait.wanted == "less" else 1,
            )
            amounts = {
                at: sign * (it or 0) for at, it in values.items() if trait.wanted != "same" and _is_amount(it)
            }
            self._rank(trait.label, amounts)
            for at, same in _alike({at: () if at in amounts else (it,) for at, it in values.items()}).items():
                self.matches[at] &= same | others

    def _rank(self, label: str, amounts: Mapping[int, float], near: float = 0) -> None:
        sets = defaultdict[float, int](int)
        for at, amount in amounts.items():
            sets[amount] |= 1 << at
        order = sorted(sets)
        below, leads = [0, *accumulate((sets[it] for it in order), or_)], self.leads[label]
        level = {it: ~below[bisect_left(order, it - near)] for it in order}
        ahead = {it: below[-1] ^ below[bisect_right(order, it + near)] for it in order}
        for at, amount in amounts.items():
            self.matches[at] &= level[amount]
            leads[at] |= ahead[amount]


def members(bits: int) -> Iterator[int]:
    while bits:
        yield (lowest := bits & -bits).bit_length() - 1
        bits ^= lowest


def _judged(scales: Scales) -> tuple[list[Side], list[int]]:
    """Where the game has a standard wielder and target, who is in the party changes nothing."""
    standard, wielders = scales.rules.standard, scales.wielders
    guards = enumerate(zip(scales.targets, scales.guards, strict=True))
    targets = {tuple(guard.values()): at for at, (it, guard) in guards if not (standard and it.row)}
    chosen = [it for it in wielders if (not it.row if standard else it.group == wielders[0].group)]
    return chosen, list(targets.values())


def _alike(values: Mapping[int, Hashable]) -> dict[int, int]:
    """For each use, those with the same value."""
    sets = defaultdict[Hashable, int](int)
    for at, value in values.items():
        sets[value] |= 1 << at
    return {at: sets[value] for at, value in values.items()}


def _is_amount(value: Value) -> bool:
    """Yes is 1 and a blank 0. Of two texts, neither is more."""
    return is_number(value) or value is None or isinstance(value, bool)
