from fractions import Fraction

from rules_core.calculators.run import RollRunner
from rules_core.dice import TableFaces
from rules_core.working import Contribution, Reading, Tally, WorkingLine

GAME = """
    words: {"no": nay}
    quantities:
      aim: aim
      pace: {label: pace, type: multiplier}
    conditions:
      lame: {text: a, effects: [{to: aim, add: -1}, {to: pace, times: 1/2}]}
    calculators:
      shoot:
        inputs: {skill: {default: 2}, conditions: {type: conditions, default: lame}}
        steps:
          die: {roll: d20}
          total:
            sum: [die, {value: skill, label: training}, {effects: aim}]
            say: at least {{ 10 }}
      skirmish:
        inputs: {skill: {default: 2}, conditions: {type: conditions, default: lame}}
        steps:
          shot: {use: shoot, label: Shot}
          slowed: {effects: pace, label: Pace}
          stunned: {value: shot.total > 20, label: Stunned}
          speed: {label: Speed, product: [30, {effects: pace}]}
"""


def test_the_working_is_data_until_it_is_worded(make_game):
    calculator = make_game(GAME).calculator("skirmish")
    runner = RollRunner(calculator, {}, TableFaces([11]))
    answer = runner.answer(calculator.inputs.read({}), sources={"skill": "Ash’s Archery"})
    shot = [
        Contribution(11, "on the die"),
        Contribution(2, "training", source="Ash’s Archery"),
        Contribution(-1, "Lame"),
    ]
    speed = [Contribution(30), Contribution(Fraction(1, 2), "Lame")]
    assert answer.lines == [
        WorkingLine("total", None, Tally("sum", shot, 12), remark="at least 10", heading="Shot"),
        WorkingLine("slowed", "Pace", Reading(Fraction(1, 2), "multiplier")),
        WorkingLine("stunned", "Stunned", Reading(False)),
        WorkingLine("speed", "Speed", Tally("product", speed, 15)),
    ]
    assert answer.working == [
        "Shot: 11 on the die, +2 training (Ash’s Archery), −1 Lame = 12, at least 10",
        "Pace: ×½",
        "Stunned: nay",
        "Speed: 30 × ½ Lame = 15",
    ]
