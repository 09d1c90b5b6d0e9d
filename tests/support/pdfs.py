"""Reads printed pages back from a real PDF. Lengths are in millimetres, from the page's top left."""

import io
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import pdfplumber

MM = 72 / 25.4


class Slot(NamedTuple):
    """The area between four crop marks."""

    page: Any
    left: float
    top: float
    width: float
    height: float

    @property
    def letters(self) -> list[dict[str, Any]]:
        """The letters that start in it, in the order drawn."""
        return [
            letter
            for letter in self.page.chars
            if 0 <= letter["x0"] / MM - self.left < self.width
            and 0 <= letter["top"] / MM - self.top < self.height
        ]

    @property
    def text(self) -> str:
        return text_of(self.letters)


def pages_of(pdf: bytes | Path) -> list[Any]:
    return pdfplumber.open(io.BytesIO(pdf if isinstance(pdf, bytes) else pdf.read_bytes())).pages


def size_of(page: Any) -> tuple[float, float]:
    return round(page.width / MM, 1), round(page.height / MM, 1)


def is_level(letter: dict[str, Any]) -> bool:
    """Only the caption beside the ruler is not."""
    return abs(letter["matrix"][0]) > 0.5


def text_of(letters: list[dict[str, Any]]) -> str:
    """Letters in the order drawn, whichever way up, with one space wherever they do not touch."""
    parts = [letter["text"] for letter in letters[:1]]
    for last, letter in pairwise(letters):
        across = max(letter["x0"] - last["x1"], last["x0"] - letter["x1"])
        down = max(letter["top"] - last["bottom"], last["top"] - letter["bottom"])
        new_line = is_level(letter) and abs(letter["matrix"][5] - last["matrix"][5]) > 2
        parts += [" " if new_line or max(across, down) > 1.2 else "", letter["text"]]
    return " ".join("".join(parts).split())


def all_text(pdf: bytes | Path) -> str:
    return " ".join(text_of(page.chars) for page in pages_of(pdf))


def colour_of(thing: dict[str, Any]) -> tuple[float, ...]:
    """A fill as red, green and blue, or as one grey."""
    colour = thing["non_stroking_color"]
    return colour if isinstance(colour, tuple) else (colour,)


def bars(page: Any) -> list[tuple[float, float, float, float]]:
    """The left, top, width and height of each black hairline: crop marks and the ruler."""
    black = [r for r in page.rects + page.curves if r["fill"] and not any(colour_of(r))]
    boxes = [(r["x0"] / MM, r["top"] / MM, r["width"] / MM, r["height"] / MM) for r in black]
    return [box for box in boxes if min(box[2:]) < 0.15]


def crop_marks(page: Any) -> list[tuple[float, float, float, float]]:
    return [bar for bar in bars(page) if abs(max(bar[2:]) - 2) < 0.01]


def slots(page: Any) -> list[Slot]:
    """What cutting along the crop marks gives, in reading order, without the strips of bleed."""
    marks = crop_marks(page)
    xs = sorted({round(x + w / 2, 2) for x, _, w, h in marks if h > w})
    ys = sorted({round(y + h / 2, 2) for _, y, w, h in marks if w > h})
    return [
        Slot(page, left, top, round(right - left, 1), round(bottom - top, 1))
        for top, bottom in pairwise(ys)
        for left, right in pairwise(xs)
        if min(right - left, bottom - top) > 20
    ]


def cards_in(pdf: bytes | Path) -> list[Slot]:
    """Every slot that has something printed in it."""
    return [slot for page in pages_of(pdf) for slot in slots(page) if slot.letters]


def faults(letters: list[dict[str, Any]], left: float, top: float, right: float, bottom: float) -> list[str]:
    """Letters that are outside the bounds, under 6.5 pt, or printed over another."""
    found = []
    inked = [letter for letter in letters if letter["text"].strip() and is_level(letter)]
    for letter in inked:
        x0, y0, x1, y1 = (letter[edge] / MM for edge in ("x0", "top", "x1", "bottom"))
        if x0 < left or y0 < top or x1 > right or y1 > bottom:
            found.append(f"{letter['text']} is outside, at {x0:.1f}, {y0:.1f}")
        if letter["size"] < 6.49:
            found.append(f"{letter['text']} is {letter['size']:.1f} pt")
    inked.sort(key=lambda letter: letter["top"])
    for index, one in enumerate(inked):
        for other in inked[index + 1 :]:
            # A letter's box is taller and wider than its ink.
            if other["top"] > one["bottom"] - 0.3 * one["size"]:
                break
            shared = min(one["x1"], other["x1"]) - max(one["x0"], other["x0"])
            if shared > 0.2 * max(one["size"], other["size"]):
                found.append(f"{one['text']} is under {other['text']}")
    return found


def card_faults(card: Slot) -> list[str]:
    """As `faults`, for a card: no letter may be within 2.5 mm of the cut."""
    right, bottom = card.left + card.width, card.top + card.height
    return faults(card.letters, card.left + 2.5, card.top + 2.5, right - 2.5, bottom - 2.5)
