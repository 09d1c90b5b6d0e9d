// The game master's sheet for each encounter. Lengths are in ems, so one size of type sets a whole sheet.
#import "blocks.typ": blocks
#import "look.typ": OUT-OF-REACH, SMALLEST, fonts, ink-of, settings, theme
#import "words.typ": clamp, ems, height-of, plain, say, shortened

#let (PAPER-WIDTH, PAPER-HEIGHT) = settings.paper.map(side => side * 1mm)
#let MARGIN = (x: 11mm, top: 11mm, bottom: OUT-OF-REACH + 5mm)
#let (WIDTH, HEIGHT) = (PAPER-WIDTH - 2 * MARGIN.x, PAPER-HEIGHT - MARGIN.top - MARGIN.bottom)
#let (SIZES, USUAL) = ((11pt, 10pt, 9pt, 8.5pt, 8pt, 7.5pt, 7pt), 8.5pt)
#let INKS = (party: ink-of("person", ""), foes: ink-of("blade", ""))
#let (BOX, NAMES, GUTTER) = (1.55, 9, 6mm)

#let small(size) = calc.max(SMALLEST, 0.78 * size)
#let titled(words, size, width, ink) = {
  say(words, width / size, size: size, font: fonts(theme.title-font), weight: "bold", fill: ink.colour)
}

#let masthead(sheet, size) = block(
  width: 100%,
  below: size,
  inset: (bottom: 1.5mm),
  stroke: (bottom: 1.2pt + INKS.foes.colour),
  grid(
    columns: (1fr, auto),
    column-gutter: GUTTER,
    align: bottom,
    titled(sheet.title, if plain(sheet.title).len() < 60 { 2 * size } else { size }, 0.8 * WIDTH, INKS.foes),
    text(1.2 * size, INKS.foes.quiet, sheet.caption),
  ),
)

// The first section is at the left, and the others share the right.
#let overview(sections, size) = {
  let column(sections, width) = for it in sections {
    block(sticky: true, above: size, below: size / 3, titled(it.title, 1.25 * size, width, INKS.foes))
    blocks(it.blocks, (width: width, size: size, air: 0.7, ink: INKS.foes, start: left))
  }
  let (first, ..others) = sections
  if others == () { return column(sections, WIDTH) }
  let widths = (0.56, 0.44).map(share => share * (WIDTH - GUTTER))
  grid(columns: widths, column-gutter: GUTTER, column((first,), widths.first()), column(others, widths.last()))
}

// Numbered boxes come in fives, to be counted at a glance. One that is blank is wide enough to write in.
#let track(it, size, width, ink) = {
  let (side, type) = (BOX * size, small(size))
  let numbered = it.boxes.all(words => plain(words).match(regex("^.?\d+$")) != none)
  let cell(words) = {
    let across = if numbered { side } else if words == "" { 2.2 * side } else {
      clamp((ems(plain(words)) + 1) * type, side, width / 2)
    }
    let words = say(shortened(words, width / 2 / type - 1), 99, size: type, fill: ink.quiet)
    box(width: across, height: side, stroke: 0.5pt + ink.colour, align(center + horizon, words))
  }
  let beside(words, ..style) = box(height: side, align(horizon, {
    say(shortened(words, width / 4 / type), 99, size: type, ..style)
  }))
  let label = beside(it.label, weight: "bold", fill: ink.colour) + h(0.3em)
  let runs = it.boxes.map(cell).chunks(if numbered { 5 } else { 1 }).map(run => run.join())
  if it.end != "" { runs.push(runs.pop() + h(0.3em) + beside(it.end, style: "italic", fill: ink.quiet)) }
  let boxes = runs.map(box).join(if numbered { h(0.25em, weak: true) } else { sym.zws })
  let whole = box(label + boxes)
  if measure(text(size, whole)).width <= width { whole } else {
    box(width: width, grid(columns: (auto, 1fr), align: top, box(label), par(boxes)))
  }
}

#let squad(it, size) = {
  let (ink, inset) = (INKS.at(it.side), 0.3 * size)
  let (names, rest) = (NAMES * size - 2 * inset, WIDTH - NAMES * size - 2 * inset)
  let number((label, value)) = {
    let pair = {
      say(label, rest / size, size: small(size), fill: ink.quiet)
      h(0.25em)
      say(value, rest / size, weight: "bold")
    }
    if measure(text(size, pair)).width < rest { box(pair) } else { pair }
  }
  let apart(pieces) = par(leading: 0.3em, pieces.join(h(0.9em, weak: true)))
  let notes = it.lines.map(line => {
    let words = say(line, rest / size, lead: ink.colour)
    if plain(line).len() < 40 { box(words) } else { words }
  })
  if it.notes != "" { notes.push(say(it.notes, rest / small(size), size: small(size), style: "italic")) }
  let brief = (it.notes, ..it.lines).map(words => plain(words).len()).sum() < 200
  let figures = it.numbers.map(number) + if brief { notes } else { () }
  let head = (titled(it.title, 1.1 * size, names, ink), apart(figures))
  let tracks(width) = apart(it.tracks.map(one => track(one, size, width, ink)))
  // Fighters with short tracks stand several abreast.
  let each = tracks(rest)
  let abreast = calc.max(1, calc.floor(WIDTH / (NAMES * size + measure(text(size, each)).width + 4 * inset)))
  let cell = grid.cell.with(breakable: false, stroke: (bottom: 0.3pt + ink.line))
  let across = grid.cell.with(colspan: 2 * abreast)
  let table = grid(
    columns: (NAMES * size, 1fr) * abreast,
    inset: (x: inset, y: 0.2 * size),
    align: horizon,
    grid.hline(stroke: 0.7pt + ink.colour),
    // It is repeated on each page that the squad runs on to.
    grid.header(
      grid.cell(fill: ink.tint, head.first()),
      grid.cell(fill: ink.tint, colspan: 2 * abreast - 1, head.last()),
    ),
    ..if not brief { notes.map(across) },
    ..if it.names.len() == 1 { (across(tracks(WIDTH - 2 * inset)),) } else {
      it.names.map(name => (cell(say(name, names / size)), cell(each))).flatten()
    },
  )
  block(spacing: 0.4 * size, breakable: it.names.len() > 4 or not brief, table)
}

#let body(sheet, size) = {
  set text(size)
  set par(leading: 0.3em)
  masthead(sheet, size)
  overview(sheet.sections, size)
  for (side, title) in (party: "Party", foes: "Foes") {
    let squads = sheet.squads.filter(it => it.side == side)
    if squads != () {
      block(sticky: true, above: size, below: size / 3, titled(title, 1.25 * size, WIDTH, INKS.at(side)))
      for it in squads { squad(it, size) }
    }
  }
}

// The largest type in which it keeps to a page, if any.
#let fitting(sheet) = {
  let height(size) = height-of(body(sheet, size), WIDTH)
  // A crowd is tried in the smallest first, so that a long sheet is measured only once.
  let is-crowd = sheet.squads.map(it => it.names.len()).sum(default: 0) > 20
  if is-crowd and height(SIZES.last()) > HEIGHT { return USUAL }
  let most = SIZES.first()
  for size in SIZES {
    if size > most { continue }
    let taken = height(size)
    if taken <= HEIGHT { return size }
    // Smaller type saves no more than its share of the area.
    most = size * calc.sqrt(HEIGHT / taken)
  }
  USUAL
}

#let pages(sheets) = for (number, sheet) in sheets.enumerate() {
  let last = label("last-" + str(number))
  let foot = context text(SMALLEST, INKS.foes.quiet, {
    shortened(settings.title + " · " + plain(sheet.title), WIDTH / SMALLEST - 12)
    h(1fr)
    let pages = counter(page).at(last).first()
    if pages > 1 { "page " + counter(page).display() + " of " + str(pages) }
  })
  page(width: PAPER-WIDTH, height: PAPER-HEIGHT, margin: MARGIN, footer: foot, footer-descent: 2mm, {
    counter(page).update(1)
    body(sheet, fitting(sheet))
    [#metadata(none)#last]
  })
}
