"""Letters that the bundled fonts lack, and the user's fonts folder."""

import subprocess
import sys

import pytest
import typst
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from armsbook.printing.glyphs import fallback_letters, missing_letters
from armsbook.problems import Report
from support.decks import card, deck, paragraph
from support.pdfs import card_faults, cards_in


@pytest.fixture
def folder(tmp_path):
    """A fonts folder with one font, whose only letter is a very wide 刀."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((700, 700))
    pen.lineTo((1400, 0))
    pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder([".notdef", "sword"])
    font.setupCharacterMap({ord("刀"): "sword"})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "sword": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (500, 0), "sword": (1500, 0)})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Swords", "styleName": "Regular", "psName": "Swords"})
    font.setupOS2(sTypoAscender=800, sTypoDescender=-200)
    font.setupPost()
    fonts = tmp_path / "mes épées" / "fonts"
    fonts.mkdir(parents=True)
    font.save(fonts / "swords.TTF")
    return fonts


def test_only_letters_that_no_font_has_are_missing():
    assert missing_letters("Épée Zweihänder Ōdachi Меч ½ × − ≥ ★ ⚔\ufe0f\u200b\n", ()) == ""
    assert missing_letters("刀 and 弓 and 刀", ()) == "刀弓"


def test_a_fonts_folder_adds_letters(folder):
    assert missing_letters("刀弓", (folder,)) == "弓"
    (slot,) = cards_in(deck(card("Long 刀", paragraph("刀" * 40)), fonts=(folder,)))
    assert slot.text.count("刀") == 41
    assert {letter["fontname"][-6:] for letter in slot.letters if letter["text"] == "刀"} == {"Swords"}
    assert card_faults(slot) == []


def test_a_font_that_is_taken_away_is_missed(folder):
    assert missing_letters("刀", (folder,)) == ""
    (folder / "swords.TTF").unlink()
    assert missing_letters("刀", (folder,)) == "刀"


def test_a_file_that_is_no_font_is_reported_once(folder):
    (folder / "broken.ttf").write_bytes(b"not a font")
    report = Report()
    for _ in range(2):
        deck(card("刀"), fonts=(folder, folder / "absent"), report=report)
    assert [(p.code, p.place.file) for p in report.problems] == [("unreadable-font", "broken.ttf")]
    assert missing_letters("刀弓", (folder,)) == "弓"


def test_typst_has_every_letter_that_the_fallback_list_claims():
    def strictly_print(letters):
        # PDF/A refuses a letter that the font lacks.
        source = b'#set text(font: "DejaVu Sans Mono", fallback: false)\n#sys.inputs.letters'
        inputs = {"letters": "\n".join(letters)}
        return typst.compile(
            source, ignore_system_fonts=True, sys_inputs=inputs, pdf_standards="a-2b", timestamp=0
        )

    assert strictly_print(sorted(fallback_letters())).startswith(b"%PDF")
    with pytest.raises(typst.TypstError):
        strictly_print("刀")


def test_checking_letters_does_not_load_typst():
    code = "import armsbook.printing.glyphs as g; g.missing_letters('\\u5200', ())"
    code += "; import sys; print('typst' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"False"
