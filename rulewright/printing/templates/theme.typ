// The colours, fonts and settings that every PDF shares.

#let data = json("data.json")
#let saving = data.ink-saving

#let coloured(colour) = if saving { black } else { rgb(colour) }
#let tinted(colour) = if saving { none } else { colour }

#let ink = coloured("#241e1a")
#let muted = coloured("#655a50")
#let accent = coloured(data.accent)
#let hairline = 0.4pt + if saving { luma(40%) } else { rgb("#cdbfa9") }
#let cream = rgb("#faf5ea")
#let panel = tinted(rgb("#f5eee0"))
#let hues = (ruling: coloured("#2c5291"), gap: coloured("#7a5200"), example: accent)

#let is-rtl = data.direction == "rtl"
// Typst can align to the start of a line, but an inset or a stroke needs the name of a side.
#let at-start(value) = if is-rtl { (right: value) } else { (left: value) }
// Keeps two Latin texts on one line from being read as one, from the left.
#let apart = if is-rtl { "\u{200f}" }
#let is-european = data.is-european

// An installed font first sets the letters that it was chosen for, whatever others it has.
#let installed = (
  data.installed-fonts.map(font => (name: font.name, covers: regex(font.covers)))
    + data.installed-fonts.map(font => font.name)
)
#let text-font = (..data.fonts.text, "Source Sans 3", ..data.fonts.fallback, ..installed)
#let heading-font = (..data.fonts.headings, "Alegreya", ..text-font)

#let display(size, fill: accent, weight: 700, body) = {
  set par(justify: false, leading: 0.4em)
  set text(font: heading-font, size: size, fill: fill, weight: weight)
  set text(hyphenate: false, number-type: "lining")
  body
}

#let capitals(body, size: 7pt, fill: muted) = text(
  size: size,
  fill: fill,
  weight: 600,
  tracking: if is-european { 0.07em } else { 0em },
  upper(body),
)

#let publication(title: data.game + ": " + data.title, size: 9.5pt, body) = {
  // With no date, the same source gives the same bytes.
  set document(title: title, description: data.summary, date: none)
  set page(width: data.width * 1mm, height: data.height * 1mm)
  set text(font: text-font, size: size, fill: ink, lang: data.language, region: data.region)
  set text(dir: if is-rtl { rtl } else { ltr })
  set text(top-edge: 0.78em, bottom-edge: -0.1em) if not is-european
  set text(hyphenate: true, costs: (hyphenation: 250%))
  set par(leading: 0.62em, spacing: 0.95em)
  set strong(delta: 200)
  set list(marker: text(fill: accent, "•"), body-indent: 0.55em, indent: 0.2em, spacing: 0.7em)
  set enum(body-indent: 0.55em, spacing: 0.7em)
  if is-rtl {
    // A style of its own keeps a mark of direction out of the text that is copied for its neighbour.
    show regex("[\u{200e}\u{200f}\u{2066}-\u{2069}]+"): set text(overhang: false)
    body
  } else { body }
}

// The head of a loose sheet.
#let banner = block(width: 100%, stroke: (bottom: 1.2pt + accent), inset: (bottom: 6pt), {
  show heading: it => it.body
  grid(
    columns: (1fr, auto),
    align: bottom,
    column-gutter: 1em,
    heading(display(22pt, data.game)), capitals(size: 9pt, data.title),
  )
})
