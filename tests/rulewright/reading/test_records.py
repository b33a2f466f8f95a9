import sys

import pytest

from rules_core import RulesError
from rulewright import load_game
from rulewright.reading import collections

ENTRIES = {
    "éclair": {"name": "Éclair", "casting_time": 1, "text": "Zap, twice."},
    "ward": {"name": "Ward", "casting_time": "1:30", "text": "010"},
}
CSV = 'Name,Casting Time,Text\nÉclair,1,"Zap, twice."\nWard,1:30,010\n'
YAML = """\
- name: Éclair
  casting-time: 1
  text: Zap, twice.
- {name: Ward, casting_time: 1:30, text: 010}
"""
ZAP = '"casting_time": 1.0, "text": "Zap, twice."'
WARD = '"casting_time": "1:30", "text": "010"'
JSON = f'[\n\t{{"name": "E\\u0301clair", {ZAP}}},\n\t{{"name": "Ward", {WARD}}}\n]'


@pytest.fixture
def read(publish_game):
    def read_file(name, content, settings=""):
        content = content.encode() if isinstance(content, str) else content
        site = publish_game({name: content}, f"collections: {{s: {{from: {name}, {settings}}}}}")
        entries = site.publication.games[0].source.game.collections["s"].entries
        lines = [page.line for page in site.pages.values() if page.role == "entry"]
        return {id: entry.fields for id, entry in entries.items()}, lines, site.problems

    return read_file


@pytest.mark.parametrize(
    ("name", "content", "lines"),
    [
        ("s.csv", CSV, [2, 3]),
        ("s.csv", "\ufeff" + CSV.replace("\n", "\r\n"), [2, 3]),
        ("s.CSV", "sep=;\nname;casting time;text\nÉclair;1;Zap, twice.\nWard;1:30;010", [3, 4]),
        ("s.tsv", "name\tcasting time\ttext\nÉclair\t1\tZap, twice.\nWard\t1:30\t010", [2, 3]),
        ("s.csv", "Spells by name,,\n\n" + CSV.replace("\n", ",\n,,\n"), [5, 7]),
        ("s.csv", CSV.replace(",1,", " , 1 , "), [2, 3]),
        ("s.csv", CSV.replace("Ward", "Name,Casting Time,Text\nWard"), [2, 4]),
        ("s.csv", CSV.replace('twice."', 'twice.\x1b\n"'), [2, 4]),
        ("s.csv", CSV.replace("Casting Time", '"Casting\nTime"'), [3, 4]),
        ("s.csv", "Name,My spells\n" + CSV, [3, 4]),
        ("s.csv", 'Name,"My" spells,\n,,\n' + CSV, [4, 5]),
        ("s.csv", "Name\nname;casting time;text\nÉclair;1;Zap, twice.\nWard;1:30;010", [3, 4]),
        ("s.csv", CSV + "Total,1,\n", [2, 3]),
        ("s.yml", YAML, [1, 4]),
        ("s.yaml", f"version: 2\nspells:\n{YAML}", [3, 6]),
        ("s.yml", f"éclair: {{{ZAP}}}\nward: {{{WARD}}}", [1, 2]),
        ("s.yml", f"spells:\n  éclair: {{{ZAP}}}\n  ward: {{{WARD}}}", [2, 3]),
        ("s.json", JSON, [2, 3]),
        ("s.json", f'{{"count": 2,\n"results": {JSON}}}', [3, 4]),
        ("s.json", f'{{"Éclair": {{{ZAP}}},\n"Ward": {{{WARD}}}}}', [1, 2]),
    ],
)
def test_every_way_of_saving_gives_the_same_entries(read, name, content, lines):
    assert read(name, content) == (ENTRIES, lines, [])


@pytest.mark.parametrize(
    ("rows", "ids", "warned_at"),
    [
        ('Axe,"1,200 gp"|Bow,50 gp|TOTAL:,"1,250 gp"', "axe bow", []),
        ("Axe,5|Bow,7|Subtotal,12|Net,20|Subtotal,20|Grand total,32", "axe bow net", []),
        ("Axe,5|Bow,7|Total,=SUM(B2:B3)", "axe bow", [4]),
        ("Partial,1|Heavy,2|Total,3", "heavy partial", [4]),
        ("Half,2|Total,Can't be hit", "half total", []),
        ("Axe,5|Total Recall,5", "axe total-recall", []),
        ("Name,3|Axe,5", "axe name", []),
        ("Axe,5|Sigil,Name", "axe sigil", []),
    ],
)
def test_a_row_is_left_out_silently_only_if_it_adds_up_the_others(read, rows, ids, warned_at):
    entries, _, problems = read("s.csv", "Name,Cost\n" + rows.replace("|", "\n"))
    assert list(entries) == ids.split()
    assert [each.partition(" The row")[0] for each in problems] == [
        f"s.csv:{line}: warning:" for line in warned_at
    ]


def test_a_total_with_a_remark_is_left_out_with_a_warning(read):
    entries, _, [problem] = read("s.csv", "Name,Cost,Text\nA,5,\nB,7,\nTotal,12,All of the gear")
    assert list(entries) == ["a", "b"]
    assert problem.startswith("s.csv:4: warning: The row 'Total' looks like a total")


def test_an_entry_called_total_is_kept_by_its_id(read):
    entries, _, problems = read("s.csv", "Name,Bonus,Id\nHalf,5,\nMost,5,\nTotal,10,total-cover")
    assert (list(entries), problems) == (["half", "most", "total-cover"], [])


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("s.csv", "Axe,1,Chop\nName,Cost,Text\nBow,2,Shoot", "s.csv:1: warning: This row is above"),
        (
            "s.csv",
            "Name,Gear\nAxe,1\nName,Cost,Text\nBow,2,",
            "s.csv:2: warning: This row is above",
        ),
        ("s.yml", "axe: {name: Axe}\ngear: [{name: Bow}]", "s.yml:1: warning: 'axe' is left out"),
    ],
)
def test_what_may_be_an_entry_is_never_passed_over_silently(read, name, content, problem):
    entries, _, [found] = read(name, content)
    assert (list(entries), found[: len(problem)]) == (["bow"], problem)


@pytest.mark.parametrize(
    ("cell", "values"),
    [
        ("1,200 gp", ["1,200 gp"]),
        ("1,200 gp, 3 gems,1,000,000 cp", ["1,200 gp", "3 gems", "1,000,000 cp"]),
        ("sword (long, sharp); 1,5 kg", ["sword (long, sharp)", "1,5 kg"]),
        ("1,2,3", [1, 2, 3]),
        ("1d100,100 gp", ["1d100", "100 gp"]),
        ("火、水", ["火", "水"]),
    ],
)
def test_a_list_is_split_only_between_its_values(read, cell, values):
    assert read("s.csv", f'name,loot\nA,"{cell}"', "lists: loot")[0]["a"]["loot"] == values


@pytest.mark.parametrize(
    ("typed", "fields"),
    [
        (
            "text: Sharp, long and heavy, cost: 1,200",
            {"text": "Sharp, long and heavy", "cost": "1,200"},
        ),
        (
            "text: Épée 🎲, long,\n  thin, 'ha', a: 1,000,000",
            {"text": "Épée 🎲, long, thin, 'ha'", "a": "1,000,000"},
        ),
        ("a: [0,100], b: [-5,100]", {"a": [0, 100], "b": [-5, 100]}),
        ("a: x, b: , c: y", {"a": "x", "b": "", "c": "y"}),
        ("a: [{name: B, text: one, two}]", {"a": [{"name": "B", "text": "one, two"}]}),
        ("a: [1,200 gp, bow (long, yew), 3]", {"a": ["1,200 gp", "bow (long, yew)", 3]}),
        (
            "a: [100,200], b: [1,000], c: ['1',200 gp]",
            {"a": [100, 200], "b": ["1,000"], "c": [1, "200 gp"]},
        ),
    ],
)
def test_a_comma_within_a_value_needs_no_quotes(read, typed, fields):
    assert read("s.yml", f"- {{name: A, {typed}}}") == ({"a": {"name": "A"} | fields}, [1], [])


@pytest.mark.parametrize(
    ("name", "start", "each"),
    [
        ("s.csv", "name\n", "a{}\n"),
        ("s.yml", "", "- a{}\n"),
        ("s.yml", "gear:\n", "  a{}: b\n"),
        ("s.json", "[", '{{"name": "a{}"}},'),
        ("s.json", '{"gear": {', '"a{}": {{}},'),
    ],
)
def test_too_many_entries_are_refused_before_the_rest_is_parsed(read, name, start, each):
    content = start + "".join(map(each.format, range(50_010))) + '"never closed'
    assert read(name, content)[2] == [
        "game.yml:2: A collection holds up to 50,000 entries. Split it."
    ]


def test_a_comment_that_is_spelt_with_escapes_is_still_removed(read):
    entries, _, _ = read("s.json", r'[{"name": "A", "text": "Seen \u003c!-- unseen --\u003e"}]')
    assert entries["a"]["text"] == "Seen"


def test_json_of_any_depth_is_refused_without_a_crash(tmp_path):
    (tmp_path / "game.yml").write_text("title: T\ncollections: {s: s.json}")
    for depth in range(sys.getrecursionlimit() - 120, sys.getrecursionlimit()):
        (tmp_path / "s.json").write_text(f'[{{"name": "A", "a": {"[" * depth}{{}}{"]" * depth}}}]')
        with pytest.raises(RulesError, match="nested over 40 deep"):
            load_game(tmp_path)


def test_a_file_can_hold_one_entry(publish_game):
    files = {"s/a.yml": "name: A\ntags: [x]", "s/b.json": '{"name": "B"}'}
    site = publish_game(files, "collections: {gear: s/*}")
    assert ({"g/gear/a/", "g/gear/b/"} <= site.pages.keys(), site.problems) == (True, [])


def test_the_author_names_the_fields_that_matter(read):
    table = 'Key,Spell,Classes,Aliases\nB/1,No,"Bard, Monk",Nay'
    entries, _, _ = read("s.csv", table, "name: spell, id: key, lists: classes")
    assert entries == {
        "b-1": {"key": "B/1", "spell": "No", "classes": ["Bard", "Monk"], "aliases": ["Nay"]}
    }


def test_yes_and_no_stay_as_typed_and_can_be_tested(read):
    fields = read("s.yml", "- {name: A, a: No, b: yes, c: FALSE, d: on}")[0]["a"]
    shown = [(fields[key], bool(fields[key])) for key in "abcd"]
    assert shown == [("No", False), ("yes", True), ("no", False), ("on", True)]


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("s.csv", "title\nA", "s.csv:1: No column is headed 'name'."),
        ("s.csv", "name,Level,level", "s.csv:1: Two columns are headed 'level'."),
        ("s.csv", "name,text\nA,one, two", "s.csv:2: A cell has no heading."),
        ("s.csv", 'name,text\nA,b\nB,"open\nC,d', "s.csv:3: A quote in this row is out of place."),
        ("s.csv", "name,text\n,b", "s.csv:2: This entry has no `name`."),
        ("s.csv", "name\nA\na", "s.csv:3: The entry at g/s.csv:2 also has the id 'a'."),
        ("s.csv", "name\n../..", "s.csv:2: '../..' can't be an address."),
        ("s.csv", "name\n" + "a" * 201, "s.csv:2: 'aaaa"),
        ("s.csv", "name\nÉ".encode("cp1252"), "s.csv:2: The file is not UTF-8 text."),
        ("s.csv", "name\nA".encode("utf-16"), "s.csv:1: The file is not UTF-8 text."),
        ("s.csv", b"a" * 20_000_001, "s.csv:1: The file is over 20 MB."),
        ("s.json", '[\n{"name": "A",}]', "s.json:2: This is not valid JSON"),
        ("s.json", '[\n{"name": "A", "a": 1, "a": 2}]', "s.json:2: This entry sets 'a' twice."),
        ("s.json", '{"a": {"x": 1},\n"a": {"x": 2}}', "s.json:2: The entry at g/s.json:1 also"),
        ("s.json", "[" * 100_000, "s.json:1: This is nested over 40 deep."),
        ("s.json", '[{"name": "A", "a": ' + "[" * 50 + "]" * 50 + "}]", "s.json:1: This is nested"),
        ("s.json", "3", "s.json:1: An entry must be keys and values"),
        ("s.yml", "- name: A\n- B", "s.yml:2: An entry must be keys and values"),
        (
            "s.yml",
            "- {name: A, a b: 1, a-b: 2}",
            "s.yml:1: This entry has two fields called 'a_b'.",
        ),
        ("s.yml", '- {name: A, text: "Sharp", long}', "s.yml:1: 'long' has no value."),
        ("s.xlsx", "", "game.yml:2: 's.xlsx' is not YAML, JSON or CSV."),
    ],
    ids=lambda value: value[:24],
)
def test_mistakes(read, name, content, problem):
    [found] = read(name, content)[2]
    assert found.startswith(problem)


@pytest.mark.parametrize(
    ("limit", "problem"),
    [
        ("MAX_ENTRIES", "game.yml:2: A collection holds up to 50,000 entries."),
        ("MAX_FIELDS", "s.csv:2: A collection has up to 1 fields."),
    ],
)
def test_limits(read, monkeypatch, limit, problem):
    monkeypatch.setattr(collections, limit, 1)
    assert read("s.csv", CSV)[2][0].startswith(problem)
