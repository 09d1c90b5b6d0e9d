"""Roll dice, or any action of any game, and get its exact odds.

>>> roll("2d6+1", dice=[3, 4]).results
{'total': 8}
"""

from armsbook.problems import Problem, Refusal
from armsbook.roller.api import Distribution, Odds, Roll, odds, roll

__all__ = ["Distribution", "Odds", "Problem", "Refusal", "Roll", "odds", "roll"]
