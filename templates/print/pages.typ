// Sections on whole pages: the rules in full, and the game master's summary. The answer is how many pages.
#import "blocks.typ": blocks
#import "look.typ": OUT-OF-REACH, SMALLEST, fonts, ink-of, settings, theme
#import "words.typ": plain, say, shortened

#let GUTTER = 5mm
#let titled(words, size, width, ink) = say(
  words,
  width / size,
  size: size,
  font: fonts(theme.title-font),
  weight: "bold",
  fill: ink.colour,
)

#let heads(data, width, ink) = stack(
  spacing: 2pt,
  titled(data.title, if plain(data.title).len() < 90 { 24pt } else { 12pt }, width, ink),
  say(data.caption, width / 8.5pt, size: 8.5pt, style: "italic", fill: ink.quiet),
)

#let masthead(data, width, ink) = block(
  width: 100%,
  below: 4mm,
  inset: (bottom: 2mm),
  stroke: (bottom: 1.2pt + ink.colour),
  if data.logo == none { heads(data, width, ink) } else {
    let across = calc.min(14mm * data.logo.ratio, 50mm)
    grid(
      columns: (across, 1fr),
      gutter: 4mm,
      align: horizon,
      image("pictures/" + data.logo.name, width: across), heads(data, width - across - 4mm, ink),
    )
  },
)

#let section(it, at, narrow) = {
  if it.colour != "" { at.ink = ink-of("blade", it.colour) }
  if it.title != "" {
    let size = at.size * if narrow { 1.35 } else { 1.7 }
    let rule = if narrow { (bottom: 0.5pt + at.ink.line) }
    block(
      sticky: true,
      width: 100%,
      above: size,
      below: at.size / 3,
      inset: (bottom: 1pt),
      stroke: rule,
      titled(it.title, size, at.width, at.ink),
    )
  }
  blocks(it.blocks, at)
}

#let foot(width, ink) = context text(SMALLEST, ink.quiet, {
  shortened(settings.title, width / SMALLEST - 12)
  h(1fr)
  counter(page).display((number, last) => "page " + str(number) + " of " + str(last), both: true)
})

#let pages(data) = {
  let ink = ink-of("blade", data.colour)
  let ((width, height), side) = (settings.paper.map(side => side * 1mm), 11mm)
  let (inner, count) = (width - 2 * side, if data.style == "rules" { 2 } else { 1 })
  let at = (
    width: (inner + GUTTER) / count - GUTTER,
    size: data.size * 1pt,
    air: if data.size < 8 { 0.7 } else { 1.2 },
    ink: ink,
    start: left,
  )
  page(
    width: width,
    height: height,
    margin: (x: side, top: 11mm, bottom: OUT-OF-REACH + 5mm),
    footer: if data.style == "rules" { foot(inner, ink) },
    footer-descent: 2mm,
    {
      masthead(data, inner, ink)
      columns(count, gutter: GUTTER, for it in data.sections { section(it, at, count > 1) })
      place(context [#metadata(here().page()) <answer>])
    },
  )
}
