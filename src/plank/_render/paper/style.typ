// What the templates share. Strings in `data` are only ever shown, never evaluated.
#let data = json(bytes(sys.inputs.data))

#let serif = "Libertinus Serif"
#let mono = "DejaVu Sans Mono"
#let ink = rgb("#1c1917")
#let grey = rgb("#57534e")
#let faint = rgb("#a8a29e")
#let tint = rgb("#f5f1e8")
#let blue = rgb("#1d4596")
#let red = rgb("#e5533f")

// A drawing, with each of its units as long as `unit`.
#let drawing(figure, unit) = image(
  bytes(figure.svg),
  format: "svg",
  width: figure.width * unit,
  height: figure.height * unit,
  alt: if figure.alt != "" { figure.alt },
)

// The same, made smaller if it would not fit in `room`.
#let fitted(figure, unit, room) = drawing(
  figure,
  calc.min(unit, room.width / figure.width, room.height / figure.height),
)

#let notation(body, ..style) = text(font: mono, size: 0.82em, hyphenate: false, ..style, body)

// A label, and a line to write on.
#let blank(label) = grid(
  columns: (auto, 1fr),
  column-gutter: 1.5mm,
  align: bottom,
  label, line(length: 100%, stroke: 0.5pt + grey),
)

// A little plate.
#let emblem(side) = box(stack(
  dir: ltr,
  ..(red, white, blue).map(fill => square(size: side, fill: fill, stroke: 0.6pt + ink)),
))

#let masthead(title, aside: none) = block(below: 5mm, sticky: true, grid(
  columns: (auto, auto, 1fr),
  column-gutter: (3mm, 8mm),
  align: bottom,
  emblem(4.4mm), heading(level: 1, title), aside,
))

#let document-style(body, margin: (x: 15mm, top: 15mm, bottom: 18mm)) = {
  // With no date, the same input gives the same bytes.
  set document(title: data.title, date: none)
  set page(
    paper: if data.paper == "letter" { "us-letter" } else { "a4" },
    margin: margin,
    footer: context align(center, text(9pt, grey, counter(page).display("1 / 1", both: true))),
  )
  set text(font: serif, size: 11pt, fill: ink, lang: data.language, ligatures: false)
  set par(leading: 0.55em, spacing: 0.9em)
  show heading.where(level: 1): set text(20pt)
  show heading.where(level: 2): set text(13pt, blue)
  show heading.where(level: 2): set block(above: 1.15em, below: 0.6em)
  body
}
