// A quick reference or a handout: panels packed into columns. The answer is how many pages.
#import "look.typ": OUT-OF-REACH, fonts, ink-of, settings, theme
#import "panel-lines.typ": GAP, LEAST, badge, lines-of, opening-of, paragraph, titled, with-needs
#import "words.typ": ems, plain, say, shortened

#let (_, data) = json("/.job.json")
#let (INK, GUTTER, EDGE, HEAD) = (ink-of("blade", data.colour), 4.5mm, 9.5mm, 11mm)
#let SIZES = (11pt, 10pt, 9.5pt, 9pt, 8.5pt, 8pt)
#let (SHORT, LONG) = settings.paper.map(side => side * 1mm).sorted()
// Turned on its side, the paper has its foot at the left or the right.
#let WIDE = (width: LONG, height: SHORT, x: OUT-OF-REACH, bottom: EDGE)
#let TALL = (width: SHORT, height: LONG, x: OUT-OF-REACH, bottom: OUT-OF-REACH + 1mm)
#let inner(paper) = paper.width - 2 * paper.x

#let masthead(side, width) = {
  let named(words, size, room) = {
    let style = (font: fonts(theme.title-font), weight: "bold")
    if ems(plain(words), ..style) * size > room { size *= 0.6 }
    titled(shortened(words, room / size - 0.5, ..style), size, room, INK.colour)
  }
  let rule = line(length: 100%, stroke: 0.6pt + INK.colour)
  let diamond = polygon(fill: INK.colour, (0mm, 0.8mm), (1.8mm, 0mm), (3.6mm, 0.8mm), (1.8mm, 1.6mm))
  let logo = if data.logo != none {
    (image("pictures/" + data.logo.name, width: calc.min(9mm * data.logo.ratio, 30mm)),)
  } else { () }
  block(height: HEAD, grid(
    columns: (..logo.map(_ => auto), auto, 1fr, auto),
    rows: 9mm,
    gutter: 3mm,
    align: horizon,
    ..logo,
    named(data.title, 21pt, width * 0.46),
    if settings.theme != "classic" or settings.low { rule } else {
      grid(columns: (1fr, auto, 1fr), gutter: 1mm, rule, diamond, rule)
    },
    named(side.title, 14pt, width * 0.3),
  ))
}

#let foot(width, number) = block(width: width, inset: (top: 1.5mm), text(LEAST, INK.quiet, grid(
  columns: (auto, 1fr, 7mm),
  column-gutter: (6mm, 0mm),
  align: (start, end, end),
  ..data.foot.map(words => say(shortened(words, 2 * width / LEAST), 40)),
  str(number),
)))

// The exchange: each step with its formula large, on one line.
#let strip(steps, width, size) = if steps != () {
  let pad = 2.8mm
  let room = width - 0.8pt - 2 * pad * steps.len()
  let wants = steps.map(step => calc.max(
    ems(plain(step.blocks.first().text), weight: "bold"),
    ems(plain(step.title), weight: "bold", font: fonts(theme.title-font)) + 1.6,
    plain(step.blocks.last().text).len() / 10,
  ))
  let large = calc.max(LEAST, calc.min(1.45 * size, 0.98 * room / wants.sum()))
  let widths = wants.map(want => room * want / wants.sum())
  let row(body) = steps.zip(widths).enumerate().map(((at, (step, room))) => body(at + 1, step, room))
  let arrow = place(start + horizon, dx: if data.rtl { pad } else { -pad }, scale(
    x: if data.rtl { -100% } else { 100% },
    polygon(fill: INK.colour, (0mm, 0mm), (1.6mm, 1.5mm), (0mm, 3mm)),
  ))
  block(inset: (bottom: 2.5mm), block(stroke: 0.8pt + INK.colour, radius: 2mm, inset: 0.4pt, grid(
    columns: widths.map(room => room + 2 * pad),
    inset: (x: pad, y: 0.38 * size),
    stroke: (x, _) => if x > 0 { (left: 0.4pt + INK.colour) },
    fill: (_, y) => if y == 1 { (theme.tile)(INK).fill },
    ..row((number, step, room) => grid(
      columns: 2,
      gutter: 0.35 * large,
      align: horizon,
      badge(number, large * 0.85, INK.colour), titled(step.title, large, room, INK.colour),
    )),
    ..row((number, step, room) => {
      if number > 1 and not settings.low { arrow }
      say(step.blocks.first().text, room / large, size: large, weight: "bold")
    }),
    ..row((_, step, room) => for it in step.blocks.slice(1) {
      paragraph(it.text, room, calc.max(LEAST, 0.95 * size))
    }),
  )))
}

// Lines that must stay in one column, each run with what opens a column that starts there.
#let runs-of(lines, most) = {
  let runs = ()
  for line in lines {
    if line.glued and runs != () and runs.last().height + line.height < most {
      runs.last().lines.push(line)
      runs.last().height += line.height
    } else { runs.push((lines: (line,), height: line.height, first: line.first)) }
  }
  runs
}

// The index of the run that starts each column. `room(n)` is the height of column n.
#let starts-of(runs, room, gap) = {
  let (starts, left) = ((), -1pt)
  for (at, run) in runs.enumerate() {
    left -= run.height + if run.first { gap } else { 0pt }
    if left < 0pt {
      left = room(starts.len()) - run.height - opening-of(run.lines.first()).map(it => it.height).sum(default: 0pt)
      starts.push(at)
    }
  }
  starts
}

#let across(paper, count) = (inner(paper) + GUTTER) / count - GUTTER

// As many columns as its widest chart allows.
#let count-for(side, paper, size, most) = {
  let need = calc.max(17, ..side.panels.map(it => it.need)) * size
  range(most, 0, step: -1).find(count => count == 1 or across(paper, count) >= need)
}

// A side in one size of type.
#let planned(side, paper, size, most) = {
  let count = count-for(side, paper, size, most)
  let steps = strip(side.steps, inner(paper), size)
  let full = paper.height - EDGE - paper.bottom - HEAD - measure(foot(inner(paper), 0)).height
  let first = full - measure(steps).height
  let lines = side.panels.map(it => lines-of(it, across(paper, count), size, full)).join(default: ())
  let runs = runs-of(lines, 0.7 * first)
  let room(column) = if column < count { first } else { full }
  (
    paper: paper,
    size: size,
    count: count,
    width: across(paper, count),
    steps: steps,
    runs: runs,
    room: room,
    pages: calc.max(1, calc.ceil(starts-of(runs, room, GAP * size).len() / count)),
    load: (runs.map(run => run.height).sum(default: 0pt) / count + full - first) / full,
  )
}

// The largest type that keeps to the pages. The smallest is measured, and says which are worth trying.
#let fitted(side) = {
  let least = planned(side, WIDE, LEAST, 4)
  let pages = calc.max(least.pages, if data.whole { data.pages } else { 0 })
  let upright = if side.steps == () { ((TALL, 12pt, 1), (TALL, 11pt, 2)) } else { () }
  let likely = (upright + SIZES.map(size => (WIDE, size, 4))).filter(((paper, size, most)) => {
    // Rows take as many lines in any column, and prose as much area.
    let fewer = least.count / count-for(side, paper, size, most) * SHORT / paper.height
    let is-roomy = side.panels.all(it => it.need * size <= inner(paper))
    is-roomy and least.load * calc.pow(size / LEAST, 1.3) * calc.pow(fewer, 0.7) < 0.95 * pages
  })
  for (paper, size, most) in if least.pages > 6 or not data.whole { () } else { likely } {
    let plan = planned(side, paper, size, most)
    if plan.pages <= pages and plan.load < 0.97 * pages { return plan }
  }
  least
}

// What a column has to spare goes between its lines, and then between its panels.
#let column(runs, height, plan) = if runs != () {
  let lines = opening-of(runs.first().lines.first()) + for run in runs { run.lines }
  let (gaps, airy, spare) = (-int(lines.first().first), 0, height)
  for line in lines { (gaps, airy, spare) = (gaps + int(line.first), airy + int(line.airy), spare - line.height) }
  spare -= gaps * GAP * plan.size
  let air = calc.max(0pt, calc.min(spare / (airy + 4 * gaps + 0.01), 0.45 * plan.size))
  let gap = GAP * plan.size + calc.min((spare - air * airy) / calc.max(1, gaps), 2.5 * plan.size)
  stack(..for (at, line) in lines.enumerate() {
    if line.first and at > 0 { (gap,) }
    ((line.draw)(if line.airy { air / 2 } else { 0pt }),)
  })
}

#let pages-of(side) = {
  let plan = fitted(side + (panels: side.panels.map(with-needs)))
  let (paper, count, runs) = (plan.paper, plan.count, plan.runs)
  // The shortest columns that take no more pages are the most even.
  let within(share) = starts-of(runs, column => share * (plan.room)(column), GAP * plan.size)
  let (low, high) = (0, 1)
  for _ in range(7) {
    let middle = (low + high) / 2
    if within(middle).len() <= plan.pages * count { high = middle } else { low = middle }
  }
  let starts = within(high) + (runs.len(),) * (plan.pages * count + 1)
  let used = range(plan.pages).filter(number => number == 0 or starts.at(number * count) < runs.len())
  used.map(number => {
    let height = (plan.room)(number * count) * calc.min(0.999, high * 1.3)
    let columns = range(number * count, (number + 1) * count).map(at => {
      column(runs.slice(starts.at(at), starts.at(at + 1)), height, plan)
    })
    let body = grid(columns: (plan.width,) * count, gutter: GUTTER, ..columns)
    (paper, stack(masthead(side, inner(paper)), if number == 0 { plan.steps }, body))
  })
}

// Pages are counted here, as asking Typst for their numbers would lay them out twice.
#let _pages() = {
  let pages = data.sides.map(pages-of).join()
  for (at, (paper, body)) in pages.enumerate() {
    page(width: paper.width, height: paper.height, margin: (x: paper.x, top: EDGE, bottom: paper.bottom), {
      if at == 0 [#place[#metadata(pages.len()) <answer>]]
      place(bottom, foot(inner(paper), data.before + at + 1))
      body
    })
  }
}

#let pages(_) = {
  set text(dir: if data.rtl { rtl } else { ltr })
  show regex("[†‡]"): it => context text(LEAST, baseline: (LEAST - text.size) * 0.9, it)
  context _pages()
}
