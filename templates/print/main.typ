// Every compile starts here. Typst remembers what a function gave only for the `context` that called it, so
// all templates share this one: a card is worked out once for its plan, its sheet and its player's pack.
#import "look.typ": base
#show: base

#context {
  let (template, data) = json("/.job.json")
  import template + ".typ": pages
  pages(data)
}
