"""In a game with no fight of its own, a Rolls sheet makes fighters of the Party and the Foes."""

from armsbook.game.written.names import titles_of
from armsbook.game.written.sheets import RuleRow, parts_of
from armsbook.language.fight_rules import ENCOUNTERS, FOES
from armsbook.reading.claims import has_headers
from armsbook.reading.names import Spellings, column_names, respelt
from armsbook.reading.references import column_asked, kit_in
from armsbook.rulebook import schema
from armsbook.rulebook.fighters import SECRET, encounters_table, party_of
from armsbook.rulebook.load import complete_table
from armsbook.workbook.cells import Workbook


def declare_fighters(rules: schema.Rulebook, workbook: Workbook, rolls: list[RuleRow]) -> tuple[str, ...]:
    """The tables whose rows can take a role, if this makes any."""
    titles = titles_of(rules.tables)
    key = party_of(rules) or titles.find("Party")
    if rules.fight or not key or not rolls:
        return ()
    party = rules.tables[key]
    party.characters, party.mark = True, "person" if party.mark == "star" else party.mark
    has_fights = any(line["takes_off"] for line in rolls)
    own = rules.tables.pop(titles.find("Foes") or "", None)
    for table in filter(None, (party, own)):
        _link_kit(table, titles, rules, rolls)
    if own or has_fights:
        rules.tables[FOES] = _foes(party, own)
    listing = rules.tables.get(titles.find("Encounters") or "")
    sheet = next((it for it in workbook.sheets if listing and it.name == listing.sheet), None)
    if FOES in rules.tables and (has_headers(sheet, ("Encounter", "Fighter")) if sheet else has_fights):
        rules.tables.pop(titles.find("Encounters") or "", None)
        rules.tables[ENCOUNTERS] = complete_table(ENCOUNTERS, encounters_table(key))
    return (key, FOES) if FOES in rules.tables else (key,)


def _link_kit(
    table: schema.TableRule, titles: Spellings, rules: schema.Rulebook, rolls: list[RuleRow]
) -> None:
    """A column that answers a question about a table, or is asked for its item's cell, names such an item."""
    wanted: list[tuple[str, list[str]]] = []
    for line in rolls:
        asked = [titles.find(text) or "" for text in parts_of(line["ask"], titles)]
        wanted += [(it, [titles.find(it) or ""]) for it in kit_in(line["formula"])]
        wanted.append((column_asked(line.label, line["formula"]), asked))
    for label, asked in wanted:
        key = column_names(table.columns).exact(label)
        if not key or key == "name" or table.columns[key].kind != "text":
            continue
        if asked and all(it in rules.tables and not rules.tables[it].characters for it in asked):
            linked = {"kind": "row", "table": asked, "loose": False}
            table.columns[key] = schema.KitColumn.model_validate(table.columns[key].model_dump() | linked)


def _foes(party: schema.TableRule, own: schema.TableRule | None) -> schema.TableRule:
    """They have the columns that their sheet has, or with no sheet those of the Party."""
    columns = {key: it for key, it in (own or party).columns.items() if respelt(it.label) != "secret"}
    shape = own or schema.TableRule(title="Foes", sheet="Foes", columns={})
    about = {"help": "Whom the party may meet. They get no cards.", "mark": "flame", "optional": True}
    return shape.model_copy(update=about | {"for_fights": True, "columns": columns | {"secret": SECRET}})
