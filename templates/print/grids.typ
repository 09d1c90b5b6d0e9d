// Tables. One too wide even in the smallest type is set in panels, each repeating the first column.
#import "look.typ": SMALLEST
#import "words.typ": caption, clamp, ems, fixed, plain, say, tabbed, widest-word

// All in ems. A cell up to SHORT is not wrapped by choice, and longer ones like to have PROSE.
#let (SHORT, PROSE, PADDING) = (9, 14, 0.3)
// A longer word is broken, rather than let it push other columns off the page.
#let LONGEST-WORD = 12

#let are-plain(cells) = cells.map(type).dedup() in ((), (str,))

// What a column needs, in ems: to break no word, to read well, and to wrap nothing.
#let _need(column, titles, padding) = {
  let (title, ..cells) = if are-plain(column) { column } else { column.map(plain) }
  cells = cells.dedup().join("\n", default: "")
  let (widest, heading) = (ems(cells, weight: "bold"), titles * ems(title, weight: "bold"))
  let word = calc.max(
    if " " in cells { widest-word(cells, weight: "bold") } else { widest },
    if " " in title { titles * widest-word(title, weight: "bold") } else { heading },
  )
  // Prose in a sliver of a column, or a header many lines tall, is no use either.
  let least = clamp(
    calc.max(word, calc.min(widest / 4, SHORT), calc.min(heading / 2.6, SHORT)),
    1.1,
    LONGEST-WORD,
  )
  let (easy, padded) = (calc.max(least, calc.min(widest, PROSE)), 2 * padding + 0.02)
  (
    word: word,
    widest: widest,
    prose: widest > SHORT,
    least: least + padded,
    easy: easy + padded,
    unwrapped: if widest > SHORT { least } else { easy } + padded,
    most: calc.max(easy, widest, heading) + padded,
  )
}

// Of each column. `titles` is the size of the header, in ems too.
#let needs(table, titles: 1, padding: PADDING) = {
  ()
  for (number, column) in table.header.zip(..table.rows).enumerate() {
    (_need(column, titles, padding) + (number: number),)
  }
}

#let total(columns, need) = {
  let sum = 0
  for column in columns { sum += column.at(need) }
  sum
}

#let _panels(columns, room) = {
  let first = columns.first()
  for need in ("least", "unwrapped", "easy") { first.at(need) = calc.min(first.at(need), room / 2) }
  let panels = ((first,),)
  for column in columns.slice(1) {
    if panels.last().len() > 1 and total(panels.last(), "easy") + column.easy > room { panels.push((first,)) }
    column.least = calc.min(column.least, room - first.least)
    if column.prose { column.unwrapped = column.least }
    panels.last().push(column)
  }
  panels
}

// Short cells stop wrapping first, then prose and headers.
#let widths-of(columns, room) = {
  let widths = for column in columns { (column.least,) }
  for goal in ("unwrapped", "easy", "most") {
    let wants = for (column, width) in columns.zip(widths) { (calc.max(0, column.at(goal) - width),) }
    let share = calc.clamp((room - widths.sum()) / calc.max(wants.sum(), 0.001), 0, 1)
    widths = for (width, want) in widths.zip(wants) { (width + want * share,) }
  }
  let spare = (room - widths.sum()) / widths.len()
  for width in widths { (width + spare,) }
}

// The eye loses its row in a few columns spread across a whole page.
#let _width(columns, size, at) = {
  let roomy = calc.max(280pt, (total(columns, "most") + 4 * columns.len()) * size)
  if roomy < 0.65 * at.width { roomy } else { at.width }
}

#let _panel(table, columns, size, at, titles: 1) = {
  let width = _width(columns, size, at)
  let widths = widths-of(columns, width / size)
  let line(cells, ..style) = columns
    .zip(widths)
    .map(((column, width)) => {
      let (cell, room) = (cells.at(column.number), width - 2 * PADDING)
      if type(cell) == str and column.word <= room { text(..style, cell) } else { say(cell, room, ..style) }
    })
  // A header never breaks across pages, so one of many lines must be a row like any other.
  let repeated(cells, words, ..how) = if words.all(it => plain(it).len() < 150) {
    (grid.header(..how, ..cells),)
  } else { cells }
  let groups = table.groups.map(((row, name)) => (str(row), name)).to-dict()
  let headed = table.header.any(title => title != "")
  set text(size)
  grid(
    columns: widths.map(width => width * size),
    inset: (x: PADDING * size, y: (0.1 + 0.04 * at.air) * size),
    align: columns.map(column => if column.number == 0 or column.prose { at.start } else { center }),
    stroke: (bottom: 0.3pt + at.ink.line),
    ..if headed {
      let cells = line(table.header, size: titles * size, weight: "bold", fill: at.ink.colour)
      repeated(
        cells.map(grid.cell.with(align: bottom, stroke: (bottom: 0.7pt + at.ink.colour))),
        table.header,
      )
    },
    ..for (index, row) in table.rows.enumerate() {
      if str(index) in groups {
        let name = groups.at(str(index))
        let words = say(
          name,
          width / size - 2 * PADDING,
          weight: "bold",
          style: "italic",
          fill: at.ink.colour,
        )
        repeated((grid.cell(colspan: columns.len(), fill: at.ink.tint, words),), (name,), level: 2)
      }
      if index in table.strong { line(row, weight: "bold").map(grid.cell.with(fill: at.ink.tint)) } else {
        let cells = line(row)
        (text(weight: "bold", cells.first()), ..cells.slice(1))
      }
    },
  )
}

// The same for a table of plain cells that stays on one page, and in which nothing wraps: as one paragraph.
#let _lines(table, columns, size, at, titles) = {
  let (width, inset) = (_width(columns, size, at), (0.1 + 0.04 * at.air) * size)
  let tabs = for (column, width) in columns.zip(widths-of(columns, width / size)) {
    ((width, column.number > 0 and not column.prose),)
  }
  let (count, lines, y, under) = (columns.len(), (), 0pt, none)
  let (bold, usual) = ((weight: "bold"), (weight: "regular"))
  let rule(y) = (curve.move((0pt, y)), curve.line((width, y)))
  if table.header.join() != "" {
    let tabs = for (width, is-centred) in tabs { ((width / titles, is-centred),) }
    lines.push(text(titles * size, at.ink.colour, tabbed(table.header, (bold,) * count, tabs, PADDING / titles)))
    y = titles * size + 2 * inset
    under = place(curve(stroke: 0.7pt + at.ink.colour, ..rule(y)))
  }
  let (step, rules) = (size + 2 * inset, ())
  let tints = for (index, row) in table.rows.enumerate() {
    let is-strong = index in table.strong
    if is-strong { place(dy: y, rect(width: width, height: step, fill: at.ink.tint, stroke: none)) }
    lines.push(tabbed(row, (bold,) + (if is-strong { bold } else { usual },) * count, tabs, PADDING))
    y += step
    rules += (curve.move((0pt, y)), curve.line((width, y)))
  }
  fixed(width, y, {
    set par(leading: 2 * inset)
    tints + place(curve(stroke: 0.3pt + at.ink.line, ..rules)) + under
    place(dy: inset, text(size, lines.join(linebreak())))
  })
}

#let _fitted(table, at) = {
  let cells = (table.header, table.rows).flatten()
  let is-short = table.rows.len() <= 8
  let is-plain = are-plain(cells) and table.groups == () and table.rows != ()
  is-plain = is-plain and not "\n" in cells.join() and not "" in table.rows.map(array.first)
  let as-lines = is-plain and (is-short or "endless" in at)
  // A weapon's heads have figures nearly as large as a tile's, if they fit.
  for scale in if table.large { (1.45, 1.3, 1.15) } else { () } {
    let size = at.size * scale
    let titles = calc.max(SMALLEST, at.size * 0.8) / size
    let columns = needs(table, titles: titles)
    if total(columns, "most") * size <= at.width {
      return if as-lines { _lines(table, columns, size, at, titles) } else {
        _panel(table, columns, size, at, titles: titles)
      }
    }
  }
  let columns = needs(table)
  if columns == () { return }
  // Smaller text reads better than wrapped numbers, or than a table in pieces.
  let size = clamp(at.width / total(columns, "unwrapped"), SMALLEST, at.size)
  if total(columns, "least") * SMALLEST <= at.width {
    let fits = total(columns, "most") * size <= at.width
    if fits and as-lines { return _lines(table, columns, size, at, 1) }
    let is-whole = fits and is-short and not "\n" in table.rows.flatten().map(plain).join(default: "")
    block(breakable: not is-whole, _panel(table, columns, size, at))
  } else {
    size = calc.min(at.size, 7pt)
    for panel in _panels(columns, at.width / size) { block(_panel(table, panel, size, at)) }
  }
}

#let grid-of(table, at) = caption(table.title, at) + _fitted(table, at)
