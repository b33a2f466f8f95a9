"""The letters that languages write for a die, as German writes 2W6 for 2d6.

Wherever a function takes `letters`, dice may be written with any of them or with d, in either case.
They are shown with the first.
"""

# These are the customs of each language's rule books, which no standard records.
_USUAL = {
    **dict.fromkeys(["cs", "hr", "hu", "pl", "sk", "sl"], "k"),
    **dict.fromkeys(["nb", "nn", "no", "sv"], "T"),
    **dict.fromkeys(["be", "ru", "uk"], "кд"),
    "de": "W",
    "he": "ק",
    # These mostly write d, but have a letter of their own too.
    **dict.fromkeys(["bg", "mk"], "dдк"),
    "da": "dt",
    "fi": "dn",
    "sr": "dкk",
}


def usual_letters(language: str) -> str:
    """The letters of a language, given by a tag such as `de-AT`."""
    return _USUAL.get(language.partition("-")[0], "d")
