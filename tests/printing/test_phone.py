"""The PDF for a phone, and the address of the players' site on paper."""

import io

import pytest
from pypdf import PdfReader

from support.secrets import build_at, faults
from support.workbooks import write_workbook

# More than one list holds.
NAMES = [f"Blade {number}" for number in range(130)]
ARMS = "| Name | Damage | Copies | Notes | Secret |\n| Vorpal | 9d6 | 1 | | yes |\n" + "".join(
    f"| {name} | 1d6 | 0 | {'Worn and old. ' * 20} | no |\n" for name in NAMES
)
RULES = "| Heading | Text |\n| #Flanking *x* | Add 2 to hit. |"
SMALL = "| Name | Damage |\n| Axe | 1d8 |"
PARTY = "| Name | HP | Kit |\n| Ann | 9 | Axe |\n| Bo | 7 | Axe |"


@pytest.fixture(scope="module", params=[10**6, 10**4], ids=["whole", "in parts"])
def prints(tmp_path_factory, request):
    path = write_workbook(tmp_path_factory.mktemp("phone") / "a.xlsx", Arms=ARMS, Rules=RULES)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("armsbook.printing.press._PART", request.param)
        return build_at(path).prints()


def lines_of(page):
    return page.extract_text().splitlines()


def test_each_line_of_the_contents_leads_to_its_page_and_each_page_leads_back(prints):
    pdf = PdfReader(io.BytesIO(prints["print/a-phone.pdf"]))

    def targets(page):
        return [link.get_object()["/Dest"][0].get_object() for link in page.annotations]

    def titles(pages):
        return [lines_of(pdf.pages[pdf.get_page_number(it)])[1].strip() for it in pages]

    pages = {page.indirect_reference.idnum: page for page in pdf.pages}
    chapters = [pages[it.indirect_reference.idnum] for it in targets(pdf.pages[0])]
    assert titles(chapters) == ["Arms", "#Flanking *x*", "Arms"]
    lists = pdf.pages[chapters[2].page_number :][:3]
    cards = [pages[it.indirect_reference.idnum] for page in lists for it in targets(page)[2:]]
    assert titles(cards) == NAMES
    assert [it.indirect_reference for it in targets(cards[-1])] == [
        it.indirect_reference for it in (pdf.pages[0], chapters[2])
    ]
    assert {round(page.mediabox.width / 72 * 25.4) for page in pdf.pages} == {86}


def test_it_has_bookmarks_and_the_rules_and_is_the_players_alone(prints):
    pdf = PdfReader(io.BytesIO(prints["print/a-phone.pdf"]))
    _, _, _, (rule,), arms, cards = pdf.outline
    assert (arms.title, [it.title for it in cards], rule.title) == ("Arms", NAMES, "#Flanking *x*")
    assert "Add 2 to hit." in pdf.pages[pdf.get_destination_page_number(rule)].extract_text()
    assert (
        not any("Vorpal" in page.extract_text() for page in pdf.pages)
        and "gm/print/a-phone.pdf" not in prints
    )


def with_address(folder, typed):
    look = f"| Table | Setting | Value |\n| | Address | {typed} |"
    return build_at(write_workbook(folder / "a.xlsx", Arms=SMALL, Party=PARTY, Look=look))


def test_the_address_is_on_each_characters_card(tmp_path):
    prints = with_address(tmp_path, "salt.pages.dev/").prints()

    def count(name):
        pages = PdfReader(io.BytesIO(prints[f"print/a-{name}.pdf"])).pages
        return sum(page.extract_text().count("salt.pages.dev") for page in pages)

    assert [count(name) for name in ("party", "pack-ann", "cards")] == [2, 1, 0]


@pytest.mark.parametrize(
    "typed",
    [
        "our site",
        "localhost:8000",
        "http://127.0.0.1:8000/",
        "file:///C:/site/index.html",
        "http://10.0.0.2/_gm/k/",
    ],
)
def test_an_address_that_is_not_for_the_players_phones_is_an_error_at_its_cell(tmp_path, typed):
    assert faults(with_address(tmp_path, typed)) == [("bad-look", "Look", "C2")]
