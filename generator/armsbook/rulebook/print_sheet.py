"""The rows of a workbook's optional Print sheet. site/manual/printing.md describes each."""

from armsbook.rulebook.schema import Column


def _choice(label: str, choices: list[str], help: str, spellings: dict[str, str]) -> Column:
    return Column(
        kind="choice", label=label, choices=choices, default=choices[0], help=help, spellings=spellings
    )


def _millimetres(label: str, least: int, most: int, help: str) -> Column:
    return Column(kind="number", label=label, default=0, min=least, max=most, help=help)


PRINT_SETTINGS: dict[str, Column] = {
    "paper": _choice(
        "Paper",
        ["A4", "Letter"],
        "The paper in your printer. Blank is A4, or on the Armsbook page your country's.",
        {"US Letter": "Letter"},
    ),
    "card_size": Column(
        label="Card size",
        choices=["poker", "tarot", "index", "mini", "bridge"],
        default="poker",
        help="poker is 63 × 88 mm, tarot 70 × 120, index 3 × 5 inches, mini 44 × 68 and bridge 57 × 89. "
        "Or type millimetres, such as 70x110.",
    ),
    "backs": _choice(
        "Backs",
        ["none", "long-edge", "short-edge", "fold"],
        "none prints fronts only. For two-sided printing, choose the edge that your printer flips on. "
        "fold prints each back beside its front, to fold and glue.",
        {"no": "none", "long edge": "long-edge", "short edge": "short-edge", "fold-over": "fold"},
    ),
    "back_offset_x": _millimetres(
        "Back offset X", -5, 5, "Millimetres to move two-sided backs to the right. Below 0 moves them left."
    ),
    "back_offset_y": _millimetres(
        "Back offset Y", -5, 5, "Millimetres to move two-sided backs down. Below 0 moves them up."
    ),
    "bleed": _millimetres(
        "Bleed", 0, 5, "Millimetres of spare colour around each card. Fewer cards may then fit a sheet."
    ),
    "ink": _choice(
        "Ink",
        ["colour", "low"],
        "low prints in black alone, with no filled areas.",
        {"color": "colour", "low ink": "low"},
    ),
    "theme": _choice(
        "Theme",
        ["classic", "plain", "bold"],
        "classic has a ruled frame, plain is quiet and spares ink, and bold has bands of solid colour.",
        {},
    ),
    "use_copies": Column(
        kind="yesno",
        label="Use copies",
        default=True,
        help="yes prints as many of each card as its Copies cell says. no prints one of each.",
    ),
    "tables": Column(
        label="Tables", help="Print cards from these tables only, with ; between them. Blank prints all."
    ),
    "items": Column(
        label="Items", help="Print cards for these items only, with ; between them. Blank prints all."
    ),
    "images": Column(
        kind="yesno",
        label="Images",
        default=False,
        help="yes also saves each card as a PNG picture, and deck sheets for Tabletop Simulator.",
    ),
}
