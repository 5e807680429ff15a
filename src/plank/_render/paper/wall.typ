// A tournament's table for the wall, in the largest type that lets it fit on a page.
// A wide cross table goes on over several sheets, each with the names, to pin side by side.
#import "style.typ": *
#show: document-style.with(margin: (x: 11mm, top: 11mm, bottom: 12mm))
#set page(footer-descent: 15%)

#let sizes = (36, 32, 28, 25, 23, 21, 20, 19, 18, 17).map(size => size * 1pt)
#let keys = data.keys
#let opponents = range(keys.len()).filter(at => keys.at(at) == "cross")
#let others = range(keys.len()).filter(at => at not in opponents)

#let head = block(below: 4mm, grid(
  columns: (auto, 1fr, auto),
  column-gutter: 4mm,
  align: (top, top, bottom),
  emblem(6mm),
  heading(level: 1, text(if data.title.len() > 40 { 21pt } else { 28pt }, data.title)),
  text(17pt, blue, data.subtitle),
))
#let foot = block(above: 3.5mm, text(11pt, grey, data.foot))

#let title-of(at, size) = text(
  if at in opponents { 0.8 * size } else { calc.max(11pt, 0.42 * size) },
  blue,
  strong(data.headings.at(at)),
)

#let figure-of(key, words) = if key == "cross" and words in data.signs.values() { none } else {
  text(if key == "rank" { blue } else { ink }, weight: if key == "points" { "bold" } else { "regular" }, words)
}

// A long name is set a little smaller, and wraps only if that is not enough.
#let name-of(words, size, room) = {
  let scale = calc.min(1, 0.99 * (room / calc.max(1pt, measure(text(size, strong(words))).width)))
  set par(leading: 0.25em)
  text(size * calc.max(0.75, scale), strong(words))
}

#let width-of(at, size) = calc.max(0.3 * size, 0.8 * size - 10pt) + calc.max(
  if at in opponents { size } else { 0pt },
  measure(title-of(at, size)).width,
  ..data.rows.map(row => row.at(at)).dedup().map(words => measure(text(size, figure-of(keys.at(at), words))).width),
)

// The tables of all the sheets.
#let tables(size, width) = {
  let gap = 0.4 * size
  let widths = range(keys.len()).map(at => if at == 1 { 0pt } else { width-of(at, size) })
  let longest = calc.max(0pt, ..data.rows.map(row => measure(text(size, strong(row.at(1)))).width))
  let free = width - others.map(at => widths.at(at)).sum() - gap
  let sheets = ((),)
  let cell = calc.max(0pt, ..opponents.map(at => widths.at(at)))
  if opponents != () {
    let most = calc.max(1, calc.floor((free - calc.min(0.75 * longest, 10 * size)) / cell))
    sheets = opponents.chunks(calc.ceil(opponents.len() / calc.ceil(opponents.len() / most)))
  }
  let room = free - sheets.first().len() * cell
  // What the names do not need is shared among the figures.
  let spare = calc.max(0pt, room - longest - gap) / (others.len() - 1 + sheets.first().len())
  room -= spare * (others.len() - 2 + sheets.first().len())
  let names = data.rows.map(row => name-of(row.at(1), size, room))
  let made = sheets.map(shown => {
    let columns = (others + shown).sorted()
    set text(size)
    table(
      columns: columns.map(at => if at == 0 { widths.at(0) } else if at == 1 { room + gap } else {
        spare + if at in opponents { cell } else { widths.at(at) }
      }),
      align: (x, _) => horizon + if x == 0 { right } else if x == 1 { left } else { center },
      inset: (x, _) => (left: if x == 1 { gap } else { 0pt }, right: 0pt, y: 0.26 * size),
      fill: (x, y) => if y == 0 { none } else if columns.at(x) == y + 1 and y + 1 in opponents {
        faint
      } else if calc.even(y) { tint },
      stroke: (x, y) => (
        bottom: if y == 0 { 1.2pt + blue },
        ..if columns.at(x) in opponents and y > 0 { (left: 0.5pt + faint, right: 0.5pt + faint) },
      ),
      table.header(..columns.map(at => title-of(at, size))),
      ..data.rows.zip(names).map(((row, name)) => columns.map(at => table.cell(
        breakable: false,
        if at == 1 { name } else { figure-of(keys.at(at), row.at(at)) },
      ))).flatten(),
    )
  })
  (sheets: made, is-roomy: room >= calc.min(0.8 * longest, 13 * size))
}

#context {
  let (width, height) = (page.width - 22mm, page.height - 23mm)
  let fits(made) = measure(head + made.sheets.first() + foot, width: width).height <= height
  let least = tables(sizes.last(), width)
  let chosen = least
  if fits(least) {
    for size in sizes.slice(0, -1) {
      let made = tables(size, width)
      if made.sheets.len() == least.sheets.len() and made.is-roomy and fits(made) {
        chosen = made
        break
      }
    }
  }
  chosen.sheets.map(sheet => head + sheet + foot).join(pagebreak())
}
