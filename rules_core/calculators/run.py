"""Runs a calculator once, with real or generated dice, and keeps its working."""

from collections.abc import Mapping

from rules_core.calculators.answer import Answer, Throw
from rules_core.calculators.calculator import Calculator
from rules_core.calculators.stack import CallStack
from rules_core.dice import Expression, FaceSource, Question, Roll, roll_from, roll_pool
from rules_core.errors import RulesError
from rules_core.steps.runner import CalculatorCall, Spread
from rules_core.steps.step import Captions, Step
from rules_core.values import Record, Scope, Value
from rules_core.working import WorkingLine


class RollRunner:
    """Runs a calculator's steps with one roll of its dice. Each runner gives one answer."""

    def __init__(self, calculator: Calculator, switches: Mapping[str, object], faces: FaceSource):
        self._calculator = calculator
        self._stack = CallStack(calculator.library, switches)
        self._faces = faces
        self._throws: list[Throw] = []
        self._lines: list[WorkingLine] = []
        # These two belong to the calculator that is running now. A heading of None is for one
        # whose working is left out.
        self._heading: str | None = ""
        self._sources: Mapping[str, str] = {}

    def answer(self, inputs: Record, sources: Mapping[str, str] | None = None) -> Answer:
        """The answer for inputs that have been read.

        `sources` says where inputs came from, such as a character's sheet, for the working.
        Raises RulesError if a step fails, or DiceNeededError if the faces run out.
        """
        calculator, self._sources = self._calculator, sources or {}
        scope = self._run(calculator, inputs)
        text, tone = calculator.outcome(scope) or (None, None)
        results = {name: scope[name] for name in calculator.results}
        return Answer(results, text, tone, self._lines, self._throws, scope, calculator.phrase)

    def roll(self, dice: Expression, label: str | None) -> Value:
        return self._keep(roll_from(dice, self._faces), label).total

    def pool(self, dice: Expression, questions: Mapping[str, Question], label: str | None) -> Value:
        roll, answers = roll_pool(dice, tuple(questions.values()), self._faces)
        self._keep(roll, label)
        return Record(zip(questions, answers, strict=True))

    def use(self, call: CalculatorCall) -> Value:
        calculator, inputs = self._stack.resolve(call)
        heading, sources = self._heading, self._sources
        is_quiet = heading is None or call.heading is None
        self._heading = None if is_quiet else call.heading or heading
        self._sources = {
            name: sources[origin]
            for name, origins in call.origins.items()
            for origin in origins & sources.keys()
        }
        scope = self._run(calculator, inputs)
        self._heading, self._sources = heading, sources
        return Record((name, scope[name]) for name in calculator.results)

    def _keep(self, roll: Roll, label: str | None) -> Roll:
        self._throws.append(Throw(self._heading or label or "", roll))
        return roll

    def _run(self, calculator: Calculator, inputs: Record) -> Scope:
        scope = self._stack.enter(calculator, inputs)
        captions = Captions(dict(calculator.captions), self._sources)
        for name, step in calculator.steps.items():
            try:
                self._take(step, scope, captions, is_result=name in calculator.results)
            except RulesError as error:
                error.step = error.step or (calculator.id, name)
                raise
        self._stack.leave()
        return scope

    def _take(self, step: Step, scope: Scope, captions: Captions, *, is_result: bool) -> None:
        """Put the step's value in `scope`, and its line in the working."""
        reached = step.reached(scope)
        value = step.value(scope, self)
        assert not isinstance(value, Spread), "This runner gives a step no Spread."
        scope[step.name] = value
        if not reached or self._heading is None:
            return
        if step.has_dice:
            captions.labels.setdefault(step.name, self._caption_of(self._throws[-1].roll))
        if line := step.working_line(scope, captions, is_result):
            self._lines.append(line._replace(heading=self._heading))

    def _caption_of(self, roll: Roll) -> str:
        phrase = self._calculator.phrase
        counted = [die for die in roll.dice if not die.dropped and not die.rerolled]
        return phrase("on the die") if len(counted) == 1 else phrase("on the dice")
