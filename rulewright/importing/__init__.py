"""Turns a brew, or one long manuscript, into ordinary pages.

`converting.py` has the steps in order. Each takes lines and gives lines, and each line keeps the
number that it had in the author's file, so that whatever is left out can be listed by it.
"""
