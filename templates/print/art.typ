// A card's icon, or the picture that its owner gave it.
#import "look.typ": fonts, settings, theme

#let icon(name, colour, size) = {
  let outlined = settings.low and size > 11mm
  let paint = if outlined { "none\" stroke=\"black\" stroke-width=\"4\" stroke-linejoin=\"round" } else {
    colour.to-hex()
  }
  image(
    bytes(read("icons/" + name + ".svg").replace("currentColor", paint)),
    format: "svg",
    width: size,
    height: size,
  )
}

// In place of an icon, where none fits.
#let _initial(letter, colour, size) = block(width: size, height: size, align(center + horizon, text(
  size * 0.9,
  colour,
  font: fonts(theme.title-font),
  weight: "bold",
  top-edge: "bounds",
  bottom-edge: "bounds",
  letter,
)))

#let _picture(picture, ink, width, height) = {
  let ratio = picture.ratio / (width / height)
  let framed(width, height, fit) = block(
    width: width,
    height: height,
    radius: 1.2mm,
    clip: true,
    stroke: 0.5pt + ink.colour,
    image("pictures/" + picture.name, width: width, height: height, fit: fit),
  )
  // A photograph is trimmed to fill its frame if little is lost. A drawing is kept whole.
  if picture.photo and 0.8 < ratio and ratio < 1.25 { framed(width, height, "cover") } else {
    place(center + horizon, framed(width * calc.min(1, ratio), height / calc.max(1, ratio), "contain"))
  }
}

#let art(face, ink, width, height) = block(width: width, height: height, breakable: false, {
  set align(top + left)
  if face.picture == none {
    let drawn = if face.icon == "" { _initial.with(face.initial) } else { icon.with(face.icon) }
    (theme.art)(drawn, ink, width, height)
  } else {
    _picture(face.picture, ink, width, height)
  }
})
