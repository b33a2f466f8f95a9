"""Language tags, such as `fr` or `zh-Hant`, and what Unicode's data says of each language."""

import re
from functools import cache
from typing import Literal, NamedTuple

# Their tables take time to load, and English needs none of them.
lazy from babel import Locale
lazy from babel.core import get_global
lazy from fontTools.unicodedata import script_horizontal_direction

from rules_core import RulesError

ENGLISH = "en"
EUROPEAN_SCRIPTS = ("Latn", "Grek", "Cyrl")

# The shape of a tag in BCP 47. The rest holds variants and extensions, as in `de-1996`.
_TAG = re.compile(
    r"(?P<code>[a-z]{2,3})(?:-(?P<script>[a-z]{4}))?(?:-(?P<region>[a-z]{2}|[0-9]{3}))?"
    r"(?P<rest>(?:-[a-z0-9]{5,8}|-[0-9][a-z0-9]{3})*(?:-[a-z0-9](?:-[a-z0-9]{2,8})+)*)"
)


class Language(NamedTuple):
    """A language, with what its tag leaves unsaid filled in."""

    # As HTML and JavaScript's Intl take it.
    tag: str
    # The usual code of the language alone, which is `he` for both `he-IL` and the older `iw`.
    code: str
    # A code of ISO 15924, such as `Latn`, `Hant` or `Jpan`.
    script: str
    # Only if the tag gives one.
    region: str | None
    direction: Literal["ltr", "rtl"]

    @property
    def is_european(self) -> bool:
        """Other scripts have no italics, may join or stack their letters, and need taller lines."""
        return self.script in EUROPEAN_SCRIPTS


def language_tag(typed: str) -> str:
    """A tag in its standard spelling: `pt-BR` for `pt_br`. Raises RulesError if it is no tag."""
    return language_of(typed).tag


@cache
def language_of(typed: str) -> Language:
    """The language that a tag names, in any spelling. Raises RulesError if it is no tag."""
    if typed == ENGLISH:
        return Language(ENGLISH, ENGLISH, "Latn", None, "ltr")
    parts = _TAG.fullmatch(typed.strip().lower().replace("_", "-"))
    # Codes of three letters are too many for Unicode's data, and some are for invented languages.
    if parts is None or (len(parts["code"]) == 2 and not _is_known(parts["code"])):
        raise RulesError(f"'{typed}' is no language's code. {_advice(typed)}")
    script = parts["script"] and parts["script"].title()
    region = parts["region"] and parts["region"].upper()
    tag = "-".join(filter(None, [parts["code"], script, region])) + parts["rest"]
    # An old code can stand for a script too, as `sh` does for `sr_Latn`.
    code, *implied = get_global("language_aliases").get(parts["code"], parts["code"]).split("_")
    script = script or next((each for each in implied if len(each) == 4), None)
    script = script or _likeliest(f"{code}_{region}", code)[1]
    is_reversed = script_horizontal_direction(script, "LTR") == "RTL"
    return Language(tag, code, script, region, "rtl" if is_reversed else "ltr")


def usual_region(language: Language) -> str:
    """Where a language is most written in its script, such as `TW` for `zh-Hant`."""
    return _likeliest(f"{language.code}_{language.script}", language.code)[2]


def _likeliest(*names: str) -> list[str]:
    """The language, script and region of the first of `names` that Unicode's data has."""
    likely = get_global("likely_subtags")
    full: str = next(likely[name] for name in (*names, "und") if name in likely)
    return full.split("_")


def _is_known(code: str) -> bool:
    return code in get_global("likely_subtags") or code in get_global("language_aliases")


def _advice(typed: str) -> str:
    """An author may have typed the language's name, or its country's code."""
    names: dict[str, str] = {str(code): name for code, name in Locale(ENGLISH).languages.items()}
    code = next((each for each in names if names[each].lower() == typed.strip().lower()), None)
    code = code or get_global("likely_subtags").get(f"und_{typed.upper()}", "").partition("_")[0]
    if code in names:
        return f"For {names[code]}, write `{code.replace('_', '-')}`."
    return "Write one such as `fr`, `pt-BR` or `zh-Hans`."
