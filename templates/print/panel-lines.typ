// A panel as lines of known height, which panels.typ packs into columns.
#import "art.typ": icon
#import "blocks.typ": blocks
#import "grids.typ": are-plain, needs, widths-of
#import "look.typ": fonts, ink-of, theme
#import "words.typ": ems, fixed, height-of, plain, say, shortened, tabbed

#let LEAST = 7.5pt
// In ems: between panels, and over and under a row.
#let (GAP, PAD) = (1.0, 0.16)

#let titled(words, size, width, colour) = say(
  words,
  width / size,
  size: size,
  font: fonts(theme.title-font),
  weight: "bold",
  fill: colour,
)

#let badge(number, size, colour) = circle(
  radius: 0.68 * size,
  inset: 0pt,
  stroke: 0.6pt + colour,
  align(center + horizon, text(calc.max(LEAST, size), colour, weight: "bold", str(number))),
)

#let _facing(words, body) = if type(words) == str { body } else {
  text(dir: if words.rtl { rtl } else { ltr }, body)
}

#let paragraph(words, width, size) = _facing(words, block(width: width, say(words, width / size, size: size)))

// `draw` takes the room to add over and under it. A `glued` line stays with the one above.
// Where a line starts a column, its panel's title comes `again`, and then the lines of its `opening`.
#let _line(draw, height: auto, airy: true) = (
  draw: draw,
  height: if height == auto { height-of(draw(0pt), auto) } else { height },
  airy: airy,
  glued: false,
  first: false,
  again: none,
  opening: (),
)

#let opening-of(line) = if line.again == none { line.opening } else { ((line.again)(), ..line.opening) }

#let _padding(chart) = if chart.matrix { 0.12 } else { 0.26 }

// With what each chart's columns need, and the width in ems at which all its charts read well.
#let with-needs(panel) = {
  let blocks = panel.blocks.map(it => if it.is != "chart" { it } else {
    let rows = it.rows.filter(((kind, _)) => kind in ("item", "head")).map(row => row.last())
    it + (columns: needs((header: it.header, rows: rows), padding: _padding(it)))
  })
  let need(chart) = chart.columns.map(it => calc.max(it.least, calc.min(it.easy, 9))).sum()
  panel + (blocks: blocks, need: calc.max(0, ..blocks.filter(it => it.is == "chart").map(need)))
}

#let _title(panel, continued, at) = {
  // A theme with pale titles has them on solid colour.
  let (ink, size, head) = (at.ink, 1.3 * at.size, (theme.head)(at.ink))
  let solid = luma(head.title).components().first() > 75%
  let title = shortened(panel.title, 2 * at.width / size, weight: "bold")
  _line(airy: false, _ => block(
    width: at.width,
    inset: (x: if solid { 0.3 * size } else { 0pt }, y: 0.14 * size),
    fill: if solid { ink.colour.darken(22%) },
    stroke: (bottom: 0.7pt + ink.colour),
    grid(
      columns: (auto, 1fr, auto),
      gutter: 0.3 * size,
      align: horizon,
      if panel.icon != "" { fixed(size, size, icon(panel.icon, head.icon, size)) },
      {
        titled(title, size, at.width - 3.5 * size, head.title)
        if continued { text(LEAST, head.subtitle, style: "italic", " continued") }
      },
      if panel.step > 0 { badge(panel.step, 0.85 * at.size, head.icon) },
    ),
  ))
}

#let _chart(chart, at) = {
  let (ink, size, columns, padding) = (at.ink, at.size, chart.columns, _padding(chart))
  let tint = (theme.tile)(ink).fill
  // A chart that is too wide even so has its words broken.
  let squeeze = calc.min(1, at.width / size / columns.map(it => it.least).sum())
  let widths = widths-of(columns.map(it => it + (least: it.least * squeeze, unwrapped: it.unwrapped * if it.prose { squeeze } else { 1 })), at.width / size)
  let rooms = widths.map(width => width - 2 * padding)
  let tight = columns.filter(it => it.widest > rooms.at(it.number)).map(it => it.number)
  let aligned = columns.map(it => if it.prose or (it.number == 0 and not chart.matrix) { start } else { center })
  let (lengths, hair) = (widths.map(width => width * size), 0.3pt + ink.line)
  let ruled(cells, air, rows: auto, under: hair, aligned: aligned) = text(size, grid(
    columns: lengths,
    rows: rows,
    inset: (x: padding * size, y: PAD * size + air),
    align: aligned,
    stroke: (bottom: under),
    ..if chart.matrix { range(1, lengths.len()).map(x => grid.vline(x: x, stroke: hair)) },
    ..cells,
  ))
  let (is-matrix, strong) = (chart.matrix, chart.strong)
  let row(cells, is-tall, air) = ruled(
    for (number, cell) in cells.enumerate() {
      let made = if type(cell) == str and number not in tight { cell } else { say(cell, rooms.at(number)) }
      if type(cell) != str {
        if number > 0 and cell.spans.all(span => span.at(1)) { made = grid.cell(fill: tint, made) }
      } else if is-matrix and (number == 0 or cell == "●") {
        made = text(ink.colour, weight: "bold", made)
      } else if number in (0, strong) and cell != "·" {
        made = text(weight: "bold", if number in tight { say(cell, rooms.at(number), weight: "bold") } else { cell })
      }
      (made,)
    },
    air,
    rows: if is-tall { auto } else { (1 + 2 * PAD) * size + 2 * air },
  )
  let tabs = widths.zip(aligned.map(it => it == center))
  let styles = columns.map(it => (weight: if it.number in (0, strong) { "bold" } else { "regular" }))
  let plain-row(cells, air) = block(
    width: at.width,
    inset: (y: PAD * size + air),
    stroke: (bottom: hair),
    text(size, tabbed(cells, if cells.at(strong) != "·" { styles } else { (styles.first(),) + ((weight: "regular"),) * cells.len() }, tabs, padding)),
  )
  let across(words, air, tint: none, inset: 0, ..style) = _facing(words, block(
    width: at.width,
    fill: tint,
    // Its tint would else cover half of the rule above.
    outset: (top: -0.25pt),
    inset: (x: (padding + inset) * size, y: PAD * size + air),
    stroke: (bottom: 0.3pt + ink.line),
    say(words, at.width / size - 2, style: "italic", ..style),
  ))
  let titles = chart.header.zip(rooms).map(((title, room)) => say(title, room, size: size, weight: "bold", fill: ink.colour))
  let header = if chart.header.any(it => it != "") {
    (_line(air => ruled(titles, air, under: 0.5pt + ink.colour, aligned: aligned.map(it => it + bottom))),)
  } else { () }
  let (lines, opening, glued) = (header, header, true)
  for (number, (kind, cells)) in chart.rows.enumerate() {
    let line = if kind == "group" {
      _line(air => across(cells.first(), air, tint: tint, size: size, weight: "bold", fill: ink.colour))
    } else if kind == "detail" {
      _line(air => across(cells.first(), air, inset: 0.8, size: at.small))
    } else {
      let is-plain = are-plain(cells)
      let texts = if is-plain { cells } else { cells.map(plain) }
      let is-tall = "\n" in texts.join()
      for number in tight { is-tall = is-tall or ems(texts.at(number), weight: "bold") > rooms.at(number) }
      let draw = if is-plain and not (is-tall or is-matrix) { plain-row.with(cells) } else { row.with(cells, is-tall) }
      _line(draw, height: if is-tall { auto } else { (1 + 2 * PAD) * size })
    }
    let is-end = number < 2 or number == chart.rows.len() - 1
    line += (glued: glued or is-end or kind in ("head", "detail"), opening: if kind == "group" { header } else { opening })
    glued = kind == "group"
    if glued { opening = header + (line,) }
    lines.push(line)
  }
  if header == () { lines.first().glued = false }
  lines
}

#let _words(it, at, opens) = {
  let (ink, size, room) = (at.ink, at.size, at.width / at.size - 1.6)
  let body = if it.is == "heading" { say(it.text, room, weight: "bold", style: "italic", fill: ink.colour) } else if (
    it.is == "bullet"
  ) {
    let indent = if it.marker == "•" { 0.8em } else { 1.4em }
    grid(columns: (indent, 1fr), text(ink.colour, weight: "bold", it.marker), say(it.text, room))
  } else if it.is == "entry" and it.marker != "" and type(it.text) != str {
    let (lead, ..rest) = it.text.spans
    par(hanging-indent: 0.8em, {
      say(it.text + (spans: (lead,)), room, fill: ink.colour)
      if rest != () { h(0.2em) + say(it.text + (spans: rest), room) }
    })
  } else if it.is == "entry" { grid(columns: (0.8em, 1fr), none, say(it.text, room)) } else { say(it.text, room) }
  let line = _line(air => _facing(it.text, block(
    width: at.width,
    inset: (y: (PAD + 0.06) * size + air),
    stroke: if it.is == "entry" and it.marker != "" and not opens { (top: 0.3pt + ink.line) },
    text(if it.is == "note" { at.small } else { size }, body),
  )))
  line + (glued: it.is == "note")
}

// `full` is the height of a column. A short panel is kept in one.
#let lines-of(panel, width, size, full) = {
  let at = (width: width, size: size, small: calc.max(LEAST, 0.9 * size), ink: ink-of(panel.mark, panel.colour))
  let (blocks: own, ..head) = panel
  let again = if panel.title != "" { _title.with(head, true, at) }
  let (lines, glued) = (if again == none { () } else { (_title(head, panel.continued, at),) }, true)
  for it in own {
    let made = if it.is == "chart" { _chart(it, at) } else if it.is == "WebAddress" {
      (_line(_ => block(width: width, blocks((it,), at + (air: 1)))),)
    } else { (_words(it, at, glued),) }
    made.first().glued = made.first().glued or glued
    for line in made {
      let opening = for it in line.opening { if it.height < full / 6 { (it,) } }
      lines.push(line + (again: again, opening: () + opening))
    }
    glued = it.is == "heading"
  }
  let height = for line in lines { (line.height,) }.sum()
  if panel.step > 0 or height < full / if lines.len() < 12 { 2.6 } else { 4.5 } {
    for at in range(lines.len()) { lines.at(at).glued = true }
  }
  lines.first() += (first: true, glued: false, again: none, opening: ())
  lines
}
