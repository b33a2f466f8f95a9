import pytest

GAME = """
numbers: {price: 19.99, fee: 2.00, share: 2/3, three: price * 3}
terms: {toll: "It costs {{ fee }}."}
conditions:
  slow: {text: Slow., effects: [{to: speed, times: 0.75}]}
quantities:
  speed: {type: multiplier, label: speed}
tables:
  rates: {title: Rates, columns: [Size, Rate], rows: [[1, 1.50], [2, 0.125]]}
calculators:
  bill:
    inputs:
      conditions: {type: conditions}
      size: {default: 1}
      tip: {type: fraction, default: 0.10}
    steps:
      rate: {table: rates, at: size}
      due: rate * 3 + tip
      pace: {effects: speed}
    results: [rate, due, pace]
"""


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("price", "19.99"),
        ("fee", "2.00"),
        ("three", "59.97"),
        ("share", "⅔"),
        ("price / 2", "9.995"),
        ("price | signed", "+19.99"),
        ("1.2345", "1.2345"),
        ("0.0004", "0.0004"),
        ("-1.50", "−1.50"),
        ("0.1 + 0.2", "0.3"),
        ("1e-5", "0.00001"),
        ("'1.2345' | float * 2", "2.4690"),
        ("2 / 3", "⅔"),
        ("1 / 1024", "1/1024"),
        ("(2 / 3) | round(2)", "0.67"),
        ("[0.50, 1.25]", "0.50, 1.25"),
        ("result('bill', 'rate')", "1.50"),
        ("result('bill', 'due')", "4.60"),
    ],
)
def test_a_page_prints_a_number_as_it_was_typed(publish_game, typed, shown):
    site = publish_game({"p.md": f"Rule 1.5: {{{{ {typed} }}}} each"}, GAME)
    assert (site.html(), site.problems) == (f"<p>Rule 1.5: {shown} each</p>", [])


def test_the_glossary_prints_decimals_as_typed(publish_game):
    text = publish_game({}, GAME).pages["g/glossary/"].body.text_content()
    assert ("It costs 2.00." in text, "×0.75" in text) == (True, True)


def table_of(ranges, roll):
    rows = ", ".join(f"[{cell}, row {cell}]" for cell in ranges.split())
    return f"""
    tables:
      t: {{title: T, columns: [Roll, Find], rows: [{rows}], roll: {roll}}}
    calculators:
      c: {{inputs: {{n: {{default: 1}}}}, steps: {{found: {{table: t, at: n}}}}, results: [found]}}
    """


@pytest.mark.parametrize(
    ("ranges", "roll", "number", "row"),
    [
        ("01-05 06-95 96–00", "d100", 100, "96–00"),
        ("01-05 06-95 96–00", "d100", 5, "01-05"),
        ("01-99 00", "d%", 100, "00"),
        ("01-99 00", "", 100, "00"),
        ("00-04 05-99", "d100", 100, "00-04"),
        ("00-04 05-99", "d100-1", 0, "00-04"),
        ("0 1-9", "d10", 10, "0"),
        ("1-9 0", "", 10, "0"),
        ("1-8 9-0", "d10", 10, "9-0"),
        ("001-999 000", "d1000", 1000, "000"),
        ("001-990 991-000", "d1000", 1000, "991-000"),
    ],
)
def test_zeros_are_the_highest_roll_of_a_die(publish_game, ranges, roll, number, row):
    page = f"{{{{ result('c', 'found', n={number}) }}}}"
    site = publish_game({"p.md": page}, table_of(ranges, roll))
    assert (site.html(), site.problems) == (f"<p>row {row}</p>", [])


def test_a_table_that_counts_from_zero_has_no_row_for_ten(publish_game):
    site = publish_game({"p.md": "{{ result('c', 'found', n=10) }}"}, table_of("0 1-9", ""))
    assert site.problems == ["p.md:1: The table 'T' has no row for 10."]
