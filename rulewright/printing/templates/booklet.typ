// The small book's pages two to a side, in the order that reads right once the sheets are folded.
// A grid runs the way that its text does, so a book read from the right is folded on the right.

#import "theme.typ": *

#show: publication
#set page(width: 2 * data.width * 1mm, margin: 0pt)

#let count = int(sys.inputs.pages)
#let padded = calc.ceil(count / 4) * 4

#let leaf(number) = if number <= count {
  let alt = data.game + ", " + data.words.page.join(str(number))
  image("book.pdf", page: number, width: 100%, alt: alt)
}

#for side in range(calc.quo(padded, 2)) {
  let pair = (padded - side, side + 1)
  let pair = if calc.even(side) { pair } else { pair.rev() }
  page(grid(columns: (1fr, 1fr), ..pair.map(leaf)))
}
