// Cards on the paper, with their backs, crop marks and a ruler. To fold, a slot holds both faces of a card.
#import "card.typ": HEIGHT, WIDTH, draw
#import "look.typ": OUT-OF-REACH, SMALLEST, settings
#import "words.typ": shortened

#let (PAPER-WIDTH, PAPER-HEIGHT) = settings.sheet.map(side => side * 1mm)
#let (COLUMNS, ROWS) = settings.grid
#let (BLEED, FOLD) = (settings.bleed * 1mm, settings.backs == "fold")
#let CUT-WIDTH = WIDTH * if FOLD { 2 } else { 1 }
#let DUPLEX = settings.backs in ("long-edge", "short-edge")
// The sheet turns head over heels, so a back is printed upside down to end up upright.
#let TUMBLES = DUPLEX and (settings.backs == "long-edge") != (PAPER-HEIGHT > PAPER-WIDTH)

// No printer reaches the paper's edge.
#let (CLEAR, MARK-GAP, MARK, HAIR) = (5mm, 0.6mm, 2mm, 0.3pt)
#let LEFT = (PAPER-WIDTH - COLUMNS * (CUT-WIDTH + 2 * BLEED)) / 2
#let TOP = {
  let spare = PAPER-HEIGHT - ROWS * (HEIGHT + 2 * BLEED)
  // Nine cards on Letter stand as high as they can, so that the last row's frames are printed whole.
  if spare / 2 + BLEED + 2.6mm < OUT-OF-REACH and not TUMBLES { CLEAR + HAIR / 2 } else { spare / 2 }
}
#let x-of(column) = LEFT + column * (CUT-WIDTH + 2 * BLEED) + BLEED
#let y-of(row) = TOP + row * (HEIGHT + 2 * BLEED) + BLEED

#let at(x, y, body) = place(top + left, dx: x, dy: y, body)
#let bar(x, y, width, height) = at(x, y, rect(width: width, height: height, fill: black))

// With `inward`, marks that have no room above the cards run down between them.
#let crop-marks(dx, dy, inward: false) = {
  let xs = range(COLUMNS).map(column => (x-of(column), x-of(column) + CUT-WIDTH)).flatten()
  let ys = range(ROWS).map(row => (y-of(row), y-of(row) + HEIGHT)).flatten()
  let ends(cuts) = (cuts.first() - BLEED - MARK-GAP - MARK, cuts.last() + BLEED + MARK-GAP)
  let once(cuts) = cuts.dedup(key: cut => calc.round(cut.mm(), digits: 2))
  let mark(x, y, width, height) = {
    let (x, y) = (x + dx, y + dy)
    if calc.min(x, y, PAPER-WIDTH - x - width, PAPER-HEIGHT - y - height) > CLEAR - 0.01pt {
      bar(x, y, width, height)
    }
  }
  for x in once(xs) { for y in ends(ys) { mark(x - HAIR / 2, if inward { calc.max(y, CLEAR) } else { y }, HAIR, MARK) } }
  for y in once(ys) { for x in ends(xs) { mark(x, y - HAIR / 2, MARK, HAIR) } }
}

#let RULER = box(width: 50mm, height: 1.8mm, {
  bar(0mm, 1.8mm - HAIR, 50mm, HAIR)
  for tick in range(11) {
    let tall = if calc.even(tick) { 1.8mm } else { 1mm }
    bar(tick * 5mm - HAIR / 2, 1.8mm - tall, HAIR, tall)
  }
})

// One line up a side of the paper, outside the crop marks.
#let up-the-side(side, words, ruler: false) = {
  let foot = PAPER-HEIGHT - calc.max(TOP, OUT-OF-REACH + 0.2mm)
  let room = foot - 8mm - if ruler { 52mm } else { 0mm }
  let x = if side == left { LEFT - MARK-GAP - MARK - 2.5mm } else {
    PAPER-WIDTH - LEFT + MARK-GAP + MARK + 0.3mm
  }
  let line = text(SMALLEST, if ruler { RULER + h(4pt) } + shortened(words, room / SMALLEST))
  at(x, foot, rotate(-90deg, origin: top + left, box(width: foot, line)))
}

#let legend(side, sheet, how) = up-the-side(side, ruler: true, {
  let name = "sheet " + str(sheet.number) + " of " + str(sheet.of)
  ("50 mm when printed at 100%", name, how, settings.title).filter(it => it != none).join(" · ")
})
#let flip(side) = if DUPLEX { side + ": flip on the " + settings.backs.replace("-", " ") }

#let face(it, ..cut) = draw(it, bleed: (
  left: BLEED,
  right: BLEED,
  top: BLEED,
  bottom: BLEED,
  ..cut.named(),
))

#let fronts(sheet) = {
  for (slot, (front, back)) in sheet.leaves.enumerate() {
    let (x, y) = (x-of(calc.rem(slot, COLUMNS)), y-of(calc.quo(slot, COLUMNS)))
    if FOLD {
      at(x, y, face(front, right: 0mm))
      at(x + WIDTH, y, face(back, left: 0mm))
      at(x + WIDTH, y, line(angle: 90deg, length: HEIGHT, stroke: (
        paint: luma(150),
        thickness: 0.5pt,
        dash: (1.5pt, 4.5pt),
      )))
    } else { at(x, y, face(front)) }
    // A hairline to follow with scissors, which a card with bleed must not have.
    if BLEED == 0mm { at(x, y, rect(width: CUT-WIDTH, height: HEIGHT, stroke: HAIR + luma(170))) }
  }
  crop-marks(0mm, 0mm, inward: true)
  legend(left, sheet, if FOLD { "fold on the dotted line, glue, then cut" } else { flip("fronts") })
  up-the-side(right, sheet.credit)
}

#let backs(sheet) = {
  let (dx, dy) = settings.offset.map(it => it * 1mm)
  for (slot, (_, back)) in sheet.leaves.enumerate() {
    let (column, row) = (calc.rem(slot, COLUMNS), calc.quo(slot, COLUMNS))
    if TUMBLES { at(x-of(column) + dx, y-of(ROWS - 1 - row) + dy, rotate(180deg, face(back))) } else {
      at(x-of(COLUMNS - 1 - column) + dx, y-of(row) + dy, face(back))
    }
  }
  crop-marks(dx, dy)
  legend(if dx < 0mm { right } else { left }, sheet, flip("backs"))
}

#let pages(sheets) = {
  set page(width: PAPER-WIDTH, height: PAPER-HEIGHT, margin: 0mm)
  for sheet in sheets {
    page(fronts(sheet))
    if DUPLEX { page(backs(sheet)) }
  }
}
