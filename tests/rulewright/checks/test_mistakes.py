"""Each mistake is made in a sound game, and must be reported once, on its own line."""

import pytest

SOUND = """\
title: Test
numbers:
  penalty: -4
quantities:
  attack: attack rolls
  speed: {label: speed, type: multiplier}
conditions:
  blind:
    text: Sightless.
    notes: dark
    effects:
      - {to: attack, add: penalty}
terms:
  turn: Ten seconds.
rulings:
  dark: {title: Dark, text: It counts., switch: {id: lenient, label: Lenient}}
tables:
  wound:
    title: Wounds
    roll: d6
    columns: [Roll, Wound]
    rows:
      - [1-4, Scratch]
      - [5-6, Gash]
calculators:
  hit:
    inputs:
      bonus: {default: 2, min: 0, max: 9}
      conditions: {type: conditions, sheet: conditions}
    steps:
      natural: {roll: d20}
      total:
        sum:
          - natural
          - bonus
          - effects: attack
      success: total >= 10
    results: [total, success]
  heal:
    inputs:
      amount: {like: hit.bonus}
    steps:
      healed: amount * 2
    results: [healed]
examples:
  swing:
    calculator: hit
    dice: [11]
    expect: {total: 13}
sheet:
  fields:
    health: {default: 5}
    conditions: {type: conditions}
actions:
  mend:
    use: heal
    changes:
      - set: health
        to: health + healed
"""

MISTAKES = [
    # Shape
    ("notes: dark", "ntoes: dark", "There is no key here called 'ntoes'. Did you mean 'notes'?"),
    ("  fields:", "  pols: {a: b}\n  fields:", "no key here called 'pols'. Did you mean 'pools'?"),
    ("title: Wounds", "title: [Wounds]", "`title` must be text."),
    ("type: multiplier", "type: times", "`type` can't be 'times'."),
    ("turn: Ten seconds.", "a turn: Ten seconds.", "'a turn' goes into links"),
    ("turn: Ten seconds.", "turn: {name: Turn}", "`text` is missing here."),
    ("healed: amount * 2", "healed: {value: amount * 2, label}", "'label' has no value"),
    ("add: penalty}", "add: penalty, times: 2}", "`times` does not go with `add`."),
    ("title: Test", 'title: ""', "`title` is empty."),
    ("title: Test", 'title: " "', "`title` is empty."),
    ("penalty: -4", "penalty: yes > 1", "'yes'"),
    # Ids
    ("notes: dark", "notes: drak", "There is no ruling or gap called 'drak'. Did you mean 'dark'?"),
    ("notes: dark", "replaces: blnd", "There is no condition called 'blnd'."),
    ("{to: attack", "{to: atack", "There is no quantity called 'atack'. Did you mean 'attack'?"),
    ("turn: Ten", "blind: Ten", "'blind' is also among the conditions."),
    ("id: lenient", "id: penalty", "'penalty' is already a number or a switch."),
    ("like: hit.bonus", "like: hit.bonsu", "There is no input of hit called 'bonsu'."),
    ("[total, success]", "[total, sucess]", "There is no step called 'sucess'."),
    ("calculator: hit", "calculator: hti", "There is no calculator called 'hti'."),
    # Formulas
    ("total >= 10", "totl >= 10", "There is no name called 'totl'. Did you mean 'total'?"),
    ("total >= 10", "total >= (10", "("),
    ("total >= 10", "total.high", "'total' has no parts"),
    ("total >= 10", "blind", "To test for a condition, write 'blind' in conditions."),
    ("total >= 10", "('blnd' in conditions)", "There is no condition called 'blnd'."),
    ("- bonus\n", "- success\n", "'success' is not worked out yet."),
    ("amount * 2", "10 // amount", "With amount = 0, 'heal' fails."),
    ("total >= 10", "1 // (natural - 7)", "It divides by zero."),
    ("{roll: d20}", "{roll: 2d}", "sides"),
    (
        "healed: amount * 2",
        "amount: 1\n      healed: 2",
        "'amount' is already the name of an input",
    ),
    ("health: {default: 5}", "health: {default: 5, max: 4}", "The default can't be used."),
    # Effects
    ("{to: attack, add: penalty}", "{to: speed, times: 2}", "Nothing reads this effect."),
    ("add: penalty}", "times: 2}", "'attack' is a bonus, so an effect on it uses `add`."),
    ("- bonus\n", "- effects: speed\n", "A sum needs a bonus, which 'speed' is not."),
    # Tables
    ("[5-6, Gash]", "[4-6, Gash]", "This row overlaps the row for 1-4."),
    ("[5-6, Gash]", "[5-6, Gash, deep]", "This row needs 2 cells."),
    ("- [1-4", "- [9, None]\n      - [1-4", "d6 never rolls this row."),
    # Examples
    ("{total: 13}", "{total: 14}", "The example expects total to be 14, but the rules give 13"),
    ("{total: 13}", "{totl: 13}", "There is no result called 'totl'."),
    # Characters
    ("sheet: conditions", "sheet: states", "There is no name called 'states'."),
    ("use: heal", "use: hael", "There is no calculator called 'hael'."),
    ("set: health", "set: helth", "There is no field called 'helth'."),
]

# These concern a whole entry, so they are reported where it starts.
MISTAKES_OF_ENTRIES = [
    ("[5-6, Gash]", "[5, Gash]", "wound:", "No row covers 6, which d6 can roll."),
    (
        "amount * 2",
        "2\n      again: {use: heal}",
        "heal:",
        "Calculators use each other in a circle: heal → heal.",
    ),
    ("dice: [11]", "dice: [21]", "swing:", "21"),
    ("add: penalty}", "add: penalty, if: dark}", "- effects", "depends on 'dark'"),
]


def line_of(snippet):
    return SOUND.count("\n", 0, SOUND.index(snippet)) + 1


def test_the_game_is_sound(publish_game):
    assert publish_game({"game.yml": SOUND}).problems == []


@pytest.mark.parametrize(
    ("right", "wrong", "where", "message"),
    [(right, wrong, right, message) for right, wrong, message in MISTAKES] + MISTAKES_OF_ENTRIES,
)
def test_a_mistake(publish_game, right, wrong, where, message):
    problems = publish_game({"game.yml": SOUND.replace(right, wrong, 1)}).problems
    assert {problem.split(": ")[0] for problem in problems} == {f"game.yml:{line_of(where)}"}
    assert message in "\n".join(problems)


def test_one_run_reports_mistakes_of_every_kind(publish_game):
    game = SOUND.replace("title: Wounds", "titel: Wounds").replace("total: 13", "total: 14")
    game = game.replace("amount * 2", "amuont * 2")
    problems = publish_game({"game.yml": game, "p.md": "{{ tabel() }}\n[a](gone.md)"}).problems
    lines = [f"game.yml:{line_of(each)}" for each in ("title: W", "amount * 2", "total: 13")]
    assert [problem.split(": ")[0] for problem in problems] == [*lines, "p.md:1", "p.md:2"]


@pytest.mark.parametrize(
    "wrong",
    ["{default: 5, min: low}", "{defualt: 5}", "{type: numbr}", "{options: 3}", "[5]"],
)
def test_one_mistake_in_a_sheets_field_is_one_error(publish_game, wrong):
    [problem] = publish_game({"game.yml": SOUND.replace("{default: 5}", wrong)}).problems
    assert problem.startswith(f"game.yml:{line_of('health: {')}: ")


def test_a_faulty_entry_hides_only_the_mentions_of_itself(publish_game):
    game = """
        tables:
          fire: {title: Fire, columns: [a], rows: [[1, 2]]}
        calculators:
          burn: {steps: {row: {table: fire, at: 1}}}
          glow: {steps: {heat: fire + 1}}
    """
    table, name = publish_game({"p.md": "{{ table('fire') }}"}, game).problems
    assert table.startswith("game.yml:3: `columns`")
    assert name.startswith("game.yml:6: There is no name called 'fire'.")


def test_a_game_may_have_more_conditions_than_a_list_has_rows(publish_game):
    conditions = ", ".join(f"c{number}: Ill." for number in range(201))
    game = f"""
        conditions: {{{conditions}}}
        calculators:
          count: {{inputs: {{conditions: {{type: conditions}}}}, steps: {{n: len(conditions)}}}}
    """
    assert publish_game(game=game).problems == []
    [problem] = publish_game(
        game=game.replace("n: len", "n: 1 / (201 - len").replace("s)}", "s))}")
    ).problems
    assert "With every condition in conditions, 'count' fails." in problem
    assert len(problem) < 200
