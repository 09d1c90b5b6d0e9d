"""Pictures by cell. XlsxWriter stores them as Excel does, and openpyxl anchors them as Google Sheets does."""

from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pytest
import xlsxwriter
from openpyxl.drawing.image import Image as Drawn
from PIL import Image

from armsbook.handouts.pictures import picture_of
from armsbook.workbook.cells import PlacedPicture
from armsbook.workbook.read import read_workbook
from support.editing import armsbook, resaved
from support.workbooks import rewrite_part, write_workbook


def png(colour, size=(40, 16)):
    Image.new("RGB", size, colour).save(file := BytesIO(), "PNG")
    return file.getvalue()


RED, BLUE = png("red"), png("blue")


def sheet_of(path):
    """With each picture as its file."""
    sheet = read_workbook(path.name, path.read_bytes()).sheets[0]
    return replace(sheet, pictures={at: it.data for at, it in sheet.pictures.items()})


def add_parts(path, parts):
    with ZipFile(path, "a") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)


@pytest.fixture
def in_cells(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "arms.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_dynamic_array_formula("A1", "=SORT(A2)", None, 7)
        for cell, picture in (("B2", RED), ("B3", BLUE), ("C4", RED)):
            sheet.embed_image(cell, "a.png", {"image_data": BytesIO(picture), "description": "An axe"})
    return path


def test_pictures_placed_in_cells(in_cells):
    sheet = sheet_of(in_cells)
    assert sheet.pictures == {(2, 2): RED, (3, 2): BLUE, (4, 3): RED}
    assert (list(sheet.rows), sheet.rows[1][1].formula) == ([1], "=SORT(A2)")


def test_a_rich_value_that_is_no_picture_stays_an_error(in_cells):
    rewrite_part(in_cells, "_localImage", "_error", "xl/richData/rdrichvaluestructure.xml")
    sheet = sheet_of(in_cells)
    assert (sheet.pictures, sheet.rows[2][2].fault) == ({}, "error")


@pytest.mark.parametrize(
    "xml",
    [
        '<c r="B1" t="e" vm="1"><v>#VALUE!</v></c>',
        '<c r="B1" t="e"><f>_xlfn.IMAGE("axe.png")</f><v>#NAME?</v></c>',
        '<c r="B1" t="str"><f>IMAGE("axe.png")</f><v></v></c>',
        '<c r="B1" t="str"><f>_xlfn.DISPIMG("ID_1",1)</f><v>=DISPIMG("ID_1",1)</v></c>',
    ],
)
def test_a_picture_that_is_not_in_the_file_is_no_error(tmp_path, xml):
    path = write_workbook(tmp_path / "arms.xlsx", Arms="| Axe | 1 |")
    rewrite_part(path, '<c r="B1".*?</c>', xml)
    sheet = sheet_of(path)
    assert (sheet.pictures, list(sheet.rows[1])) == ({(1, 2): b""}, [1])


def test_a_picture_that_another_program_dropped_is_no_error(tmp_path):
    path = write_workbook(tmp_path / "arms.xlsx", Arms="| Cost | Picture |\n| #VALUE! | #VALUE! |")
    sheet = sheet_of(path)
    assert (sheet.pictures, {n: cell.fault for n, cell in sheet.rows[2].items()}) == (
        {(2, 2): b""},
        {1: "error"},
    )


@pytest.mark.parametrize(
    ("size", "x", "y", "cell"),
    [
        ((40, 16), 0, 0, (2, 2)),
        ((400, 300), 3, 3, (2, 2)),
        ((40, 70), 60, 76, (3, 3)),
        ((40, 30), 0, 55, (2, 2)),
        ((40, 16), 130, 0, (2, 4)),
        ((40, 16), 195, 0, (2, 4)),
    ],
    ids=["snug", "large", "strays up and left", "low in its row", "merged", "later in the merge"],
)
def test_a_floating_picture_belongs_to_the_first_cell_that_it_fairly_covers(tmp_path, size, x, y, cell):
    picture = png("red", size)
    with xlsxwriter.Workbook(path := tmp_path / "arms.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.merge_range("D2:E2", "")
        for line in range(4):
            sheet.write(line, 0, "Axe")
            sheet.set_row_pixels(line, 80)
        sheet.insert_image("B2", "a.png", {"image_data": BytesIO(picture), "x_offset": x, "y_offset": y})
    assert sheet_of(path).pictures == {cell: picture}


def test_a_picture_anchored_to_one_cell(tmp_path):
    book, tall = openpyxl.Workbook(), png("red", (200, 200))
    book.active.add_image(Drawn(BytesIO(tall)), "C5")
    book.save(tmp_path / "arms.xlsx")
    assert sheet_of(tmp_path / "arms.xlsx").pictures == {(5, 3): tall}


LINKS = '<Relationships><Relationship Id="a" Target="{}"/></Relationships>'
R = 'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'


def test_the_copy_that_excel_keeps_of_a_picture_from_the_web(in_cells):
    structure = "xl/richData/rdrichvaluestructure.xml"
    rewrite_part(in_cells, "_localImage", "_webimage", structure)
    rewrite_part(in_cells, "_rvRel:LocalImageIdentifier", "WebImageIdentifier", structure)
    link = '<Relationship Id="w" Type="a/rdRichValueWebImage" Target="richData/web.xml"/></Relationships>'
    rewrite_part(in_cells, "</Relationships>", link, "xl/_rels/workbook.xml.rels")
    web = f'<webImagesSrd {R}><webImageSrd><blip r:id="a"/></webImageSrd><webImageSrd/></webImagesSrd>'
    links = LINKS.format("../media/image2.png")
    add_parts(in_cells, {"xl/richData/web.xml": web, "xl/richData/_rels/web.xml.rels": links})
    assert sheet_of(in_cells).pictures == {(2, 2): BLUE, (3, 2): b"", (4, 3): BLUE}


def test_a_picture_in_a_cell_of_wps_office(tmp_path):
    path = write_workbook(tmp_path / "arms.xlsx", Arms="| Axe | 1 |")
    cell = '<c r="B1" t="str"><f>_xlfn.DISPIMG("ID_1",1)</f><v>=DISPIMG("ID_1",1)</v></c>'
    rewrite_part(path, '<c r="B1".*?</c>', cell)
    picture = '<pic><nvPicPr><cNvPr name="ID_1"/></nvPicPr><blipFill><blip r:embed="a"/></blipFill></pic>'
    parts = {"xl/cellimages.xml": f"<cellImages {R}><cellImage>{picture}</cellImage></cellImages>"}
    add_parts(path, parts | {"xl/_rels/cellimages.xml.rels": LINKS.format("media/a"), "xl/media/a": RED})
    assert sheet_of(path).pictures == {(1, 2): RED}


def quarters(kind="PNG", **options):
    """Green at the top left, and red elsewhere."""
    picture = Image.new("RGB", (64, 32), "#ff0000")
    picture.paste("#00ff00", (0, 0, 32, 16))
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def drawn(placed):
    return Image.open(BytesIO(picture_of(placed).data)).convert("RGBA")


@pytest.mark.parametrize("crop", ['r="50000" b="50000" l="-9000"', 'r="50%" b="50%"'])
def test_a_cropped_picture_is_only_what_shows(tmp_path, crop):
    book, path = openpyxl.Workbook(), tmp_path / "arms.xlsx"
    book.active.add_image(Drawn(BytesIO(quarters())), "A1")
    book.save(path)
    rewrite_part(path, "(?=<a:stretch)", f'<a:srcRect xmlns:a="a" {crop}/>', "xl/drawings/drawing1.xml")
    placed = read_workbook(path.name, path.read_bytes()).sheets[0].pictures[1, 1]
    assert drawn(PlacedPicture(placed.data)).size == (64, 32)
    assert drawn(placed).getcolors() == [(32 * 16, (0, 255, 0, 255))]


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_is_cropped_as_it_is_stored_and_keeps_none_of_its_file(orientation):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = orientation, "the vault"
    placed = PlacedPicture(quarters("JPEG", exif=exif, subsampling=0), (0, 0, 0.5, 0.75))
    assert drawn(placed).size == ((32, 8) if orientation < 5 else (8, 32))
    assert drawn(placed).getextrema()[0][1] < 20
    assert b"the vault" not in picture_of(placed).data


def test_a_picture_cropped_to_an_oval_has_no_corners():
    picture = drawn(PlacedPicture(quarters(), is_oval=True))
    assert [picture.getpixel(at) for at in ((2, 2), (61, 29), (62, 16), (20, 5))] == [
        (0, 0, 0, 0),
        (0, 0, 0, 0),
        (255, 0, 0, 255),
        (0, 255, 0, 255),
    ]


def with_a_map(path, lay_over):
    """The Cave's picture is in B2 and the Inn's in B3, each with a comment beside it."""
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Places")
        sheet.set_column_pixels(1, 1, 200)
        sheet.write_row(0, 0, ["Name", "Picture", "Cost"])
        for line, name in enumerate(["Cave", "Inn"], 1):
            sheet.write_row(line, 0, [name, None, line])
            sheet.write_comment(line, 0, "A note")
            sheet.set_row_pixels(line, 100)

        def insert(cell, colour, size, **offsets):
            sheet.insert_image(cell, colour, image(colour, size) | offsets)

        lay_over(sheet, insert)
    return path


def image(colour, size):
    return {"image_data": BytesIO(png(colour, size))}


def under_a_box(sheet, insert):
    insert("B2", "red", (180, 90))
    insert("B3", "blue", (180, 90))
    sheet.insert_textbox("B2", "", {"width": 30, "height": 20, "x_offset": 100, "y_offset": 40})


def under_a_patch(sheet, insert):
    insert("B2", "red", (180, 90))
    insert("B2", "black", (30, 20), x_offset=100, y_offset=40)
    insert("B3", "blue", (180, 90))


def in_its_cell_under_a_box(sheet, insert):
    sheet.embed_image("B2", "red", image("red", (180, 90)))
    sheet.embed_image("B3", "blue", image("blue", (180, 90)))
    sheet.insert_textbox("A1", "", {"width": 100, "height": 60})


def only_near_things(sheet, insert):
    insert("B2", "red", (180, 110))
    insert("B3", "blue", (180, 90))
    sheet.insert_textbox("C2", "", {"width": 100, "height": 150})


def covered_in(path):
    pictures = read_workbook(path.name, path.read_bytes()).sheets[0].pictures
    assert [bool(it.data) for it in pictures.values()] == [not it.is_covered for it in pictures.values()]
    return {at: it.is_covered for at, it in pictures.items()}


@pytest.mark.parametrize("lay_over", [under_a_box, under_a_patch, in_its_cell_under_a_box, only_near_things])
def test_a_picture_with_anything_over_it_is_not_read(tmp_path, lay_over):
    path = with_a_map(tmp_path / "places.xlsx", lay_over)
    assert covered_in(path) == {(2, 2): lay_over is not only_near_things, (3, 2): False}


@pytest.mark.parametrize("kind", ["ods", "xls"])
@pytest.mark.parametrize("lay_over", [under_a_box, only_near_things])
def test_nor_in_the_other_formats(tmp_path, lay_over, kind):
    path = resaved(with_a_map(tmp_path / "places.xlsx", lay_over), tmp_path / "again", kind)
    assert covered_in(path) == {(2, 2): lay_over is under_a_box, (3, 2): False}


@pytest.mark.parametrize(
    ("lay_over", "old", "new", "is_covered"),
    [
        (under_a_box, 'name="TextBox', 'hidden="1" name="TextBox', False),
        (under_a_box, "<xdr:sp .*</xdr:sp>", "<xdr:contentPart/>", True),
        (only_near_things, "</xdr:pic>", "</xdr:pic><xdr:sp/>", True),
        (only_near_things, "<xdr:pic>", "<xdr:sp/><xdr:pic>", False),
        (only_near_things, r"<a:xfrm>(?!.*<a:xfrm>)", '<a:xfrm rot="2700000">', True),
        (only_near_things, 'prst="rect"', 'prst="triangle"', True),
        (only_near_things, 'prst="rect"', 'prst="roundRect"', False),
    ],
    ids=["hidden", "ink", "grouped with it", "behind it", "turned onto it", "cut to a shape", "rounded"],
)
def test_what_counts_as_over_it(tmp_path, lay_over, old, new, is_covered):
    rewrite_part(path := with_a_map(tmp_path / "places.xlsx", lay_over), old, new, "xl/drawings/drawing1.xml")
    assert covered_in(path)[2, 2] == is_covered


def test_a_covered_picture_is_named_and_is_in_no_output(tmp_path):
    path, out = with_a_map(tmp_path / "places.xlsx", under_a_box), tmp_path / "out"
    assert "B2 (Cave): The picture here is left out" in armsbook("build", path, "--out", out).stderr
    colours = {Image.open(it).convert("RGB").getpixel((5, 5)) for it in out.glob("site/places/**/*.png")}
    assert colours == {(0, 0, 255)}
    armsbook("export", path, "--format", "xlsx", "--editable", "--out", copy := tmp_path / "copy.xlsx")
    assert list(read_workbook(copy.name, copy.read_bytes()).sheets[1].pictures) == [(3, 2)]
