"""How an author may write the rules that `rules_core.rules` declares, for checking and editors."""
