"""What a preview adds to a site: a script on each page, and a page that reports mistakes."""

from rules_core.html import Html, tag

_STYLE = Html(
    ":root { color-scheme: light dark; font: 1.05rem/1.5 system-ui, sans-serif }"
    "body { max-width: 44rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }"
    "li { margin: 0.8rem 0 }"
)
_META = Html('<meta charset="utf-8"><meta name="viewport" content="width=device-width">')


def with_script(page: bytes, script: Html) -> bytes:
    """`page` with `script` in its head. Our scripts save nothing offline if it has data-preview."""
    head, end_of_head, rest = page.partition(b"</head>")
    return head + script.encode() + end_of_head + rest


def report_page(message: str) -> bytes:
    """A page that lists each line of `message`."""
    title = "There is something to fix"
    head = tag("head", _META, tag("title", title), tag("style", _STYLE))
    body = tag(
        "body",
        tag("h1", title),
        tag("ul", (tag("li", line) for line in message.split("\n"))),
        tag("p", "This page reloads when you save."),
    )
    return f"<!doctype html>{tag('html', head, body, lang='en')}".encode()
