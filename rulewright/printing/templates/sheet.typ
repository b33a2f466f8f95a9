// The character sheet.

#import "nodes.typ": *

#show: publication.with(size: 9pt)
#set page(margin: 12mm)
#set text(hyphenate: false)
#set block(spacing: 2.5mm)

#let pencil = 0.6pt + muted
#let caption(body) = par(leading: 0.35em, capitals(size: 6.5pt, body))
#let tick(name) = box(square(size: 3mm, stroke: pencil), baseline: 0.5mm) + h(0.5em) + name
#let blank(height, body) = block(
  width: 100%,
  height: height,
  stroke: pencil,
  radius: 1.5mm,
  inset: 1.8mm,
  body,
)
#let rows-of(most, cells) = {
  let rows = calc.ceil(cells.len() / most)
  grid(columns: (1fr,) * calc.max(calc.ceil(cells.len() / rows), 2), gutter: 2.5mm, ..cells)
}

#let gauge(field) = blank(21mm, {
  display(12pt, field.label)
  place(bottom, grid(
    columns: (3fr, 2fr),
    rows: 12mm,
    align: bottom,
    inset: (x, _) => at-start(x * 1.8mm),
    caption(data.words.now), grid.vline(stroke: hairline), caption(data.words.maximum),
  ))
})

#let ledger(field) = table(
  columns: field.columns.map(column => if column.wide { 3fr } else { 1fr }),
  rows: (auto, 6.5mm),
  inset: 1.5mm,
  stroke: hairline,
  table.header(..field
    .columns
    .enumerate()
    .map(((i, column)) => {
      let is-named = i == 0 and field.columns.len() > 1
      table.cell(fill: panel, caption(if is-named { field.label + ": " } + column.label))
    })),
  ..([],) * field.columns.len() * field.rows,
)

#let run(fields) = {
  let style = fields.first().style
  if style == "gauge" {
    rows-of(4, fields.map(gauge))
  } else if style == "box" {
    rows-of(8, fields.map(field => blank(16mm, caption(field.label))))
  } else if style == "line" {
    rows-of(2, fields.map(field => blank(12mm, caption(field.label))))
  } else if style == "tick" {
    block(fields.map(field => box(tick(field.label))).join(h(2em)))
  } else if style == "ledger" {
    grid(columns: (1fr,) * calc.min(fields.len(), 2), gutter: 2.5mm, ..fields.map(ledger))
  } else if style == "ticks" {
    for field in fields {
      block((capitals(field.label), ..field.options.map(name => box(tick(name)))).join(h(1.5em)))
    }
  } else {
    // A checklist. The line after each item is for a note, such as how long a condition lasts.
    let slot(name) = tick(name) + h(0.4em) + box(width: 1fr, line(length: 100%, stroke: hairline))
    for field in fields { rows-of(4, field.options.map(slot)) }
  }
}

#banner

#show heading: it => block(sticky: true, above: 4.5mm, below: 2.2mm, display(12pt, it.body))

#blank(12mm, caption(data.words.name))
#for group in data.groups {
  if group.title != "" { heading(level: 2, group.title) }
  group.runs.map(run).join()
}

// Whatever room is left is for notes.
#block(height: 1fr, width: 100%, above: 4mm, layout(room => if room.height > 12mm {
  blank(room.height, caption(data.words.notes))
}))
#small-print
