"""In these cases < and > stand for the invisible marks around what reads from the left."""

import pytest

from rules_core.direction import html_with_figures_in_order, with_figures_in_order
from rules_core.wording import Phrasebook

SEEN = str.maketrans("\u2066\u2068\u2069\u200e", "<[>|")


@pytest.mark.parametrize(
    "expected",
    [
        "נזק <2d6+3> או <−2>, <+1d4>.",
        "<1–4>: <10+>, <50%>, <1/2>, <3 × 1.5>",
        "בריאות <40 → −3>",
        "ב-10 או ל-<1-4>",
        "רק 12 או 2d6 או 1,200.",
        "2ק6+3",
        "נגד DC 10+| או STR+2",
    ],
)
def test_figures_are_kept_in_order(expected):
    typed = expected.translate(dict.fromkeys(map(ord, "<>|")))
    assert with_figures_in_order(typed).translate(SEEN) == expected


def test_only_the_text_of_html_is_changed():
    kept = (
        '<a href="#1-2" title="1&gt;-2">&#8211;</a><script>a = "1-2"</script><code>1-2</code>'
        '<button class="rw-dice" data-is="dice">2d6+3</button><textarea>\n-1</textarea>'
    )
    assert html_with_figures_in_order(kept + "1-2") == kept + "\u20661-2\u2069"


def test_a_sign_stays_with_its_button():
    figure = '−<button data-is="dice">1d4</button> × 10'
    assert html_with_figures_in_order(f"<td>{figure}</td>") == f"<td>\u2066{figure}\u2069</td>"


def test_an_english_phrase_keeps_its_own_direction():
    phrase = Phrasebook({"Pin {what}": "נעץ {what}"}, "rtl")
    said = [phrase("Roll again"), phrase("{name} joins.", name="דן"), phrase("Pin {what}", what=-2)]
    assert [each.translate(SEEN) for each in said] == ["Roll again", "<[דן> joins.>", "נעץ [−2>"]
    assert Phrasebook({}, "ltr")("{name} joins.", name="Dan") == "Dan joins."
