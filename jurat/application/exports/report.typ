// Lays out the outline that pdf.py gives. Its strings are shown, and never evaluated.
#let report = json(bytes(sys.inputs.report))
#let theme = json(bytes(sys.inputs.theme))
#let ink = theme.ink.pairs().map(((tone, hex)) => (tone, rgb(hex))).to-dict()
#let accent = rgb(theme.accent)
#let rule = rgb(theme.rule)
#let latin = "Libertinus Serif"
// Without the script, a comma that follows a Latin word would take the font's Hong Kong form.
#let chinese = (font: ((name: latin, covers: "latin-in-cjk"), theme.cjk), lang: "zh", region: "cn", script: "hani")

#let words(it) = {
  let joined = it.pieces.map(piece => [#piece]).join(box())
  if it.cjk { text(..chinese, joined) } else { joined }
}

#set document(title: report.name)
#set text(font: (latin, theme.cjk), size: 10.5pt, fill: ink.plain, ligatures: false)
#set text(..chinese, size: 10pt) if report.language == "zh"
#set par(leading: if report.language == "zh" { 0.8em } else { 0.6em })
#set page(
  paper: "a4",
  margin: (x: 20mm, top: 25mm, bottom: 22mm),
  header: text(size: 8.5pt)[
    #text(fill: ink.muted, words(report.running))
    #h(1fr)
    #text(fill: ink.at(report.tone), weight: "bold", report.status)
  ],
  footer: context align(center, text(size: 8.5pt, fill: ink.muted, counter(page).display("1"))),
  foreground: if report.watermark != none {
    rotate(-40deg, text(size: 120pt, weight: "bold", fill: rgb(0, 0, 0, 6%), report.watermark))
  },
)
#show heading: set text(fill: accent)
#show heading.where(level: 1): set text(size: 14pt)
#show heading.where(level: 1): set block(above: 22pt, below: 11pt)
#show heading.where(level: 2): set text(size: 11.5pt)
#show heading.where(level: 2): set block(above: 17pt, below: 9pt)

#let paragraph(it, gap: 0.95em, sticky: false) = {
  let is-small = it.style in ("note", "source")
  let body = text(
    size: if is-small { 0.87em } else { 1em },
    weight: if it.style == "strong" { "bold" } else { "regular" },
    fill: ink.at(if is-small and it.tone == "plain" { "muted" } else { it.tone }),
    words(it),
  )
  if it.style == "quote" {
    let bar = (inset: (left: 7pt), outset: (y: 2pt), stroke: (left: 1.2pt + rule))
    block(above: gap + 0.2em, below: gap, sticky: sticky, ..bar, body)
  } else if it.style == "source" {
    block(above: 0.65em, below: gap + 0.2em, inset: (left: 7pt), body)
  } else {
    block(spacing: gap, sticky: sticky, body)
  }
}

#let ruled(it) = block(above: 10pt, below: 12pt, {
  set text(size: 0.88em)
  let header = it.header.map(name => text(weight: "bold", name))
  if header != () { header.last() += h(1fr) + words(it.subject) }
  table(
    columns: it.widths.map(width => width * 1%),
    inset: (x: 5pt, y: if it.header == () { 4.5pt } else { 6pt }),
    stroke: (x: none, y: 0.4pt + rule),
    ..if header != () {
      (table.header(..header.map(name => table.cell(fill: accent, text(fill: white, name)))),)
    },
    ..it
      .rows
      .map(row => row.cells.map(cell => table.cell(
        breakable: not row.short,
        cell.map(paragraph.with(gap: 0.75em)).join(),
      )))
      .flatten(),
  )
})

#block(below: 12pt, text(size: 11pt, fill: ink.muted, report.kind))
#block(below: 18pt, text(size: 22pt, weight: "bold", fill: accent, words(report.title)))

#let first-heading = report.blocks.position(it => it.kind == "heading")
#for (index, it) in report.blocks.enumerate() {
  if index == first-heading {
    // A short report needs no table of contents.
    if report.blocks.map(it => it.at("rows", default: (1,)).len()).sum() > 60 {
      block(above: 20pt, below: 10pt, text(size: 11.5pt, weight: "bold", fill: accent, report.contents))
      outline(title: none, depth: 1)
    }
  }
  if it.kind == "heading" {
    heading(level: it.level, words(it))
  } else if it.kind == "paragraph" {
    let next = report.blocks.at(index + 1, default: (kind: none))
    paragraph(it, sticky: next.kind == "table" or next.at("style", default: none) == "source")
  } else if it.kind == "notice" {
    block(
      width: 100%,
      inset: 10pt,
      fill: rgb(theme.paper.at(it.tone)),
      stroke: (left: 3pt + ink.at(it.tone)),
      it.paragraphs.map(paragraph).join(),
    )
  } else {
    ruled(it)
  }
}
