// The head of a card: whose it is, its name and what kind of thing it is.
#import "look.typ": SMALLEST, fonts, settings, theme
#import "words.typ": clamp, ems, plain, say, shortened, widest-word

// A name, and a minor line, are cut short at this many full lines. 2.4 wrap to three.
#let (_LINES, _MINOR-LINES) = if settings.card.last() < 60 { (1.5, 1) } else { (2.4, 2.4) }

// Among Hebrew or Arabic, the title font's figures would be old-style, and +1 would read as +I.
#let _title(words) = (
  font: fonts(if type(words) != str and words.rtl { theme.text-font } else { theme.title-font }),
  weight: "bold",
)

// On one line if it can stay large, or else on up to three.
#let name(words, width, largest, colour) = {
  let style = _title(words)
  let words = shortened(words, _LINES * width / 10pt, ..style)
  let size = calc.min(largest, width / (ems(plain(words), ..style) + 0.01))
  if size < 0.72 * largest {
    size = clamp(
      calc.min(1.7 * size, width / (widest-word(plain(words), ..style) + 0.01)),
      9pt,
      0.78 * largest,
    )
  }
  set par(leading: 0.02em)
  say(words, width / size, size: size, fill: colour, ..style)
}

#let _minor(words, width, largest, ..style) = {
  let words = shortened(words, _MINOR-LINES * width / SMALLEST, ..style)
  let size = clamp(width / (ems(plain(words), ..style) + 0.01), SMALLEST, largest)
  set par(leading: 0.05em)
  say(words, width / size, size: size, ..style)
}

#let head(player, title, subtitle, width, size, colours) = stack(
  spacing: 0.5pt,
  ..(
    if player != "" { _minor(player, width, size * 0.85, weight: "bold", fill: colours.subtitle) },
    name(title, width, size * 1.7, colours.title),
    if subtitle != "" {
      _minor(subtitle, width, size * 0.85, style: "italic", fill: colours.subtitle)
    },
  )
    .filter(line => line != none)
    .map(block.with(width: width)),
)

// What the head had to cut short, as blocks for the body to give whole.
#let left-over(player, title, subtitle, width) = for (words, room, style) in (
  (player, _MINOR-LINES / SMALLEST.pt(), (weight: "bold")),
  (title, _LINES / 10, _title(title)),
  (subtitle, _MINOR-LINES / SMALLEST.pt(), (style: "italic")),
) {
  if shortened(words, room * width.pt(), ..style) != words { ((is: "Paragraph", text: words),) }
}
