// Labelled values: the large numbers as tiles, the rest as lines, and boxes to tick.
#import "look.typ": SMALLEST, theme
#import "words.typ": caption, ems, fixed, plain, say, widest-word

#let GUTTER = 0.9mm
// A value's size, as a multiple of the text's: what it would like, and the least that it takes.
#let (LARGE, LEAST) = (1.7, 1.2)

#let facts(entries, at) = {
  let room = at.width / at.size
  let needs = entries.map(entry => {
    let (label, value) = entry.map(plain)
    let prose = label == "" or "\n" in label + value or value.len() > 5 * room
    if prose { 2 * room } else { ems(label) + ems(value, weight: "bold") + 0.8 }
  })
  let half = room / 2 - 0.5
  // A few facts read best one to a line.
  let paired = entries.len() > 4 or at.air < 1 or room > 30
  let (cells, index) = ((), 0)
  while index < entries.len() {
    let count = if paired and index + 1 < entries.len() and calc.max(..needs.slice(index, count: 2)) <= half {
      2
    } else { 1 }
    for (label, value) in entries.slice(index, count: count) {
      cells.push(grid.cell(colspan: 3 - count, if needs.at(index) <= room {
        say(label, room, fill: at.ink.quiet) + h(1fr) + say(value, room, weight: "bold")
      } else {
        set text(dir: if type(value) != str and value.rtl { rtl } else { ltr })
        if label != "" {
          (
            say(label, room - 0.5, weight: "bold")
              + text(weight: "bold", if plain(label).last() in ":?" { " " } else { ": " })
          )
        }
        say(value, room)
      }))
    }
    index += count
  }
  grid(
    columns: (1fr, 1fr), column-gutter: 1em, inset: (y: (0.09 + 0.09 * at.air) * at.size),
    stroke: (_, y) => if y > 0 { (top: 0.3pt + at.ink.line) }, ..cells,
  )
}

#let _label-size(at) = calc.max(SMALLEST, at.size * 0.8)

// The widths of the cells in each row. They are equal, unless one row can be had only with unequal ones.
#let _shared(needs, room) = {
  let (count, widest) = (needs.len(), calc.max(..needs))
  if widest * count > room and needs.sum() <= room {
    return needs.map(need => need + (room - needs.sum()) / count)
  }
  let across = calc.ceil(count / calc.ceil(count / calc.max(1, int(room / widest))))
  (room / across,) * across
}

// The narrowest tile that holds an entry.
#let tile-width((label, value), at) = (
  1.6mm
    + calc.max(
      ems(plain(value), weight: "bold") * at.size * LEAST,
      ems(plain(label), weight: "bold") * _label-size(at),
    )
)

#let tile-height(at) = _label-size(at) + at.size * (LARGE + 0.5 * at.air)

#let tiles(entries, widths, height, at) = {
  let (fill, stroke, label: colour) = (theme.tile)(at.ink)
  let largest((number, (_, value))) = {
    (widths.at(calc.rem(number, widths.len())) - 1.6mm) / calc.max(0.1, ems(plain(value), weight: "bold"))
  }
  let size = calc.min(at.size * LARGE, (height - _label-size(at)) * 0.95, ..entries.enumerate().map(largest))
  let tile((label, value)) = block(
    breakable: false,
    width: 100%,
    height: height,
    radius: 1.2mm,
    fill: fill,
    stroke: stroke,
    align(center + horizon, stack(
      say(label, 99, size: _label-size(at), weight: "bold", fill: colour),
      say(value, 99, size: size, weight: "bold", bottom-edge: -0.12em),
    )),
  )
  let drawn = grid(columns: widths, rows: height, gutter: GUTTER, ..entries.map(tile))
  if entries.len() > widths.len() { drawn } else { fixed(widths.sum() + GUTTER * (widths.len() - 1), height, drawn) }
}

#let _strip(entries, at) = {
  let size = calc.max(SMALLEST, at.size * 0.76)
  let need(entry) = {
    let (label, value) = entry.map(words => ems(plain(words), weight: "bold"))
    calc.max(label * size, value * at.size * 1.1) + 1.2mm
  }
  grid(
    columns: _shared(entries.map(need), at.width),
    row-gutter: 0.3em,
    align: center,
    stroke: (x, _) => if x > 0 { (left: 0.3pt + at.ink.line) },
    ..entries.map(((label, value)) => grid.cell(breakable: false, stack(
      say(label, 99, size: size, weight: "bold", fill: at.ink.colour),
      say(value, 99, size: at.size * 1.1, weight: "bold"),
    ))),
  )
}

// As few rows as let the values stay large. An entry too long for a tile is set as a fact.
#let stats(stats, at) = {
  if stats.strip { return _strip(stats.entries, at) }
  let suits(entry) = {
    let (label, value) = entry.map(plain)
    label.len() <= 40 and not "\n" in label + value and tile-width(entry, at) <= at.width * 0.75
  }
  let (short, long) = (stats.entries.filter(suits), stats.entries.filter(entry => not suits(entry)))
  caption(stats.title, at)
  if short != () {
    let widths = _shared(short.map(entry => tile-width(entry, at) + GUTTER), at.width + GUTTER)
    tiles(short, widths.map(width => width - GUTTER), tile-height(at), at)
  }
  if long != () { facts(long, at) }
}

// Boxes with no words stand in fives, to be counted at a glance. A few are larger.
#let _tally(boxes, at) = block(breakable: false, {
  let (count, size) = (boxes.captions.len(), _label-size(at))
  let across = if count <= 7 { count } else { calc.min(5 * calc.max(1, int(at.width / 16mm)), count) }
  let gaps = if count <= 7 { 0 } else { calc.quo(across - 1, 5) }
  let pitch = calc.min((at.width - gaps * 0.8mm) / across, at.size * (1.4 + 0.6 * at.air))
  let room = at.width / size
  say(boxes.title, room, size: size, weight: "bold", fill: at.ink.colour)
  [ ] + h(1fr) + say(boxes.note, room, size: size, style: "italic", fill: at.ink.quiet)
  block(above: 1.5pt, width: 100%, height: calc.ceil(count / across) * pitch, for (number, mark) in boxes.captions.enumerate() {
    let column = calc.rem(number, across)
    let x = column * pitch + calc.min(gaps, calc.quo(column, 5)) * 0.8mm
    place(at.start, dx: if at.start == left { x } else { -x }, dy: calc.quo(number, across) * pitch, square(
      size: pitch - 0.45mm,
      radius: 1.3pt,
      inset: 0pt,
      stroke: 0.6pt + at.ink.colour,
      if mark != "" { align(center + horizon, circle(radius: 0.9pt, fill: at.ink.colour)) },
    ))
  })
})

#let boxes(boxes, at) = {
  if boxes.captions != () and boxes.captions.all(words => plain(words) in ("", "•")) { return _tally(boxes, at) }
  caption(boxes.title, at)
  if boxes.captions == () { return }
  let (size, side) = (_label-size(at), at.size * 1.25)
  let needs = boxes.captions.map(words => calc.max(side, widest-word(plain(words)) * size) + 3pt)
  let widths = _shared(needs, at.width)
  let cell((number, words)) = grid.cell(breakable: plain(words).len() > 40, {
    block(below: 1pt, square(size: side, radius: 1.5pt, stroke: 0.7pt + at.ink.colour))
    say(words, (widths.at(calc.rem(number, widths.len())) - 2.5pt) / size, size: size, fill: at.ink.quiet)
  })
  grid(columns: widths, row-gutter: 2pt, inset: (x: 1.25pt), align: center, ..boxes
      .captions
      .enumerate()
      .map(cell))
}
