// One face of a card: how it is fitted, and then drawn.
#import "art.typ": art, icon
#import "blocks.typ": blocks, most-lines
#import "entries.typ": GUTTER, tile-height, tile-width, tiles
#import "head.typ": head, left-over, name
#import "look.typ": SMALLEST, ink-of, settings, theme
#import "words.typ": height-of, plain, say, shortened

#let (WIDTH, HEIGHT) = settings.card.map(side => side * 1mm)
#let (SIDE, CORNER) = if calc.min(WIDTH, HEIGHT) < 50mm { (4.5mm, 6mm) } else { (5mm, 8mm) }
// Letter flipped on its short edge has a foot at each end, so only margins can keep words within reach.
#let (TOP, FOOT) = if settings.backs == "short-edge" and settings.paper.last() < 280 { (5.5mm, 5.8mm) } else {
  (4.8mm, 4.6mm)
}
#let INNER = WIDTH - 2 * SIDE
#let _HEAD-WIDTH = INNER - CORNER - 0.5mm

// The deck's one size of text. A crowded card gives up air first, and only then steps down.
#let SIZE = {
  let breadth = calc.min(WIDTH, HEIGHT / 1.3)
  ((95mm, 12pt), (68mm, 10pt), (60mm, 8.5pt), (50mm, 8pt), (0mm, 7pt)).find(it => breadth >= it.first()).last()
}
#let STEPS = (
  (SIZE, 1),
  (SIZE, 0.4),
  ..((10pt, 0.6), (8.5pt, 0.6), (7.5pt, 0.4), (7pt, 0.2), (SMALLEST, 0)).filter(step => step.first() < SIZE),
)
// Sooner than take smaller type than this, prose goes on to a back that is free.
#let _EASY = calc.min(SIZE, 7.5pt)
#let (_LEAST-ICON, _LEAST-PICTURE, _COLUMN-BELOW, _ART-GAP) = (13mm, 22mm, 27mm, 1.4mm)

#let _setting(face, step) = {
  let (size, air) = STEPS.at(step)
  (
    width: INNER,
    size: size,
    air: air,
    ink: ink-of(face.mark, face.colour),
    start: if face.rtl { right } else { left },
  )
}
#let _facing(face, body) = if face.rtl { text(dir: rtl, body) } else { body }
#let _blocks(face) = left-over(face.player, face.title, face.subtitle, _HEAD-WIDTH) + face.blocks

#let _head(face) = head(
  face.player,
  face.title,
  face.subtitle,
  _HEAD-WIDTH,
  SIZE,
  (theme.head)(ink-of(face.mark, face.colour)),
)
#let head-depth(face) = TOP + calc.max(SIZE * 2.6, measure(_head(face)).height) + 1.1mm
#let _body-top(depth) = depth + 1.6mm
#let room(depth) = HEIGHT - _body-top(depth) - FOOT - SMALLEST - 1mm

// The opening tiles, if they can stand in a column with the art beside them.
#let _column(all, at, spare) = {
  let first = all.at(0, default: (is: none))
  if first.is != "Stats" or first.title != "" or first.strip or first.entries.len() not in (1, 2, 3) { return }
  let (count, height) = (first.entries.len(), spare + tile-height(at))
  let width = calc.max(INNER * 0.36, ..first.entries.map(entry => tile-width(entry, at)))
  let each = (height + GUTTER) / count - GUTTER
  let in-one-row = first.entries.map(entry => tile-width(entry, at) + GUTTER).sum() <= INNER + GUTTER
  let lined = first.entries.flatten().all(words => not "\n" in plain(words))
  if lined and in-one-row and width <= INNER * 0.48 and each >= tile-height(at) * 0.74 and height >= 15mm {
    (entries: first.entries, width: width, each: calc.min(each, tile-height(at) * 1.3), height: height)
  }
}

// Whether a count of its letters says that it has room for an icon, so that it need not be laid out twice.
#let _looks-roomy(face, depth) = {
  let all = _blocks(face)
  let lines = all.map(it => most-lines(it, INNER / SIZE)).sum(default: 0)
  let least = if all != () and all.first().is == "Stats" { _COLUMN-BELOW } else { _LEAST-ICON }
  face.picture == none and lines <= (room(depth) - least) / (1.18 * SIZE)
}

// The depth of its head, the step at which it fits, if any, and the height then spare. Lengths are points.
#let plan(face) = {
  let depth = head-depth(face)
  let least = if face.picture == none { _LEAST-ICON } else { _LEAST-PICTURE }
  let wordy = face.blocks.any(it => it.is == "Paragraph" and plain(it.text).len() > 120)
  let bare = none
  for step in range(STEPS.len()) {
    let at = _setting(face, step)
    // Air is given up for an icon, and the size of the text only for a picture.
    if bare != none and at.size < STEPS.at(bare.step).first() { break }
    if face.turns and wordy and at.size < _EASY { break }
    let spare = room(depth) - height-of(blocks(_blocks(face), at), INNER)
    let fitted = (head: depth.pt(), step: step, spare: spare.pt())
    if spare >= least or (spare >= 0mm and _column(_blocks(face), at, spare) != none) { return fitted }
    if spare >= 0mm and bare == none and face.picture == none { bare = fitted }
    if spare < -1.5 * HEIGHT { break }
  }
  if bare == none { (head: depth.pt(), step: none) } else { bare }
}

// The body of a card that no step fits, in the largest type that needs no more cards than the smallest.
#let flowing(face) = {
  let bodies = range(if face.turns { 0 } else { 1 }, STEPS.len()).map(step => _facing(face, {
    let at = _setting(face, step)
    if face.picture != none { block(below: _ART-GAP, art(face, at.ink, INNER, calc.min(30mm, room(face.plan.head * 1pt)))) }
    blocks(_blocks(face), at)
  }))
  // Each break wastes a line or two, and more if it decides whether a second card is needed.
  let holds = (room(face.plan.head * 1pt) - 5mm) * if face.turns { 1.85 } else { 1 }
  let cards(body) = calc.ceil(height-of(body, INNER) / holds)
  let fewest = cards(bodies.last())
  bodies.find(body => cards(body) <= fewest)
}

// The body with art in whatever room is spare, and whether there was any.
#let _body(face) = {
  let (at, all) = (_setting(face, face.plan.step), _blocks(face))
  if face.plan.spare == none {
    let rest = layout(spare => {
      assert(spare.height >= _LEAST-ICON, message: "cramped")
      art(face, at.ink, INNER, spare.height - _ART-GAP)
    })
    let words = block(spacing: 0pt, blocks(all, at))
    return (block(height: room(face.plan.head * 1pt), block(height: 1fr, spacing: 0pt, rest) + words), true)
  }
  let spare = face.plan.spare * 1pt
  let column = if spare < _COLUMN-BELOW { _column(all, at, spare) }
  if column != none {
    let stacked = tiles(column.entries, (column.width,), column.each, at)
    let beside = art(face, at.ink, INNER - column.width - 2mm, column.height)
    let row = grid(
      columns: 2,
      gutter: 2mm,
      align: horizon,
      stacked, beside,
    )
    (blocks(((is: "Drawn", body: row), ..all.slice(1)), at), true)
  } else if spare >= _LEAST-ICON {
    (stack(spacing: _ART-GAP, art(face, at.ink, INNER, spare - _ART-GAP), blocks(all, at)), true)
  } else {
    (blocks(all, at), false)
  }
}

#let _foot(face, ink) = {
  let last = (face.at("part", default: ""), face.stamp).filter(it => it != "").join(" · ", default: "")
  let room = INNER / SMALLEST - 0.62 * last.len() - 1
  text(SMALLEST, ink.quiet, dir: ltr, shortened(face.foot, room) + h(1fr) + last)
}

#let _framed(face, ink, depth, bleed, body) = block(width: WIDTH, height: HEIGHT, {
  // In a block of its own, Typst lays out a frame once for all the cards that share it.
  let card = (width: WIDTH, height: HEIGHT, mark: face.mark, head: depth, bleed: bleed)
  place(block(width: WIDTH, height: HEIGHT, (theme.frame)(card, ink)))
  _facing(face, body)
})

// For a face that was taken to fit on one side. If it does not, printing/deck.py starts again.
#let _late-plan(face) = {
  let depth = head-depth(face)
  let fitted = if _looks-roomy(face, depth) { (head: depth.pt(), step: 0, spare: none) } else { plan(face) }
  assert(fitted.step != none, message: "cramped")
  fitted
}

#let _front(face, ink, bleed) = {
  if "plan" not in face { face.plan = _late-plan(face) }
  let depth = face.plan.head * 1pt
  let (body, has-art) = if face.plan.step != none { _body(face) } else {
    (move(dx: -2mm, dy: -2mm, align(left, box(width: INNER + 4mm, image(face.file, page: face.page)))), false)
  }
  let band(top, height, body) = place(left, dx: SIDE, dy: top, block(width: INNER, height: height, align(
    start,
    body,
  )))
  _framed(face, ink, depth, bleed, {
    band(TOP, depth - TOP - 1.1mm, {
      place(horizon + start, _head(face))
      if face.icon != "" and (not has-art or face.picture != none) {
        place(horizon + end, dy: -0.2mm, icon(face.icon, (theme.head)(ink).icon, CORNER))
      }
    })
    band(_body-top(depth), auto, body)
    band(HEIGHT - FOOT - SMALLEST, auto, _foot(face, ink))
  })
}

// A back with no rule on it.
#let _cover(face, ink, bleed) = _framed(face, ink, none, bleed, {
  let width = INNER - 4mm
  let middle(top, body) = place(left, dx: SIDE + 2mm, dy: top, block(width: width, align(center, body)))
  middle(HEIGHT * 0.16, art(face, ink, width, HEIGHT * 0.42))
  middle(HEIGHT * 0.62, name(face.title, width, SIZE * 1.7, ink.colour))
  middle(HEIGHT - calc.min(16mm, HEIGHT * 0.22), say(shortened(face.foot, 2.4 * width / 7pt), width / 7pt, size: 7pt, fill: ink.quiet))
})

#let NO-BLEED = (left: 0mm, right: 0mm, top: 0mm, bottom: 0mm)

#let draw(face, bleed: NO-BLEED) = (if "cover" in face { _cover } else { _front })(
  face,
  ink-of(face.mark, face.colour),
  bleed,
)
