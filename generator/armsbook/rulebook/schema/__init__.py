"""The shape of a game's rule files. site/manual/game-toml.md describes each key."""
# ruff: noqa: F403

from armsbook.rulebook.schema.actions import *
from armsbook.rulebook.schema.columns import *
from armsbook.rulebook.schema.game import *
from armsbook.rulebook.schema.tables import *
