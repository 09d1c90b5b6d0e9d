// Cards edge to edge, for pictures: each page is a grid of faces, which may have gaps.
#import "card.typ": HEIGHT, WIDTH, draw

#let pages(grids) = for (columns, rows, slots) in grids {
  page(width: columns * WIDTH, height: rows * HEIGHT, margin: 0mm, for (slot, face) in slots {
    place(dx: calc.rem(slot, columns) * WIDTH, dy: calc.quo(slot, columns) * HEIGHT, draw(face))
  })
}
