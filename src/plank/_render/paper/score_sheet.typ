// The kit's last page: room for one game, and how to write it down.
#import "style.typ": *

#let words = data.words
#let rule = 0.5pt + grey
#let move-count = 36

#let move-or-deal = regex(`\b([A-Z]{3}:)?[A-Z][abc]\d+(-[abc]\d+)?|\b[a-z]{6}/[a-z]{6}`.text)

#let players = grid(
  columns: (1fr, 44mm),
  rows: 7.2mm,
  column-gutter: 4mm,
  align: bottom,
  ..data.seats.map(seat => (blank(seat), blank(words.deal))).flatten(),
)

// Down one column and then the next. With two players, the shaded moves are A's.
#let moves = grid(
  columns: (1fr, 1fr, 1fr),
  rows: 1fr,
  column-gutter: 2.5mm,
  ..range(1, move-count + 1).chunks(12).map(numbers => grid(
    columns: 1fr,
    rows: 1fr,
    align: horizon,
    inset: (left: 1mm),
    stroke: (y: 0.4pt + faint),
    fill: (x, y) => if calc.even(y) { tint },
    ..numbers.map(number => notation(str(number) + ".", fill: grey)),
  )),
)

// Each row is its number and its three cells.
#let squares(rows, height) = grid(
  columns: (6mm, 1fr, 1fr, 1fr),
  rows: (5mm, height),
  align: center + horizon,
  stroke: (x, y) => if x > 0 and y > 0 { rule },
  fill: (x, y) => if x > 0 and y > 0 and rows.at(y - 1).row == data.first_row { tint },
  none, ..data.columns.map(notation),
  ..rows
    .map(((row, cells)) => (
      notation(str(row), weight: if row == data.first_row { "bold" } else { "regular" }),
      ..cells.map(cell => notation(cell, weight: "bold", fill: blue)),
    ))
    .flatten(),
)

#let lesson = {
  set text(10pt)
  set par(spacing: 0.75em, leading: 0.5em)
  heading(level: 2, data.notation.heading)
  for paragraph in (..data.notation.paragraphs, data.warning) {
    show move-or-deal: found => box(notation(found, weight: "bold"))
    par(paragraph)
  }
  block(stroke: 0.5pt + faint, radius: 2mm, inset: 3mm, width: 100%, {
    grid(
      columns: (1fr, auto, 28mm),
      column-gutter: 1.5mm,
      align: horizon,
      {
        text(blue, strong(words.example))
        par(text(9.5pt, notation(data.sample.record)))
      },
      drawing(data.sample.figure, 0.155mm),
      squares(data.sample.grid, 8mm),
    )
  })
}

#let score-sheet = {
  show heading.where(level: 2): set block(above: 0pt)
  grid(
    columns: (1fr, 52mm),
    rows: (auto, 1fr),
    column-gutter: 7mm,
    row-gutter: 5mm,
    grid.cell(colspan: 2, masthead(words.score_sheet, aside: align(right, box(width: 104mm, grid(
      columns: (1fr, 26mm, 24mm),
      column-gutter: 4mm,
      ..(data.tags.Date, data.tags.Round, words.table).map(blank),
    ))))),
    grid(
      columns: 1fr,
      rows: (auto, auto, 1fr, auto, auto),
      row-gutter: (5mm, 2.5mm, 6mm, 6mm),
      players,
      heading(level: 2, words.moves),
      moves,
      blank(strong(data.tags.Result)),
      lesson,
    ),
    grid(
      columns: 1fr,
      rows: (auto, auto, 1fr),
      row-gutter: 2.5mm,
      pad(top: 3mm, heading(level: 2, words.diagram)),
      text(9.5pt, words.about_diagram),
      squares(range(1, data.last_row + 1).map(row => (row: row, cells: ("", "", ""))), 1fr),
    ),
  )
}
