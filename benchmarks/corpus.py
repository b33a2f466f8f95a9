"""Turns two real rule books into Rulewright projects, and reports what `check` finds in them.

    python -m benchmarks.corpus CORPUS_FOLDER [OUTPUT_FOLDER]

CORPUS_FOLDER holds dnd5e-srd/ (the JSON files of github.com/5e-bits/5e-database, src/2014/en) and
cairn/ (the Markdown of github.com/yochaigal/cairn). OUTPUT_FOLDER keeps the projects.
"""

import json
import re
import shutil
import sys
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from markdown_it import MarkdownIt

from rulewright.pages import publish
from rulewright.pages.markdown import parse_html
from rulewright.problems import Problems
from rulewright.reading.project import read_project

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")

SPELL = """\
*{{ kind }}*

**Casting time** {{ casting_time }}\\
**Range** {{ range }}\\
**Components** {{ components }}\\
**Duration** {{ duration }}\\
**Classes** {{ classes | join(", ") }}

{{ text | markdown }}
"""

MONSTER = """\
*{{ size }} {{ kind }}, {{ alignment }}*

**Armor Class** {{ armor }}\\
**Hit Points** {{ hit_points }} ({{ hit_dice }})\\
**Speed** {{ speed }}

| STR | DEX | CON | INT | WIS | CHA |
|:-:|:-:|:-:|:-:|:-:|:-:|
|{% for score in scores %} {{ score }} ({{ ((score - 10) // 2) | signed }}) |{% endfor %}

{% for label, value in details.items() %}**{{ label }}** {{ value }}\\
{% endfor %}**Challenge** {{ challenge }} ({{ xp }} XP)

{{ traits | markdown }}
{% for title, parts in [
  ("Actions", actions), ("Reactions", reactions), ("Legendary actions", legendary_actions)
] if parts %}
## {{ title }}

{{ parts | markdown }}
{% endfor %}
{{ text | markdown }}
"""


def convert_srd(corpus_folder, project_folder, copies=1):
    """Writes the project, whose game is docs/srd. `copies` multiplies the spells and monsters."""
    project = Path(project_folder)
    game = project / "docs" / "srd"

    def read(name):
        file = Path(corpus_folder, "dnd5e-srd", f"5e-SRD-{name}.json")
        return json.loads(file.read_text(encoding="utf-8"))

    sections = {section["index"]: section["desc"] for section in read("Rule-Sections")}
    order = []
    for chapter in read("Rules"):
        order.append(f"{chapter['index']}/index.md")
        _write(game / order[-1], f"{chapter['desc']}\n\n{{{{ contents() }}}}\n")
        for section in chapter["subsections"]:
            order.append(f"{chapter['index']}/{section['index']}.md")
            _write(game / order[-1], re.sub(r"(?m)^#(#+)", r"\1", sections[section["index"]]))
    for name, convert in (("Spells", _spell), ("Monsters", _monster)):
        entries = [
            entry | {"name": entry["name"] + f" {copy + 1}" * bool(copy)}
            for entry in map(convert, read(name))
            for copy in range(copies)
        ]
        _write(game / f"{name.lower()}.json", json.dumps(entries, indent=1, ensure_ascii=False))
    _write(game / "spell.md", SPELL)
    _write(game / "monster.md", MONSTER)
    settings = {
        "title": "Fifth Edition SRD",
        "summary": "The rules, spells and monsters of the System Reference Document.",
        "source": {"text": "5e-database", "url": "https://github.com/5e-bits/5e-database"},
        "licence": "Open Gaming License 1.0a",
        "pages": order,
        "conditions": {
            each["index"]: {"aliases": each["index"], "text": "\n\n".join(each["desc"])}
            for each in read("Conditions")
        },
        "collections": {
            "spells": {
                "from": "spells.json",
                "template": "spell.md",
                "columns": ["level", "school", "casting_time"],
                "filters": ["classes", "level", "school", "concentration", "ritual"],
            },
            "monsters": {
                "from": "monsters.json",
                "template": "monster.md",
                "columns": ["challenge", "type", "size", "hit_points"],
                "filters": ["challenge", "type", "size"],
            },
        },
    }
    _write(game / "game.yml", yaml.safe_dump(settings, sort_keys=False, allow_unicode=True))
    return project


def _spell(spell):
    school, level = spell["school"]["name"], spell["level"]
    ordinal = f"{level}{({1: 'st', 2: 'nd', 3: 'rd'}).get(level, 'th')}"
    kind = f"{ordinal}-level {school.lower()}" if level else f"{school} cantrip"
    material = f" ({spell['material'].rstrip('.')})" if "material" in spell else ""
    higher = [f"**At higher levels.** {text}" for text in spell.get("higher_level", [])]
    duration = spell["duration"]
    return {
        **_pick(spell, "name", "level", "casting_time", "range", "ritual", "concentration"),
        "school": school,
        "kind": kind + " (ritual)" * spell["ritual"],
        "components": ", ".join(spell["components"]) + material,
        "duration": f"Concentration, {duration.lower()}" if spell["concentration"] else duration,
        "classes": [each["name"] for each in spell["classes"]],
        "text": spell["desc"] + higher,
    }


def _monster(monster):
    def bonuses(kind):
        return [
            f"{each['proficiency']['name'].removeprefix(kind)} {each['value']:+}"
            for each in monster["proficiencies"]
            if each["proficiency"]["name"].startswith(kind)
        ]

    details = {
        "Saving Throws": bonuses("Saving Throw: "),
        "Skills": bonuses("Skill: "),
        "Damage Vulnerabilities": monster["damage_vulnerabilities"],
        "Damage Resistances": monster["damage_resistances"],
        "Damage Immunities": monster["damage_immunities"],
        "Condition Immunities": [each["index"] for each in monster["condition_immunities"]],
        "Senses": [f"{key.replace('_', ' ')} {value}" for key, value in monster["senses"].items()],
        "Languages": [monster["languages"] or "—"],
    }
    speeds = [key if at is True else f"{key} {at}" for key, at in monster["speed"].items()]
    subtype = f" ({monster['subtype']})" if "subtype" in monster else ""
    return {
        **_pick(monster, "name", "size", "type", "alignment", "hit_points"),
        "kind": monster["type"] + subtype,
        "armor": monster["armor_class"][0]["value"],
        "hit_dice": re.sub("([+-])", r" \1 ", monster["hit_points_roll"]),
        "speed": ", ".join(speeds).removeprefix("walk "),
        "scores": [monster[ability] for ability in ABILITIES],
        "details": {label: ", ".join(values) for label, values in details.items() if values},
        "challenge": str(Fraction(monster["challenge_rating"])),
        "xp": f"{monster['xp']:,}",
        "traits": [_part(each) for each in monster.get("special_abilities", [])],
        **{
            key: [_part(each) for each in monster.get(key, [])]
            for key in ("actions", "reactions", "legendary_actions")
        },
        "text": monster.get("desc", ""),
    }


def _part(part):
    text = part["desc"]
    # The book prints spells in italics, which makes them links. The database drops the italics.
    if spells := [
        re.escape(each["name"]) for each in part.get("spellcasting", {}).get("spells", [])
    ]:
        names = "|".join(sorted(spells, key=len, reverse=True))
        text = re.sub(rf"(?i)(?<=[:,] )({names})\b", r"*\1*", text)
    match part.get("usage"):
        case {"times": times}:
            usage = f" ({times}/Day)"
        case {"min_value": least}:
            usage = f" (Recharge {least}{'–6' * (least < 6)})"
        case {"rest_types": rests}:
            usage = f" (Recharges after a {' or '.join(rests)} rest)"
        case _:
            usage = ""
    return {"name": part["name"] + usage, "text": text}


def convert_cairn(corpus_folder, project_folder):
    """Writes the project, whose game is docs/cairn: the files untouched, and a game.yml."""
    project = Path(project_folder)
    game, source = project / "docs" / "cairn", Path(corpus_folder, "cairn")
    for file in source.rglob("*.md"):
        (game / file.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, game / file.relative_to(source))
    guide = "second-edition/players-guide"
    settings = {
        "title": "Cairn",
        "source": {"text": "Yochai Gal", "url": "https://github.com/yochaigal/cairn"},
        "licence": {
            "text": "CC-BY-SA 4.0",
            "url": "https://creativecommons.org/licenses/by-sa/4.0/",
        },
        "joined_dice": "highest",
        "pages": [f"{guide}/overview-and-principles", guide, "second-edition", "resources"],
    }
    _write(game / "game.yml", yaml.safe_dump(settings, sort_keys=False))
    return project


def _pick(data, *keys):
    return {key: data[key] for key in keys}


def _write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")


def published(project):
    """A project's pages, and its problems."""

    problems = Problems()
    return publish(read_project(project, Problems()), problems), list(problems)


def _list_depths(body):
    """How deep each of the author's list items is. Tables of contents are not the author's."""
    items = body.xpath(".//li[not(../@data-screen-only)]")
    return [len(item.xpath("ancestor::li")) for item in items]


def main(corpus, output):
    print(
        "| Book | Pages | Errors | Wrong averages | Dead links | List items | Nested "
        "| Pages whose lists differ from CommonMark's |\n|---|" + "--:|" * 7
    )
    for name, convert in (("srd", convert_srd), ("cairn", convert_cairn)):
        publication, problems = published(convert(corpus, Path(output, name)))
        [book] = publication.games
        written = [page for page in book.pages if page.role == "prose" and page.text]
        depths = [_list_depths(page.body) for page in written]
        plain = [_list_depths(parse_html(MarkdownIt().render(page.text))) for page in written]
        counts = [
            len(book.pages),
            sum(not each.warning for each in problems),
            sum("the dice average" in each.message for each in problems),
            sum("Dead link" in each.message for each in problems),
            sum(map(len, depths)),
            sum(depth > 0 for page in depths for depth in page),
            sum(ours != theirs for ours, theirs in zip(depths, plain, strict=True)),
        ]
        print(f"| {book.title} | {' | '.join(map(str, counts))} |")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(sys.argv[1], (sys.argv[2:] or [scratch])[0])
