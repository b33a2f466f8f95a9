"""The shape of a game, described once.

The publisher derives its validation, the editor's schema and the guide's reference from these
classes. rules.json is their JSON, and the browser loads them from it.
"""

from rules_core.rules.access import find, present
from rules_core.rules.calculators import (
    Alternative,
    Band,
    CalculatorRule,
    Example,
    StepRule,
    TermRule,
)
from rules_core.rules.characters import Action, Change, SheetRule
from rules_core.rules.collections import CollectionRule
from rules_core.rules.game import Credit, Look, Rules, TableRule
from rules_core.rules.glossary import Condition, Effect, Gap, GlossaryTerm, Quantity, Ruling, Switch
from rules_core.rules.inputs import Detail, InputRule
from rules_core.rules.printing import Axis, Fonts, Lookup, PdfKind, Print, ReferenceSection
from rules_core.rules.syntax import Rule

__all__ = [
    "Action",
    "Alternative",
    "Axis",
    "Band",
    "CalculatorRule",
    "Change",
    "CollectionRule",
    "Condition",
    "Credit",
    "Detail",
    "Effect",
    "Example",
    "Fonts",
    "Gap",
    "GlossaryTerm",
    "InputRule",
    "Look",
    "Lookup",
    "PdfKind",
    "Print",
    "Quantity",
    "ReferenceSection",
    "Rule",
    "Rules",
    "Ruling",
    "SheetRule",
    "StepRule",
    "Switch",
    "TableRule",
    "TermRule",
    "find",
    "present",
]
