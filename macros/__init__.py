"""How rules look on a page: the macros that authors call, and their templates.

The HTML is the same for the site and for print. It links by id, as `rule:kind:id`, or from the
game's folder, as `game:path`; the publisher resolves both. What only a screen can use is marked
`data-screen-only`.
"""

# They are lazy, so that reading a game can sort its entries without importing Jinja.
lazy from macros.data_markdown import markdown
lazy from macros.game_macros import MACRO_NAMES, GameMacros
lazy from macros.rendering import render, templates_of

__all__ = ["MACRO_NAMES", "GameMacros", "markdown", "render", "templates_of"]
