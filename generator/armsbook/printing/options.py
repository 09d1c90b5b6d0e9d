"""How to print: the Print sheet's choices, and the sizes that they stand for."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from armsbook.language.values import Value

# Every length in this package is in points, unless its name says otherwise.
MM = 72 / 25.4
PAPERS = {"a4": (210 * MM, 297 * MM), "letter": (612.0, 792.0)}
CARD_SIZES = {"poker": (63 * MM, 88 * MM), "tarot": (70 * MM, 120 * MM), "index": (216.0, 360.0)}


@dataclass(frozen=True)
class PrintOptions:
    paper: str = "A4"
    card_size: str = "poker"
    backs: str = "none"
    # These three are in millimetres.
    back_offset_x: float = 0
    back_offset_y: float = 0
    bleed: float = 0
    ink: str = "colour"
    use_copies: bool = True
    # Folders of the user's own fonts.
    fonts: tuple[Path, ...] = ()

    @classmethod
    def of(cls, values: Mapping[str, Value], fonts: tuple[Path, ...] = ()) -> "PrintOptions":
        """From checked values of the Print sheet. One that is blank or absent keeps its default."""
        kinds = {
            **dict.fromkeys(("paper", "card_size", "backs", "ink"), str),
            **dict.fromkeys(("back_offset_x", "back_offset_y", "bleed"), float),
            "use_copies": bool,
        }
        given: dict[str, Value] = {
            key: kind(values[key]) for key, kind in kinds.items() if values.get(key) is not None
        }
        return cls(**given, fonts=tuple(fonts))

    @property
    def page(self) -> tuple[float, float]:
        """The paper's width and height, upright."""
        return PAPERS[self.paper.lower()]

    @property
    def card(self) -> tuple[float, float]:
        return CARD_SIZES[self.card_size]

    @property
    def duplex(self) -> bool:
        return self.backs in ("long-edge", "short-edge")
