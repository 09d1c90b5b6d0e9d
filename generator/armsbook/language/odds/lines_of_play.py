"""Lines of play: the values that some names can have together, and the chance of each."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from operator import add, itemgetter

from armsbook.language.odds.budget import OddsBudget
from armsbook.language.odds.interning import Interned, Outcomes

LineOfPlay = tuple[Interned, ...]
# Up to this many, even the least likely lines of dice that are not open-ended are followed.
_FEW = 200_000
# The value on a line that went past a limit of the language, whose chance stays unresolved.
LOST = object()


@dataclass(eq=False, slots=True)
class LinesOfPlay:
    names: tuple[str, ...]
    chances: dict[LineOfPlay, float]

    def of(self, names: tuple[str, ...]) -> list[LineOfPlay]:
        """The values of these names on each line."""
        return list(self.chances if names == self.names else map(picker(self.names, names), self.chances))

    def only(self, wanted: frozenset[str], budget: OddsBudget) -> "LinesOfPlay":
        if wanted.issuperset(self.names):
            return self
        names = tuple([name for name in self.names if name in wanted])
        budget.spend(len(self.chances) / 3)
        merged: dict[LineOfPlay, float] = {}
        for line, chance in zip(self.of(names), self.chances.values(), strict=True):
            merged[line] = merged.get(line, 0.0) + chance
        return LinesOfPlay(names, merged)

    def valued(self, key: str, live: Collection[str], values: Iterable[Interned]) -> "LinesOfPlay":
        """With one more name, given its value on each line, and without those no longer needed."""
        names = tuple([name for name in self.names if name in live])
        longer = map(add, self.of(names), zip(values)) if names else zip(values)
        merged: dict[LineOfPlay, float] = {}
        for line, chance in zip(longer, self.chances.values(), strict=True):
            if line[-1] is not LOST:
                merged[line] = merged.get(line, 0.0) + chance
        return LinesOfPlay((*names, key), merged)

    def rolled(
        self, key: str, live: Collection[str], rolls: Iterable[Outcomes], budget: OddsBudget
    ) -> "LinesOfPlay":
        """Each line, split by the outcomes of the roll that is made on it, which come likeliest first."""
        names = tuple([name for name in self.names if name in live])
        merged: dict[LineOfPlay, float] = {}
        found = [
            it for it in zip(self.of(names), self.chances.values(), rolls, strict=True) if it[2] is not LOST
        ]
        least = _least(sum([len(outcomes) for _, _, outcomes in found]), budget)
        count = 0
        for start, chance, outcomes in found:
            for value, likely in outcomes.items():
                if (likely := likely * chance) < least:
                    break
                longer = start + (value,)  # noqa: RUF005
                merged[longer] = merged.get(longer, 0.0) + likely
                count += 1
            if count > 1_000:
                budget.spend(count / 2)
                count = 0
        budget.spend(count / 2)
        return LinesOfPlay((*names, key), merged)


@lru_cache(maxsize=1024)
def picker(names: tuple[str, ...], wanted: tuple[str, ...]) -> Callable[[LineOfPlay], LineOfPlay]:
    """Takes the values of the wanted names from a line."""
    places = [names.index(name) for name in wanted]
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


CERTAIN = LinesOfPlay((), {(): 1.0})


def joined(independent: Iterable[LinesOfPlay], budget: OddsBudget) -> LinesOfPlay:
    """Every line of each with every line of the others."""
    first = CERTAIN
    for second in independent:
        if first is CERTAIN:
            first = second
            continue
        least = _least(len(first.chances) * len(second.chances), budget)
        pairs: dict[LineOfPlay, float] = {}
        others = likeliest_first(second.chances).items()
        for line, chance in first.chances.items():
            before = len(pairs)
            for other, likely in others:
                if (likely := likely * chance) < least:
                    break
                pairs[line + other] = likely
            budget.spend(1 + (len(pairs) - before) / 2)
        first = LinesOfPlay(first.names + second.names, pairs)
    return first


def likeliest_first(outcomes: Outcomes) -> Outcomes:
    return dict(sorted(outcomes.items(), key=itemgetter(1), reverse=True))


def _least(count: int, budget: OddsBudget) -> float:
    """The chance below which a line is left unresolved, when there are this many."""
    if count > _FEW:
        budget.exact = False
    return 0.0 if budget.exact else budget.unlikely
