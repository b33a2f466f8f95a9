// The book. A page's number is its place in the file, so a reader's "go to page" agrees with it.

#import "nodes.typ": *
#import "cover.typ": cover

#show: publication.with(title: data.game, size: 9.6pt)

#let side = if data.columns == 2 { 18mm } else { 14mm }
// The back of a leaf, which is on the left unless the book is read from the right.
#let is-verso() = data.mirrored and calc.even(here().page())
#let outer-side() = if is-verso() { start } else { end }

// As in a dictionary: the first title on this page, or else the last before it.
#let current(titles) = {
  let next = query(selector(titles).after(here())).at(0, default: none)
  if next != none and next.location().page() == here().page() { return next }
  query(selector(titles).before(here())).at(-1, default: none)
}

#let running-head = context {
  let chapter = current(heading.where(level: 1))
  if chapter == none { return }
  // A title that spans the page needs no head over it.
  let is-spanning = not data.run-on or not chapter.has("label")
  if is-spanning and chapter.location().page() == here().page() { return }
  let section = if chapter.has("label") { current(<opening>) } else { chapter }
  let within = if section.level == 1 { data.game } else {
    query(heading.where(level: 1).before(section.location())).last().supplement
  }
  let parts = (capitals(within), capitals(fill: accent, section.supplement))
  block(width: 100%, stroke: (bottom: hairline), inset: (bottom: 4pt), {
    (if is-verso() { parts.rev() } else { parts }).join(apart + h(1fr))
  })
}

#set page(
  bleed: data.bleed * 1mm,
  binding: if is-rtl { right } else { left },
  margin: (top: side + 5mm, bottom: side + 3mm)
    + if data.mirrored { (inside: side + 3mm, outside: side - 3mm) } else { (x: side) },
  numbering: "1",
  header: running-head,
  footer: context align(outer-side(), display(10pt, str(here().page()))),
)
#set columns(gutter: 7mm)

#let ranks = ((14.5pt, 1.7em, accent), (12.5pt, 1.5em, ink), (11pt, 1.3em, ink), (10pt, 1.2em, ink))
#show heading: set text(size: 10pt, weight: 400)
#show heading: it => {
  let (size, above, fill) = ranks.at(calc.min(it.level - 2, 3))
  let fill = if it.has("label") { accent } else { fill }
  block(sticky: true, above: above, below: 0.75em, display(size, fill: fill, it.body))
}
#let ruled(size, body) = block(
  width: 100%,
  stroke: (bottom: 1.2pt + accent),
  inset: (bottom: 0.33 * size),
  {
    display(size, body)
  },
)
#show heading.where(level: 1): it => if data.run-on and it.has("label") {
  block(sticky: true, breakable: false, above: 3.4em, below: 1.1em, ruled(23pt, it.body))
} else {
  place(top, float: true, scope: "parent", clearance: 6mm, ruled(
    data.columns * 6pt + 18pt,
    it.body,
  ))
}
#show footnote.entry: set par(justify: false)
#set footnote.entry(separator: line(length: 30%, stroke: hairline), indent: 0pt)

#let part(name, outlined: true) = heading(
  outlined: outlined,
  bookmarked: true,
  supplement: name,
  name,
)

#cover

#page(header: none, footer: none, {
  show heading: it => block(below: 1em, capitals(size: 8pt, fill: accent, it.body))
  v(1fr)
  block(
    width: if data.columns == 2 { 65% } else { 100% },
    {
      block(below: 2em, display(20pt, data.game))
      set text(size: 9pt, hyphenate: false)
      if data.credits != () {
        part(data.words.credits, outlined: false)
        render(data.credits)
      }
      if data.online != none {
        let address = link(data.online.url, text(fill: accent, data.online.url))
        block(above: 2em, grid(
          columns: 2,
          column-gutter: 1em,
          align: horizon,
          qr(data.online, 18mm), [#strong(data.online.alt) \ #address],
        ))
      }
    },
  )
})

#{
  show outline.entry: it => {
    let is-chapter = it.level == 1
    let name = it.element.supplement
    let leader = box(width: 1fr, inset: (x: 0.4em), if not is-chapter {
      repeat(text(fill: muted, "."), gap: 0.25em)
    })
    let entry = link(it.element.location(), name + apart + leader + it.page())
    if is-chapter { block(above: 1.2em, below: 0.65em, display(12pt, entry)) } else {
      block(spacing: 0.65em, inset: at-start((it.level - 2) * 1em), entry)
    }
  }
  page(
    columns: if data.contents-lines > 42 { data.columns } else { 1 },
    {
      part(data.words.contents, outlined: false)
      outline(title: none)
    },
  )
}

#{
  // These scripts have a space only between clauses, so justifying them would leave wide holes.
  set par(justify: data.script not in ("Thai", "Laoo", "Khmr", "Mymr"))
  set page(columns: data.columns)
  data.chapters.map(render).join(if not data.run-on { pagebreak(weak: true) })
}

#let index-entry(entry) = context {
  let defined = query(label(entry.defined)).map(it => it.location())
  let places = defined + query(label(entry.mention)).map(it => it.location())
  let pages = places
    .dedup(key: it => it.page())
    .sorted(key: it => it.page())
    .map(it => {
      link(it, text(weight: if it in defined { 700 } else { 400 }, str(it.page())))
    })
  par(hanging-indent: 1em, entry.name + apart + "\u{2002}" + pages.join(", "))
}

#if data.index != () {
  set page(columns: data.columns + 1)
  set text(size: 8.8pt)
  set par(spacing: 0.55em, leading: 0.45em)
  part(data.words.index)
  text(fill: muted, hyphenate: false, par(emph(data.words.bold)))
  for group in data.index {
    block(sticky: true, above: 1.3em, below: 0.6em, display(13pt, group.letter))
    group.entries.map(index-entry).join()
  }
}
