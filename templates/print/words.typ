// A user's words, which stay text. Python gives each as a string, or as `text`, `spans` and `rtl`.
// Typst lets a word that is too wide spill out of its box, so widths are asked for here, in ems.
#import "look.typ": SMALLEST

// Unlike calc.clamp, it takes lengths.
#let clamp(value, least, most) = calc.max(least, calc.min(value, most))

#let plain(words) = if type(words) == str { words } else { words.text }

#let ems(string, ..style) = measure(text(..style, size: 10pt, string)).width / 10pt

#let widest-word(string, ..style) = ems(string.replace(" ", "\n"), ..style)

// No letter is wider in ems than it is long in bytes, so most words need not be measured.
#let _too-wide(string, room, ..style) = {
  let words = string.replace("\n", " ").split(" ")
  if calc.max(..words.map(str.len)) <= room { return () }
  words.filter(word => word.len() > room and ems(word, ..style) > room + 0.01)
}

#let _breakable(string, wide) = if wide == () { string } else {
  string.replace(regex("[^ \n]+"), ((text: part)) => {
    if wide.any(word => part in word) { part.clusters().map(letter => letter + sym.zws).join() } else { part }
  })
}

#let _badge(name) = (
  box(
    stroke: 0.4pt + luma(120),
    radius: 2pt,
    inset: (x: 2pt),
    outset: (y: 0.5pt),
    text(SMALLEST, luma(60), name),
  )
    + h(0.6pt)
)

#let _glyph(icon) = box(baseline: 0.2em, image("icons/" + icon + ".svg", width: 0.98em, height: 0.98em))

// In a line `room` ems wide. Only a word wider than that is broken. `lead` is the colour of a lead-in.
#let say(words, room, lead: none, ..style) = {
  if type(words) == str and words.len() <= room { return text(..style, words) }
  if type(words) == str { return text(..style, _breakable(words, _too-wide(words, room, ..style))) }
  let wide = _too-wide(words.text, room, ..style, weight: "bold")
  text(
    ..style,
    dir: if words.rtl { rtl } else { ltr },
    for (string, bold, italic, badge, leads, icon) in words.spans {
      let piece = if icon == "" { _breakable(string, wide) } else { _glyph(icon) }
      if leads { piece = text(weight: "bold", ..if lead != none { (fill: lead) }, piece) }
      if bold { piece = text(weight: "bold", piece) }
      if italic { piece = text(style: "italic", piece) }
      if badge { _badge(piece) } else { piece }
    },
  )
}

// Cut short with an ellipsis, if it is longer than `room` ems.
#let shortened(words, room, ..style) = {
  let string = plain(words)
  if string.len() <= room or ems(string, ..style) <= room { return words }
  let letters = string.clusters()
  while letters.len() > 1 and ems(string, ..style) > room {
    letters = letters.slice(0, calc.min(letters.len() - 1, int(letters.len() * room / ems(string, ..style))))
    string = letters.join(default: "") + "…"
  }
  if type(words) == str { string } else {
    (text: string, spans: ((string, false, false, false, false, ""),), rtl: words.rtl)
  }
}

// Plain cells that fit their columns, as one line of text, which costs a fraction of a grid's row.
// A column is its width in ems, and whether it is centred. A style has at least a `weight`.
#let tabbed(cells, styles, columns, padding) = {
  let gap = 0
  for (cell, style, (width, is-centred)) in cells.zip(styles, columns) {
    if cell == "" {
      gap += width
      continue
    }
    let spare = width - ems(cell, weight: style.weight)
    let before = if is-centred { spare / 2 } else { padding }
    h((gap + before) * 1em) + text(..style, cell)
    gap = spare - before
  }
}

// What has a known height need not be laid out until it is drawn.
#let fixed(width, height, body) = block(width: width, height: height, breakable: false, [#block(width: 100%, height: 100%, breakable: false, body)<drawn>])
#let height-of(body, width) = measure(width: width, { show <drawn>: none; body }).height

// `at` says how blocks are set: their `width`, `size` of text, `air`, `ink`, and the side where lines `start`.
#let caption(words, at) = if words != "" {
  let line = say(words, at.width / at.size, weight: "bold", fill: at.ink.colour)
  block(sticky: plain(words).len() < 200, above: (0.3 + 0.6 * at.air) * at.size, width: 100%, line)
  v(0.2em, weak: true)
}
