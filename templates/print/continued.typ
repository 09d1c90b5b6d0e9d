// The bodies of cards that are too long for one, a page for each face. Each answers where it ends.
#import "card.typ": INNER, flowing, room

#let pages(faces) = for face in faces {
  page(width: INNER + 4mm, height: room(face.plan.head * 1pt) + 4mm, margin: 2mm, fill: none, {
    flowing(face)
    place(context [#metadata(here().page()) <answer>])
  })
}
