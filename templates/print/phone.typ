// Pages as wide as a phone, each as long as what is on it: a list to tap, a rule, or a card.
#import "art.typ": icon
#import "blocks.typ": blocks
#import "look.typ": fonts, ink-of, theme
#import "words.typ": say, shortened

#let (WIDTH, SIDE, SIZE, ICON) = (86mm, 4.5mm, 10pt, 10mm)
#let INNER = WIDTH - 2 * SIDE

// As tall as a fingertip needs. In a book that is not compiled whole, printing/phone.py leads it to its page.
#let to(number, is-whole, ..style, words) = link(
  if is-whole { (page: number + 1, x: 0pt, y: 0pt) } else { "page:" + str(number) },
  block(inset: (y: 2.9mm), spacing: 0pt, ..style, words),
)

#let ways-back(chapter, start, is-whole, ink) = text(8.5pt, ink.quiet, dir: ltr, block(width: INNER, height: 8.5pt + 5.8mm, {
  place(left, to(0, is-whole, "‹ Contents"))
  place(right, to(start, is-whole, shortened(chapter, 18)))
}))

#let head(it, ink) = {
  let width = INNER - if "icon" in it { ICON + 2mm } else { 0mm }
  let size = if "credit" in it { 22pt } else { 16pt }
  let words = stack(
    spacing: 2pt,
    say(it.title, width / size, size: size, font: fonts(theme.title-font), weight: "bold", fill: ink.colour),
    if it.at("subtitle", default: "") != "" { say(it.subtitle, width / SIZE, style: "italic", fill: ink.quiet) },
  )
  block(width: 100%, above: 0pt, below: 2.5mm, inset: (bottom: 2mm), stroke: (bottom: 1pt + ink.colour), {
    if "icon" in it {
      grid(columns: (1fr, ICON), gutter: 2mm, align: start + horizon, words, icon(it.icon, ink.colour, ICON))
    } else { words }
  })
}

#let pages((all, is-whole)) = for it in all {
  let ink = ink-of(it.at("mark", default: "blade"), it.colour)
  let is-rtl = it.at("rtl", default: false)
  page(width: WIDTH, height: auto, margin: (x: SIDE, top: 1mm, bottom: 5mm), {
    set text(SIZE, dir: if is-rtl { rtl } else { ltr })
    show heading: none
    for (level, name) in it.at("marks", default: ()) { heading(level: level, name) }
    if "chapter" in it { ways-back(it.chapter, it.start, is-whole, ink) } else { v(5mm) }
    if it.title != "" { head(it, ink) }
    if it.at("picture", default: none) != none {
      align(center, image("pictures/" + it.picture.name, width: calc.min(INNER, 45mm * it.picture.ratio)))
    }
    for (words, number) in it.at("entries", default: ()) {
      to(number, is-whole, width: 100%, stroke: (bottom: 0.3pt + ink.line), {
        say(words, INNER / 11pt - 2, size: 11pt) + h(1fr) + text(ink.colour, "›")
      })
    }
    if "blocks" in it {
      blocks(it.blocks, (endless: true, width: INNER, size: SIZE, air: 1, ink: ink, start: if is-rtl { right } else { left }))
    }
    if "credit" in it { block(above: 4mm, say(it.credit, INNER / 7.5pt, size: 7.5pt, fill: ink.quiet)) }
  })
}
