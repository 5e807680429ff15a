// A booklet of games: each has its moves on the left, and its numbered diagram on the right.
#import "style.typ": *
#show: document-style

// Two games of the usual length then fit on a page.
#let diagram-room = (width: 50mm, height: 95mm)
#let deepest-indent = 8

#let run(kind, words, depth) = if kind == "comment" { words } else {
  box(notation(words, spacing: 50%, weight: if depth == 0 { "bold" } else { "regular" }))
}

#let paragraph(depth: 0, runs: ()) = {
  let body = par(runs.map(((kind, words)) => run(kind, words, depth)).join(" " + h(0.3em)))
  if depth == 0 { body } else {
    pad(left: 4mm * calc.min(depth, deepest-indent) - 2.5mm, block(
      stroke: (left: 1pt + faint),
      inset: (left: 2.5mm),
      outset: (y: 0.7mm),
      text(10pt, body),
    ))
  }
}

#let record(game) = {
  set par(spacing: 0.75em)
  if game.players != () {
    block(below: 3mm, grid(
      columns: (auto, 1fr),
      gutter: 2.2mm,
      align: (horizon, horizon),
      ..game.players.map(((seat, name)) => (notation(seat, fill: grey), text(13pt, strong(name)))).flatten(),
    ))
  }
  if game.tags != () {
    let shown = game.tags.map(((name, value)) => [#text(grey)[#name:]~#value])
    par(text(9.5pt, shown.join(text(faint, " · "))))
  }
  v(1.5mm)
  let result = block(above: 3.5mm, fill: tint, inset: 2.2mm, radius: 1mm, strong(game.result))
  // A short last paragraph keeps the result company on a new page. Not with `sticky`: inside a
  // grid, that makes typst run a long paragraph off the page.
  let last = game.paragraphs.last(default: none)
  let kept = last != none and last.runs.map(((_, words)) => words.len()).sum() < 60
  for each in game.paragraphs.slice(0, if kept { -1 }) { paragraph(..each) }
  if kept { block(breakable: false, spacing: 0.75em, paragraph(..last) + result) } else { result }
  for words in game.closing { par(words) }
}

#let entry(game) = {
  let diagram = fitted(game.diagram, 0.2mm, diagram-room)
  // A game starts on a page only if its heading and its diagram both fit there.
  let needed = diagram.height + 22mm
  block(breakable: false, height: needed, above: 8mm, below: 0pt)
  v(-needed)
  show heading: set block(above: 0pt)
  heading(level: 2, if game.event == "" { game.title } else {
    [#game.title #h(2mm) #text(ink, weight: "regular", game.event)]
  })
  block(above: 0pt, below: 3.5mm, sticky: true, line(length: 100%, stroke: 0.7pt + blue))
  grid(
    columns: (1fr, diagram-room.width),
    column-gutter: 8mm,
    record(game),
    block(breakable: false, width: 100%, align(center, {
      diagram
      block(above: 2mm, text(9.5pt, game.caption.join(linebreak(), default: "")))
    })),
  )
}

#masthead(data.title)
#for game in data.games { entry(game) }
