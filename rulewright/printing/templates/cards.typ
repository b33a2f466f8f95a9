// Poker-size cards, nine to a sheet. Text that does not fit goes on to another card.

#import "nodes.typ": *

#show: publication.with(size: 8pt)
#set text(hyphenate: false)
#set par(leading: 0.5em, spacing: 0.75em)

#let (width, height) = (63.5mm, 88.9mm)
// The frame stands clear of the cut, so that a slip of the knife does not show.
#let (rim, edge, foot) = (2mm, 4.5mm, 4mm)
#let margin = (x: (data.width * 1mm - 3 * width) / 2, y: (data.height * 1mm - 3 * height) / 2)

#let crop-marks = for n in range(4) {
  let mark(x, y, angle) = place(top + left, dx: x, dy: y, line(
    length: 4mm,
    angle: angle,
    stroke: 0.3pt,
  ))
  let (x, y) = (margin.x + n * width, margin.y + n * height)
  mark(x, margin.y - 5mm, 90deg)
  mark(x, margin.y + 3 * height + 1mm, 90deg)
  mark(margin.x - 5mm, y, 0deg)
  mark(margin.x + 3 * width + 1mm, y, 0deg)
}
#set page(margin: margin, background: crop-marks)

// Text can be cut between any two of its pieces: sentences, rows of a table, and pictures.
#let is-whole(node) = type(node) == str or node.t in ("row", "masthead", "badge") or node.c == ()
#let pieces(node) = if is-whole(node) { 1 } else { node.c.map(pieces).sum() }
#let has-table(node) = type(node) != str and (node.t == "table" or node.c.any(has-table))
#let is-lead-in(node) = (
  not is-whole(node) and (node.t in ("title", "bold") or is-lead-in(node.c.last()))
)

#let cut(nodes, from, to) = {
  let start = 0
  for node in nodes {
    let count = pieces(node)
    let (first, last) = (calc.max(from - start, 0), calc.min(to - start, count))
    if last - first == count { (node,) } else if first < last {
      (node + (c: cut(node.c, first, last)),)
    }
    start += count
  }
  ()
}

#let head(name, is-first) = block(
  width: 100%,
  fill: tinted(accent),
  stroke: if saving { (bottom: 1pt) },
  outset: (x: edge - rim, top: edge - rim),
  radius: if saving { 0pt } else { (top: 2mm) },
  inset: (top: 0.6mm, bottom: 2.6mm),
  below: 3mm,
  {
    show heading: it => it.body
    let fill = if saving { black } else { cream }
    let size = if name.clusters().len() > 22 { 10.5pt } else { 13.5pt }
    let rest = text(size: 7pt, weight: 400, h(0.7em) + emph(data.words.continued))
    if is-first { heading(display(size, fill: fill, name)) } else {
      display(size, fill: fill, name + rest)
    }
  },
)

// A card's faces. A short text is set larger, and a long one is cut where each card is full.
#let faces(name, blocks) = {
  let room = (width: width - 2 * edge, height: height - 2 * edge - foot)
  let total = blocks.map(pieces).sum(default: 0)
  let face(from, to, size: 7pt) = (
    head(name, from == 0) + text(size: size, render(cut(blocks, from, to)))
  )
  // Measuring is what a large deck's time and memory go on, so each guess builds on the last.
  let fullness(body) = measure(body, width: room.width).height / room.height
  let whole = fullness(face(0, total))
  if whole <= 1 {
    // A table's columns were fitted to the smallest size.
    let larger = if blocks.any(has-table) { () } else { (10.5pt, 9pt, 8pt) }
    let size = larger.find(size => (
      whole * size / 7pt < 1 and fullness(face(0, total, size: size)) <= 1
    ))
    return (face(0, total, size: if size == none { 7pt } else { size }),)
  }
  let from = 0
  while from < total {
    let (fits, too-many) = (from + 1, total + 1)
    let guess = from + total / whole
    while too-many - fits > 1 {
      let to = calc.clamp(int(guess), fits + 1, too-many - 1)
      let full = fullness(face(from, to))
      if full <= 1 { fits = to } else { too-many = to }
      guess = from + (to - from) / full
    }
    if from + 1 < fits and fits < total and is-lead-in(cut(blocks, from, fits).last()) { fits -= 1 }
    let body = face(from, fits)
    // One piece alone can be too tall.
    let full = if fits == from + 1 { fullness(body) } else { 1 }
    (
      if full > 1 { scale(100% / full, reflow: true, block(width: room.width, body)) } else {
        body
      },
    )
    from = fits
  }
}

#let card(body, number, count) = block(width: width, height: height, inset: edge, {
  let frame = rect(
    width: width - 2 * rim,
    height: height - 2 * rim,
    radius: 2mm,
    stroke: 0.5pt + accent,
  )
  place(top + left, dx: rim - edge, dy: rim - edge, frame)
  body
  place(bottom, dy: 0.5mm, capitals(
    size: 5.5pt,
    data.game + apart + h(1fr) + if count > 1 [#number / #count],
  ))
})

#context {
  let cards = for (name, blocks) in data.cards {
    let faces = faces(name, blocks)
    faces.enumerate(start: 1).map(((number, body)) => card(body, number, faces.len()))
  }
  grid(columns: 3, ..cards)
}
