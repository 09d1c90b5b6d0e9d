"""Every case of a comparison, which the product never asks for at once."""

from armsbook.balance.weighing import Scales, balances_of


def scales_of(game, at=0):
    return Scales(game, balances_of(game)[at])


def outcomes(scales, wielder=0):
    """By use and then target: the chance, and each harm. None for a use that is beyond the wielder."""
    attacks = scales.attacks(scales.wielders[wielder], scales.uses)
    targets, hit = range(len(scales.targets)), scales.rules.hit or next(iter(scales.rules.harms.values()))
    kinds = sorted({it.kind for it in attacks if it})
    harms, hits = scales.harms(kinds, targets), iter(scales.averaged([hit], kinds, targets))
    found = {kind: [(next(hits)[0].chance, *it) for it in harms[kind]] for kind in kinds}
    return [it and found[it.kind] for it in attacks]
