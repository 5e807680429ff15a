// Six puzzles a page, and then the answers on a page of their own.
#import "style.typ": *
#show: document-style.with(margin: (x: 12mm, top: 13mm, bottom: 15mm))

#let words = data.words
#let badge(number) = box(
  fill: blue,
  radius: 1mm,
  inset: (x: 1.8mm, y: 1.4mm),
  text(white, weight: "bold", str(number)),
)

#let card(number, puzzle) = block(
  width: 100%,
  height: 100%,
  stroke: 0.6pt + faint,
  radius: 2mm,
  inset: 2.5mm,
  grid(
    rows: (auto, 1fr, 8.5mm),
    columns: 100%,
    row-gutter: (2mm, 0mm),
    grid(
      columns: (auto, 1fr),
      column-gutter: 2mm,
      align: horizon,
      badge(number), text(10.5pt, strong(puzzle.challenge)),
    ),
    layout(room => block(..room, align(center + horizon, fitted(puzzle.diagram, 0.19mm, room)))),
    align(bottom, blank(text(9pt, grey, words.answer))),
  ),
)

#let numbered = data.puzzles.enumerate(start: 1)
#for six in numbered.chunks(6) {
  grid(
    columns: (1fr, 1fr, 1fr),
    rows: (auto, 1fr, 1fr),
    gutter: 3mm,
    grid.cell(colspan: 3, {
      masthead(data.title, aside: blank(words.name))
      v(-1.5mm)
      text(10pt, words.task)
    }),
    ..six.map(pair => card(..pair)),
  )
  pagebreak()
}

#masthead(words.answers, aside: align(right, text(9pt, grey, data.seed)))
#words.about_answers
#v(5mm)
#for (number, puzzle) in numbered {
  let (key, ..rest) = puzzle.solution
  block(
    breakable: false,
    spacing: 0pt,
    width: 100%,
    inset: (y: 2.4mm),
    stroke: (top: 0.4pt + faint),
    grid(
      columns: (11mm, 1fr),
      badge(number),
      {
        set par(leading: 0.5em)
        (notation(key, weight: "bold"), ..rest.map(notation)).map(box).join(h(0.5em, weak: true) + " ")
        linebreak()
        text(10pt, puzzle.in_words)
        if puzzle.source != "" { linebreak() + text(9pt, grey, puzzle.source) }
      },
    ),
  )
}
