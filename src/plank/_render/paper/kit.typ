// The game to cut out: two pages of card, the rules, and a score sheet.
// Each page fits both A4 and letter, with pieces of the same size.
#import "style.typ": *
#import "score_sheet.typ": score-sheet
#show: document-style.with(margin: (x: 11mm, y: 9mm))
#set page(footer: none)

#let words = data.words
#let side = 40mm
#let marker-side = 30mm
#let cut = 0.4pt + ink

// Equal pieces that share their cuts, with a mark beyond each end of each cut.
#let to-cut(pieces, across, width, height) = {
  let down = calc.div-euclid(pieces.len(), across)
  let (gap, mark) = (1mm, 3mm)
  box({
    grid(columns: (width,) * across, rows: height, ..pieces)
    place(top + left, grid(columns: (width,) * across, rows: (height,) * down, stroke: cut))
    let tick(x, y, angle) = place(top + left, dx: x, dy: y, line(length: mark, angle: angle, stroke: cut))
    for row in range(down + 1) {
      for x in (-gap - mark, across * width + gap) { tick(x, row * height, 0deg) }
    }
    for column in range(across + 1) {
      for y in (-gap - mark, down * height + gap) { tick(column * width, y, 90deg) }
    }
  })
}

#for (plates, seats) in data.plates.chunks(6).zip(data.markers.chunks(2)) {
  page(align(horizon, {
    block(below: 6mm, grid(
      columns: (auto, 1fr),
      column-gutter: 6mm,
      text(14pt, strong(words.pieces)), text(9pt, grey, words.printing),
    ))
    grid(
      columns: (3 * side, marker-side, marker-side),
      column-gutter: (6mm, 2mm),
      to-cut(plates.map(plate => drawing(plate, side / plate.height)), 1, 3 * side, side),
      ..seats.map(markers => grid(
        rows: side,
        ..markers.map(marker => drawing(marker, marker-side / marker.width)),
      )),
    )
  }))
}

#let strip-width = 10mm
#let strip-label(label) = grid.cell(align: center + horizon, text(font: mono, 15pt, strong(label)))

// Its cells are as long as a square, and shaded in turn.
#let strip(labels, ..tracks) = grid(
  ..tracks,
  fill: (x, y) => if calc.even(x + y) { tint },
  ..labels.map(strip-label),
)

#let row-strips = to-cut(
  range(1, 25).map(str).chunks(6).map(rows => strip(rows, columns: strip-width, rows: side)),
  4,
  strip-width,
  6 * side,
)
#let column-strips = to-cut(
  (strip(data.columns, columns: (side,) * 3, rows: strip-width),) * 2,
  1,
  3 * side,
  strip-width,
)

#let rules(size) = {
  set text(size)
  show heading.where(level: 2): set text(size + 2pt)
  masthead(words.rules, aside: align(right, text(10pt, grey, emph(words.author))))
  for section in data.rules {
    heading(level: 2, section.heading)
    for paragraph in section.paragraphs { par(paragraph) }
  }
  v(2mm)
  grid(
    columns: (1fr,) * data.examples.len(),
    row-gutter: 2.5mm,
    align: center,
    ..data.examples.map(example => drawing(example.figure, 0.185mm)),
    ..data.examples.map(example => text(10pt, example.caption)),
  )
}

#page(align(horizon, grid(
  columns: (1fr, auto),
  rows: 6 * side,
  column-gutter: 10mm,
  align: top,
  pad(left: 3mm, grid(
    rows: (1fr, auto, auto),
    row-gutter: 6mm,
    // A wordier language gets smaller type.
    layout(room => {
      let fits(size) = measure(rules(size), width: room.width).height <= room.height
      rules((14pt, 13pt, 12pt, 11pt, 10pt).filter(fits).first(default: 9pt))
    }),
    text(10pt, grey, words.strips),
    column-strips,
  )),
  pad(right: 3mm, row-strips),
)))

#page(margin: (x: 13mm, y: 12mm), score-sheet)
