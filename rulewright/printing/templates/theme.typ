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

#let text-font = (..data.fonts.text, "Source Sans 3", ..data.fonts.fallback)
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
  tracking: 0.07em,
  upper(body),
)

#let publication(title: data.game + ": " + data.title, size: 9.5pt, body) = {
  // With no date, the same source gives the same bytes.
  set document(title: title, description: data.summary, date: none)
  set page(width: data.width * 1mm, height: data.height * 1mm)
  set text(font: text-font, size: size, fill: ink, lang: data.language, region: data.region)
  set text(dir: if data.direction == "rtl" { rtl } else { ltr })
  set text(hyphenate: true, costs: (hyphenation: 250%))
  set par(leading: 0.62em, spacing: 0.95em)
  set strong(delta: 200)
  set list(marker: text(fill: accent, "•"), body-indent: 0.55em, indent: 0.2em, spacing: 0.7em)
  set enum(body-indent: 0.55em, spacing: 0.7em)
  body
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
