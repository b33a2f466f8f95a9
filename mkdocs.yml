site_name: Rulewright
theme: material
plugins:
  - rulewright

# The order of the pages outside the games. Each game lists its own in game.yml.
nav:
  - index.md
  - guide/index.md
  - guide/playing.md
  - guide/tutorial.md
  - guide/importing.md
  - guide/pages.md
  - guide/obsidian.md
  - guide/calculators.md
  - guide/dice.md
  - guide/characters.md
  - guide/collections.md
  - guide/print.md
  - guide/languages.md
  - guide/publishing.md
  - guide/hosting.md
  - guide/programs.md
  - guide/reference.md
  - guide/speed.md
  - guide/architecture.md
