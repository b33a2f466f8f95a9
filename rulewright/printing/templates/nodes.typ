// Sets the tree that nodes.py describes.

#import "theme.typ": *

// Read here, as a `context` or `layout` that names `data` hashes the whole book each time.
#let (before, after) = data.at("words", default: (:)).at("page", default: ("", ""))
#let tallest = data.height * 0.62mm

// A bare link would be left out of the first layout, and cost the book a whole pass more.
#let leading-to(target, body) = context if query(target) == () { body } else { link(target, body) }

#let page-reference(target) = context {
  // Until pages are known, two digits keep the room, so that the layout settles sooner.
  let number = query(target).map(found => str(found.location().page())).at(0, default: "00")
  let shown = if "steady" in sys.inputs { box(width: 1.6em, number) } else { number }
  text(size: 0.82em, fill: muted, weight: 400, " (" + before + shown + after + ")")
}

#let badge(kind, body) = {
  let hue = hues.at(kind, default: accent)
  let is-solid = kind == "ruling" and not saving
  box(
    fill: if is-solid { hue },
    stroke: 0.5pt + hue,
    radius: if kind == "example" { 1em } else { 1pt },
    inset: (x: 0.35em),
    outset: (y: 0.22em),
    baseline: -0.06em,
    text(font: text-font, capitals(size: 0.64em, fill: if is-solid { white } else { hue }, body)),
  )
  h(0.2em)
}

#let die(spent, body) = {
  let hue = if spent { muted } else { accent }
  let face = text(weight: 700, fill: hue, if spent { strike(body) } else { body })
  box(stroke: 0.7pt + hue, fill: white, radius: 2.5pt, inset: 0.4em, face)
  h(0.7em)
}

#let picture(node) = {
  let drawn = image(node.file, alt: if node.alt != "" { node.alt })
  // A screen's pixel is 3/4 of a point. No picture outgrows its column, or most of a page.
  box(layout(room => {
    let natural = measure(drawn)
    let wanted = if node.pixels > 0 { node.pixels * 0.75pt } else { natural.width }
    let width = calc.min(wanted, room.width, tallest * (natural.width / natural.height))
    let sized = image(node.file, alt: drawn.alt, width: width)
    if node.alt == "" { pdf.artifact(sized) } else { sized }
  }))
}

#let qr(node, size) = link(node.url, image(bytes(node.svg), width: size, alt: node.alt))

#let padded = (width: 100%, inset: (x: 0.8em, y: 0.8em), above: 1.1em, below: 1.1em)
#let boxes = (
  ruling: padded + (fill: tinted(rgb("#eef2f8")), stroke: at-start(2.2pt + hues.ruling)),
  gap: padded + (stroke: (paint: hues.gap, thickness: 0.7pt, dash: "dashed")),
  example: padded + (fill: panel, stroke: (y: 0.9pt + accent)),
  lookup: padded + (stroke: (top: 1.6pt + accent, rest: hairline)),
  statblock: padded + (fill: panel, stroke: (y: 1.6pt + accent)),
  aside: padded + (stroke: hairline, radius: 4pt),
  quote: padded + (inset: at-start(0.9em) + (y: 0.25em), stroke: at-start(1.2pt + hairline.paint)),
  term: (width: 100%, above: 1.25em, below: 1.25em),
  indented: (width: 100%, inset: at-start(1em), above: 0.6em),
  plain: (width: 100%, above: 1.7em, below: 1em),
)

#let box-title(body) = block(sticky: true, above: 0.9em, below: 0.6em, display(
  1.14em,
  fill: ink,
  body,
))

#let framed(node, body) = block(
  breakable: not node.keep,
  ..boxes.at(node.kind, default: boxes.aside),
  {
    if node.kind in ("plain", "quote", "indented") { body } else {
      set par(justify: false, spacing: 0.8em, linebreaks: "optimized")
      set text(hyphenate: false)
      set text(size: 0.96em) if node.kind != "term"
      show heading: it => box-title(text(
        fill: if node.kind in ("term", "statblock") { accent } else { ink },
        it.body,
      ))
      body
    }
  },
)

#let listed(node, items) = if node.style == "ol" {
  enum(..node.c.zip(items).map(((item, body)) => enum.item(item.number, body)))
} else if node.style == "bare" {
  text(size: 0.92em, list(marker: none, indent: 0pt, body-indent: 0pt, spacing: 0.8em, ..items))
} else if node.style == "effects" {
  block(above: 0.7em, text(weight: 600, hyphenate: false, list(
    marker: text(fill: accent, if is-rtl { "◂" } else { "▸" }),
    spacing: 0.55em,
    ..items,
  )))
} else {
  list(..items)
}

#let tabled(node, render) = {
  let cells(rows, in-head) = rows
    .map(row => row.c.map(cell => table.cell(
      colspan: cell.across,
      rowspan: cell.down,
      breakable: not row.keep,
      align: (left: start, center: center, right: end).at(cell.align)
        + if in-head { bottom } else { top },
      {
        set text(weight: 600, hyphenate: false) if cell.heads or in-head
        set text(fill: accent) if in-head
        // One paragraph needs no tag of its own.
        render(if cell.c.len() == 1 and cell.c.first().t == "p" { cell.c.first().c } else {
          cell.c
        })
      },
    )))
    .flatten()
  let head = node.head.len()
  block(breakable: not node.keep, above: 1.1em, below: 1.1em, {
    set par(justify: false, leading: 0.5em, spacing: 0.7em)
    if node.caption != () {
      block(sticky: true, below: 0.45em, text(weight: 600, render(node.caption)))
    }
    set text(size: 0.92em, hyphenate: true)
    table(
      columns: node.widths.map(width => width * 1fr),
      inset: (x: 0.42em, y: 0.43em),
      stroke: (_, y) => if saving and y > head { (top: 0.2pt + hairline.paint) },
      fill: (_, y) => if y >= head and calc.even(y - head) { panel },
      ..if head > 0 {
        (
          table.header(repeat: node.repeats, ..cells(node.head, true), table.hline(
            stroke: 0.7pt + accent,
          )),
        )
      },
      ..cells(node.c, false),
      table.hline(stroke: hairline),
    )
  })
}

#let styles = (
  span: body => body,
  p: par,
  bold: strong,
  italic: if is-european { emph } else { body => emph(text(weight: 600, body)) },
  struck: strike,
  underlined: underline,
  sub: sub,
  sup: super,
  small: text.with(size: 0.85em),
  mono: text.with(font: ("DejaVu Sans Mono", ..text-font), size: 0.85em, hyphenate: false),
  title: box-title,
  name: body => block(sticky: true, below: 0.6em, display(1.3em, body)),
  label: body => block(
    sticky: true,
    width: 100%,
    above: 1.1em,
    below: 0.6em,
    inset: (bottom: 0.35em),
    stroke: (bottom: 0.5pt + accent),
    capitals(size: 0.8em, fill: accent, body),
  ),
  hint: body => block(above: 0.7em, text(size: 0.86em, fill: muted, par(justify: false, body))),
  throws: body => block(above: 0.9em, below: 0.9em, par(body)),
  lines: par.with(justify: false),
  picture: body => block(width: 100%, align(center, body)),
  "break": _ => linebreak(),
  rule: _ => block(width: 100%, align(center, line(length: 30%, stroke: hairline))),
  code: body => block(..padded, fill: panel, stroke: hairline, {
    set text(font: ("DejaVu Sans Mono", ..text-font), size: 0.8em, hyphenate: false)
    par(justify: false, body)
  }),
)

#let render(nodes) = {
  []
  for node in nodes {
    if type(node) == str {
      node
      continue
    }
    let kind = node.t
    if kind in styles {
      styles.at(kind)(render(node.c))
    } else if kind == "ref" {
      let target = label(node.to)
      let linked = leading-to(target, text(fill: accent, render(node.c)))
      if "mention" in node [#linked#label(node.mention)] else { linked }
      if node.page { page-reference(target) }
    } else if kind == "anchor" {
      [#metadata(none)#label(node.label)]
    } else if kind == "h" {
      // The plain title is for the contents and the running heads, which must not repeat anchors.
      let made = heading(
        level: node.level,
        outlined: node.at("listed", default: false),
        bookmarked: node.level <= 3 or "opens" in node,
        supplement: node.plain,
        render(node.c),
      )
      if "opens" in node [#made<opening>] else { made }
    } else if kind == "box" {
      framed(node, render(node.c))
    } else if kind == "list" {
      listed(node, node.c.map(item => render(item.c)))
    } else if kind == "table" {
      tabled(node, render)
    } else if kind == "wide" and node.floats {
      place(auto, float: true, scope: "parent", block(width: 100%, render(node.c)))
    } else if kind == "wide" {
      page(columns: 1, render(node.c))
    } else if kind == "masthead" {
      let codes = node.c.filter(each => each.t == "qr").map(each => qr(each, 12mm))
      let words = render(node.c.filter(each => each.t != "qr"))
      block(sticky: true, below: 0.8em, grid(
        columns: (1fr, auto),
        column-gutter: 1em,
        align: horizon,
        words, ..codes,
      ))
    } else if kind == "link" {
      link(node.url, text(fill: accent, render(node.c)))
    } else if kind == "badge" {
      badge(node.kind, render(node.c))
    } else if kind == "die" {
      die(node.spent, render(node.c))
    } else if kind == "image" {
      picture(node)
    } else if kind == "footnote" and "again" in node {
      footnote(label(node.again))
    } else if kind == "footnote" {
      // The first paragraph runs on from the note's number.
      let blocks = node
        .c
        .enumerate()
        .map(((i, each)) => if i == 0 and each.t == "p" { each.c } else { each })
      [#footnote(numbering: _ => node.number, render(blocks.flatten()))#label(node.label)]
    } else {
      panic("no way to set a node of kind " + kind)
    }
  }
}

#let small-print = if data.credits != () {
  block(width: 100%, stroke: (top: hairline), inset: (top: 5pt), above: 1.2em, {
    set text(size: 6.5pt, fill: muted, hyphenate: false)
    set par(leading: 0.45em, spacing: 0.5em)
    render(data.credits)
  })
}
