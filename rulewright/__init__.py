"""The publisher: reads and checks a game, and makes its site and its PDFs."""

# It is lazy, so that `rulewright roll` does not wait for Pydantic and YAML.
lazy from rulewright.reading.game import load_game

__all__ = ["load_game"]
