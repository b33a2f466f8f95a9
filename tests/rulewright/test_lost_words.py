import pytest

from rulewright.lost_words import lost_words, quoted


@pytest.mark.parametrize(
    ("written", "shown", "lost"),
    [
        ("Gain 2 HP.", "HP: gain 2, and more", {}),
        ("**B**old and it's ½", "Bold and it’s 1/2", {}),
        ("毒を**受ける**とき", "毒を受けるとき", {}),
        ("Gain <half> HP", "Gain HP", {"half": 1}),
        ("one two one one", "one two", {"one": 2}),
        ("3d6*10", "3d610", {"6": 1, "10": 1}),
        ("1,200 gp", "1 gp", {"200": 1}),
        ("19.5", "19 1/2", {"5": 1}),
    ],
)
def test_lost_words(written, shown, lost):
    assert lost_words(written, shown) == lost


def test_a_message_names_only_the_first_few():
    assert quoted("ab") == "'a', 'b'"
    assert quoted("abcdefgh") == "'a', 'b', 'c', 'd', 'e', 'f' and 2 more"
