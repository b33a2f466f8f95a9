"""Characters that hold a place in a text until it is filled in.

They are among the code points that Unicode keeps for a program's own use, and that no document
holds. The private use area would not do, as authors' dice and icon fonts are there.
"""

# Around the number of a macro's HTML, while the Markdown beside it is converted.
BLOCK_START, BLOCK_END = "\ufdd0", "\ufdd1"
# Around the number of a run of words, in a text's skeleton.
WORDS_START, WORDS_END = "\ufdd2", "\ufdd3"
# Around the number of a line, in a page that is converted to find where a problem is.
LINE_START, LINE_END = "\ufdd4", "\ufdd5"
# Around the name of a piece of the frame, in the theme's outline of a page.
PIECE_START, PIECE_END = "\ufdd6", "\ufdd7"
# The way from a page to the site's root, in the HTML that several pages share.
ROOT = "\ufdd8"
# A heading's words, in the pin that each heading gets a copy of.
HEADING = "\ufdd9"
# A `<` that starts no HTML, while the Markdown around it is converted.
LESS_THAN = "\ufdda"
# Between the bracket and the colon of `[Cost]: 5`, so that it defines no link.
AFTER_LABEL = "\ufddb"
