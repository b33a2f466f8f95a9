"""What is written for Obsidian reaches the book, without its marks."""

PAGE = """\
> [!tip]- folded0x
> body0x ==marked0x== `dice: 2d6*10`

- [x] task0x

![[Source#^one]]

```statblock
name: name0x
hp: 731
actions: [{name: bite0x, desc: text0x, traits: [{name: inner0x, desc: deep0x}]}]
```
"""
SOURCE = "copied0x[^1] ^one\n\n[^1]: note0x"


def test_a_vault_s_page_is_printed_whole(press):
    run = press(files={"A.md": PAGE, "Source.md": SOURCE})
    book = run["g.pdf"]
    words = ["folded", "body", "marked", "task", "name", "bite", "text", "inner", "deep"]
    assert book.lacks([*(f"{word}0x" for word in words), "2d6*10", "HP 731", "Actions"]) == []
    marks = ["[!", "==", "dice:", "[x]", "[[", "^one", "desc"]
    assert (book.lacks(marks), run.problems) == (marks, [])
    whole = "".join(book.squeezed)
    assert (whole.count("copied0x"), whole.count("note0x")) == (2, 2)


def test_a_link_can_lead_to_a_table_that_runs_over_pages(press):
    rows = "".join(f"| row{number}x | b |\n" for number in range(150))
    table = f'| <a id="head"></a>A | B |\n|-|-|\n{rows}^long'
    run = press(files={"A.md": "[[B#^long|Table]] and [[B#head|head]]", "B.md": table})
    book = run["g.pdf"]
    [page] = book.pages_with("row0x")
    assert (book.lacks([f"Table (p. {page})", f"head (p. {page})"]), run.problems) == ([], [])
