// A booklet of games. A book has two columns, with its diagrams among the text. Otherwise each game
// has its moves on the left, and its one diagram on the right.
#import "style.typ": *
#show: document-style
#let gutter = 9mm
#set page(columns: if data.is-book { 2 } else { 1 })
#set columns(gutter: gutter)

// Two games of the usual length then fit on a page, or three diagrams in a column.
#let diagram-room = if data.is-book { (width: 42mm, height: 72mm) } else { (width: 50mm, height: 95mm) }
#let deepest-indent = if data.is-book { 5 } else { 8 }

#let is-diagram(each) = "diagram" in each

#let indented(depth, body) = if depth == 0 { body } else {
  pad(left: 4mm * calc.min(depth, deepest-indent) - 2.5mm, block(
    stroke: (left: 1pt + faint),
    inset: (left: 2.5mm),
    outset: (y: 0.7mm),
    text(10pt, body),
  ))
}

#let part(kind, words, depth) = if kind == "comment" { words } else {
  box(notation(words, spacing: 50%, weight: if depth == 0 { "bold" } else { "regular" }))
}

#let paragraph(each) = par(each.parts.map(((kind, words)) => part(kind, words, each.depth)).join(" " + h(0.3em)))

#let picture(each) = fitted(each.diagram, if data.is-book { 0.17mm } else { 0.2mm }, diagram-room)

#let diagram(each) = block(breakable: false, width: 100%, inset: (y: if data.is-book { 1.5mm } else { 0pt }), align(center, {
  picture(each)
  let status = if each.status != "" { text(faint, " · ") + box(text(grey, each.status)) }
  block(above: 2mm, text(9.5pt, emph(each.caption) + status))
}))

#let shown(each) = indented(each.depth, if is-diagram(each) { diagram(each) } else { paragraph(each) })

#let title(game) = {
  show heading: set block(above: 0pt)
  heading(level: 2, if game.event == "" { game.title } else {
    [#game.title #h(2mm) #text(ink, weight: "regular", game.event)]
  })
  block(above: 0pt, below: 3.5mm, sticky: true, line(length: 100%, stroke: 0.7pt + blue))
}

#let names(game) = {
  if game.players != () {
    block(below: 3mm, grid(
      columns: (auto, 1fr),
      column-gutter: 2.2mm,
      row-gutter: 3mm,
      ..game.players.map(((seat, name)) => (pad(top: 0.6mm, notation(seat, fill: grey)), text(13pt, strong(name)))).flatten(),
    ))
  }
  if game.tags != () {
    let tags = game.tags.map(((name, value)) => [#text(grey)[#name:]~#value])
    par(text(9.5pt, tags.join(text(faint, " · "))))
  }
  v(1.5mm)
}

// The moves and the result, as a list of blocks.
#let record(body, game) = {
  let result = block(above: 3.5mm, fill: tint, inset: 2.2mm, radius: 1mm, breakable: false, strong(game.result))
  // A short last paragraph keeps the result company on a new page. Not with `sticky`: inside a
  // grid, that makes typst run a long paragraph off the page.
  let last = body.last(default: none)
  let kept = last != none and (is-diagram(last) or last.parts.map(((_, words)) => words.len()).sum() < 60)
  body.slice(0, if kept { -1 }).map(shown)
  (if kept { block(breakable: false, spacing: 0.75em, shown(last) + result) } else { result },)
  game.closing.map(shown)
}

// A game starts only where there is so much room left.
#let needing(room) = {
  block(breakable: false, height: room, above: 8mm, below: 0pt)
  v(-room)
}

#let beside(game) = {
  let figure = game.body.find(is-diagram)
  needing(picture(figure).height + 22mm)
  title(game)
  grid(
    columns: (1fr, diagram-room.width),
    column-gutter: 8mm,
    names(game) + record(game.body.filter(each => not is-diagram(each)), game).join(),
    diagram(figure),
  )
}

#let head = block(width: 100%, below: 5mm, grid(
  columns: (auto, 1fr),
  column-gutter: 3mm,
  row-gutter: 3mm,
  pad(top: 0.2mm, emblem(4.4mm)),
  heading(level: 1, data.title),
  ..if data.subtitle != "" { (none, text(14pt, blue, data.subtitle)) },
))

// A book of one page is shared evenly between the columns.
#let book() = context {
  let blocks = data.games.map(game => (needing(42mm) + title(game) + names(game), ..record(game.body, game))).flatten()
  let (width, height) = (page.width - 30mm, page.height - 33mm)
  let tall(blocks) = measure(blocks.join(), width: (width - gutter) / 2).height
  let room = height - measure(head, width: width).height - 8mm
  if data.games.len() == 1 and blocks.len() < 40 {
    let sizes = range(2, blocks.len()).map(at => (calc.max(tall(blocks.slice(0, at)), tall(blocks.slice(at)) + 10mm), at))
    let (size, at) = sizes.sorted(key: each => each.first()).first(default: (height, 0))
    if size < room and tall(blocks) > 70mm { blocks.insert(at, colbreak()) }
  }
  blocks.join()
}

#set par(spacing: 0.75em)
#if data.is-book {
  place(top, scope: "parent", float: true, clearance: 8mm, head)
  book()
} else {
  head
  for game in data.games { beside(game) }
}
