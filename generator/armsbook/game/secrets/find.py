"""All that is kept from the players in one game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from armsbook.game.look import Public
from armsbook.game.model import Game, Table
from armsbook.game.secrets.handouts import keep_handouts
from armsbook.game.secrets.hidden import keep_hidden
from armsbook.game.secrets.kept import At, Kept, line_of
from armsbook.game.secrets.labels import has_private_name, keep_labelled
from armsbook.game.secrets.marks import labelled_cells
from armsbook.game.secrets.mentions import SecretNames, keep_mentions, words_of
from armsbook.game.secrets.namesakes import keep_namesakes
from armsbook.game.secrets.needs import needed_columns
from armsbook.game.secrets.own_sheets import SheetSecrets, keep_own_settings, sheet_secrets
from armsbook.game.secrets.tables import TableSecrets
from armsbook.game.secrets.telling import kept_back
from armsbook.game.typed.named import parts_of, table_called
from armsbook.language.values import Row
from armsbook.problems import Place, Report
from armsbook.reading.about import is_about
from armsbook.reading.secret_marks import is_secret_label, lists_foes


@dataclass
class Secrets:
    game: Game
    # By table key, and by sheet name.
    tables: dict[str, TableSecrets]
    sheets: dict[str, SheetSecrets]
    # The name of its file or folder that makes the whole workbook private.
    private_name: str
    rows: set[Row] = field(default_factory=set)
    names: SecretNames = field(default_factory=lambda: SecretNames((), ()))

    @property
    def parts(self) -> list[Kept]:
        return [*self.tables.values(), *self.sheets.values()]

    @property
    def any(self) -> bool:
        """Whether the game master has more to see than the players."""
        return self.leaves_nothing or any(it.any for it in self.parts)

    @property
    def leaves_nothing(self) -> bool:
        """Whether the players get none of this game."""
        tables = [it for it in self.tables.values() if it.layout.rows.items]
        prose = [it for it in self.sheets.values() if it.kind in ("Rules", "Rolls")]
        is_left = any(not it.is_whole for it in tables) or any(it.owners.keys() - it.lines for it in prose)
        return not is_left and bool(self.private_name or (tables and not self.game.rule_folder))

    def table_called(self, name: str) -> TableSecrets | None:
        table = table_called(self.game.all_tables, name)
        return self.tables.get(table.key) if table else None

    def holds(self, place: Place) -> bool:
        """Whether a cell is in a secret row of a sheet such as Formulas."""
        return (sheet := self.sheets.get(place.sheet or "")) is not None and line_of(place) in sheet.lines

    def needed(self) -> set[tuple[str, str]]:
        return needed_columns(self.game, self.holds)

    def called(self, text: str) -> Row | None:
        return self.names.called(text)

    def named_in(self, text: str) -> Iterator[Row]:
        return self.names.named_in(text)

    def tells(self, text: str) -> bool:
        """Whether it names a secret item."""
        return any(self.tables[it.table].is_telling(it) for it in self.names.named_in(text))

    def surely_in(self, label: str) -> list[Row]:
        """The secret rows that a header or the like names. Shield, or a private Hit Points, says nothing."""
        named = (it for it in self.named_in(label) if not self.tables[it.table].is_private)
        return [it for it in named if len(words_of(it.label)) > 1]

    def gather_rows(self) -> bool:
        """Whether there are more secret rows than before."""
        for it in self.tables.values():
            it.add_rows_that_follow()
        if has_more := len(rows := [row for it in self.tables.values() for row in it.rows]) > len(self.rows):
            self.rows = set(rows)
            every = (row for it in self.game.all_tables.values() for row in it.rows)
            self.names = SecretNames(rows, (row for row in every if row not in self.rows))
        return has_more


def secrets_of(game: Game, report: Report, labels: Sequence[str] = ()) -> Secrets:
    """`labels` are the names of the folders that the workbook was found in."""
    names = [] if game.look.public.get("", Public()).whole else [*labels, game.workbook.stem]
    private_name = next(filter(is_secret_label, names), "")
    secrets = Secrets(game, _tables(game, bool(private_name)), {}, private_name)
    with_tables = {it.table.sheet for it in secrets.tables.values()}
    for sheet in game.cells.sheets:
        is_read = game.ledger.entries(sheet) and not (sheet.name in with_tables or is_about(sheet))
        if is_read and (found := sheet_secrets(sheet, game, bool(private_name))):
            secrets.sheets[sheet.name] = found
    _keep_named_for(secrets)
    _join_formulas(secrets)
    # What Excel works out from a cell that is only hidden is public, so those come after.
    _keep_quoting(secrets)
    for it in secrets.tables.values():
        keep_hidden(it, secrets.needed)
    _keep_named_for(secrets)
    _join_formulas(secrets)
    _keep_mentions(secrets)
    keep_handouts(game, secrets.tables, secrets.sheets)
    report.problems += kept_back(game, secrets.tables, secrets.sheets, private_name, secrets.leaves_nothing)
    return secrets


def _is_of_foes(table: Table) -> bool:
    return table.declared.for_fights or lists_foes(table.title) or lists_foes(table.sheet)


def _tables(game: Game, is_private: bool) -> dict[str, TableSecrets]:
    laid = [(table, table.layout) for table in game.all_tables.values() if table.layout]
    has_more_than_foes = any(table.rows and not _is_of_foes(table) for table, _ in laid)
    tables = {}
    for table, layout in laid:
        public = game.look.public.get(table.key, Public())
        it = tables[table.key] = TableSecrets(table, _is_of_foes(table), layout=layout, public=public)
        is_foes = table.declared.for_fights or (has_more_than_foes and it.is_of_foes)
        # A hidden sheet that the rules cannot do without is only tidied away.
        is_hidden = layout.block.sheet.hidden and table.declared.optional
        it.is_private = is_private or is_foes or is_hidden or has_private_name(it)
        keep_labelled(it, [other for beside, other in laid if beside.sheet == table.sheet])
    return tables


def _join_formulas(secrets: Secrets) -> None:
    """A column of the Formulas sheet is secret with its row there, and a roll with the rows that it needs."""
    lacking = {key for key, it in secrets.tables.items() if it.rows}
    gone = {key for key in lacking if secrets.tables[key].is_gone}
    for formula in secrets.game.formulas.written:
        sheet, line = secrets.sheets[formula.place.sheet or ""], line_of(formula.place)
        it = secrets.tables.get(formula.table or "")
        if not formula.table and (formula.uses.spans & lacking or formula.uses.tables & gone):
            sheet.keep_lines([line])
        elif it and line in sheet.lines:
            it.columns.add(formula.key)
        elif it and formula.key in it.columns:
            sheet.lines.add(line)
    for sheet in secrets.sheets.values() if gone else ():
        for line, cell in sheet.column("ask").items():
            if any(it and it.is_gone for it in map(secrets.table_called, parts_of(cell.text))):
                sheet.keep_lines([line])


def _keep_quoting(secrets: Secrets) -> None:
    workbook, secret = secrets.game.cells, dict[str, set[At]]()
    keepers = {it.name: [p for p in secrets.parts if p.layout.block.sheet is it] for it in workbook.sheets}
    read = [it for it in workbook.sheets if keepers[it.name]]
    if not any(cell.formula for it in read for row in it.rows.values() for cell in row.values()):
        return
    for sheet, own in zip(workbook.sheets, keepers.values(), strict=True):
        # A formula may ask whether a row is secret, and give nothing away.
        cells = {(line, n) for it in own for line, row in it.left(it.filled).items() for n in row}
        secret[sheet.name] = cells if own or is_about(sheet) else labelled_cells(sheet)

    def keep(sheet: str, at: At) -> set[At]:
        """A cell that is in no table is never published, but may pass a secret on."""
        holders = [it for it in keepers[sheet] if it.has(*at)]
        return set[At]().union(*(it.keep_cell(*at) for it in holders)) if holders else {at}

    if any(secret.values()):
        # Only a workbook with both formulas and secrets pays for importing Excel's tokenizer.
        from armsbook.game.secrets.quoting import keep_quoting

        keep_quoting(workbook, read, secret, keep)


def _keep_named_for(secrets: Secrets) -> None:
    """Rows, tables, columns, steps and settings that have the name of a secret item."""
    is_bare = not secrets.game.rule_folder
    while secrets.gather_rows():
        keep_namesakes(secrets.tables, secrets.names)
        for it in secrets.tables.values():
            if is_bare and not it.public.whole and secrets.surely_in(it.table.title):
                it.is_private = True
                it.keep_lines(it.every_row)
            for key in it.table.keys if is_bare else it.table.extra:
                if key != "name" and secrets.surely_in(it.table.heading(key).label):
                    it.keep_column(key)
    for own in secrets.sheets.values():
        own.keep_lines(line for line, it in own.column("step").items() if secrets.surely_in(it.text))
        keep_own_settings(
            own, secrets.game, lambda *cells: any(it and secrets.surely_in(it.text) for it in cells)
        )


def _keep_mentions(secrets: Secrets) -> None:
    if not any(secrets.tables[row.table].is_telling(row) for row in secrets.rows):
        return
    for it in secrets.tables.values():
        links = (key for key, column in it.table.columns.items() if column.kind == "row")
        keep_mentions(it, it.numbers({"name", *links, *it.columns}), secrets.tells)
    for own in secrets.sheets.values():
        # A rule, a handout or a roll that is named for a secret item goes whole.
        others = own.layout.found.keys() - {"text", "help", "heading", "handout", "roll"}
        keep_mentions(own, own.numbers(others), secrets.tells)
