// Puts shapes on pages. armsbook/printing/shapes.py describes them; every length is in points.
// They arrive as JSON, so a user's text is never read as markup.
#let data = json(bytes(sys.inputs.data))

#set document(title: data.title, date: none)
#set page(margin: 0pt)
// With both edges on the baseline, a line sits at its `y` whichever fonts it uses.
#set text(top-edge: "baseline", bottom-edge: "baseline", font: data.fonts)
#set text(ligatures: false, overhang: false, cjk-latin-spacing: none, number-type: "lining")
#set par(leading: data.leading * 1em, linebreaks: "simple")

#let paint(colour) = if colour != none { rgb(colour) }

#let pens = data.pens.map(((fonts, weight, style, size, colour)) => text.with(
  weight: weight, style: style, size: size * 1pt, fill: rgb(colour), ..if fonts != none { (font: fonts) },
))

#let figures = (
  box: (width, height, fill, stroke, thickness, radius) => rect(
    width: width * 1pt,
    height: height * 1pt,
    fill: paint(fill),
    stroke: if stroke != none { thickness * 1pt + rgb(stroke) },
    radius: radius * 1pt,
  ),
  outline: (points, fill) => polygon(fill: rgb(fill), ..points.map(((x, y)) => (x * 1pt, y * 1pt))),
  mark: (name, size, colour) => image(
    bytes(read("../marks/" + name + ".svg").replace("currentColor", colour)),
    width: size * 1pt,
    height: size * 1pt,
  ),
)
#let figures = data.figures.map(((kind, ..details)) => figures.at(kind)(..details))

// Many cards have the same shapes, which are then laid out only once.
#let layers = data.layers.map(shapes => place(block(width: 3000pt, height: 1000pt, {
  for (x, y, figure) in shapes { place(dx: x * 1pt, dy: y * 1pt, figures.at(figure)) }
})))

// Lines are already broken. The spare width keeps Typst from breaking them again.
#let drawings = data.drawings.map(((layer, words)) => block(width: 3000pt, height: 1000pt, {
  layers.at(layer)
  for (x, y, pen, line) in words { place(dx: x * 1pt, dy: y * 1pt, pens.at(pen)(line)) }
}))

#for (width, height, placed) in data.pages {
  page(width: width * 1pt, height: height * 1pt, for (x, y, turn, drawing) in placed {
    let drawn = drawings.at(drawing)
    place(dx: x * 1pt, dy: y * 1pt, if turn == 0 { drawn } else { rotate(turn * 1deg, origin: top + left, drawn) })
  })
}
