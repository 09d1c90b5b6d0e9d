// Asked before printing: how does each face fit?
#import "card.typ": plan

#let pages(faces) = for face in faces [#metadata(plan(face)) <answer>]
