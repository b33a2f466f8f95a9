"""A preview redoes only what an edit has changed, and is the same as a clean build all the same."""

from collections import Counter
from random import Random

import pytest

from rules_core import RulesError
from rulewright.pages.dialect import Dialect
from rulewright.pages.mentions import Mentions
from rulewright.preview.preview import Preview
from rulewright.problems import Problems
from rulewright.reading.project import read_project
from rulewright.site.build import Builder
from rulewright.site.content import PageBodies

EDITS = 50
WORDS = ("Blind", "Turn", "Daze", "*mend*", "*Bolt*", "2d6", "rest", "sleep", "1T8", "turns")
PAGES = ("a", "b", "index", "glossary", "spells", "deep/c", "deep/index", "../about", "../index")
PICTURES = ("map.svg", "_plan.svg", "deep/die.svg")
SPELLS = ("Mend", "Ward", "Bolt", "Hush")
SETTINGS = (
    "use_directory_urls: false",
    "copyright: Mine",
    "site_url: https://example.org/",
    "site_description: Games",
    "exclude_docs: b.md",
    "nav: [{More: [{Us: about.md}, g/index.md]}]",
    "markdown_extensions: [{toc: {permalink: true}}]",
    "markdown_extensions: [{pymdownx.snippets: {base_path: docs}}]",
)


class Author:
    """Makes one random edit at a time to a project whose game is in docs/g."""

    def __init__(self, root, seed):
        self.root, self.game, self.random = root, root / "docs/g", Random(seed)
        self.edits = [
            *[self.page] * 4,
            *[self.rules, self.entries] * 2,
            *[self.part, self.template, self.picture, self.settings, self.rename, self.delete],
        ]
        self.spells = {"Mend": "1,Fix it."}
        self.choices = {"bonus": 1, "name": "Blind", "title": "T", "more": "", "template": "yes"}
        for edit in (self.part, self.template, self.entries, self.rules, self.settings):
            edit()
        for _ in range(6):
            self.page()

    def edit(self):
        edit = self.random.choice(self.edits)
        edit()
        return edit.__name__

    def save(self, name, text):
        (self.game / name).parent.mkdir(parents=True, exist_ok=True)
        (self.game / name).write_text(text, "utf-8")

    def words(self):
        return " ".join(self.random.choices(WORDS, k=3))

    def page(self):
        pick, name = self.random.choice, self.random.choice(PAGES)
        parts = [
            f"# {self.words()}",
            f"## {pick(['Rest', 'Sleep'])}",
            self.words(),
            f"[there](/{pick(PAGES[:-2])}.md{pick(['', '#rest', '#sleep'])})",
            f"![](/{pick(PICTURES)})",
            f"[[{pick(['turn', 'bolt', 'Daze'])}]]",
            f"{pick(['', '!'])}[[{pick(['a', 'B', 'c#Rest', 'Other', 'die.svg'])}]]",
            '--8<-- "g/_part.md"',
            "{{ contents() }}",
        ]
        if not name.startswith(".."):
            parts += ["{{ bonus }}", '{% include "_part.md" %}', '{{ listing("_part.md") }}']
            parts += ['{{ calculator("hit") }}', '{{ collection("spells") }}', "{{ glossary() }}"]
        front = pick(["", "", f"---\ntitle: On [[turn]]\ndescription: {pick('AB')}\n---\n"])
        front = front or pick(["", "---\naliases: [Other]\n---\n"])
        self.save(f"{name}.md", front + "\n\n".join(self.random.sample(parts, 4)))

    def part(self):
        self.save("_part.md", self.words())

    def template(self):
        extra = ["{{ bonus }}", '{% include "_part.md" %}', '{{ term("turn") }}', "Plain"]
        self.save("_spell.md", f"*{{{{ level }}}}* {self.random.choice(extra)} {{{{ text }}}}")

    def entries(self):
        name = self.random.choice(SPELLS)
        self.spells[name] = f"{self.random.randint(1, 2)},{self.words()}"
        if len(self.spells) > 1 and self.random.random() < 0.3:
            del self.spells[name]
        rows = [f"{name},{rest}" for name, rest in self.spells.items()]
        self.save("spells.csv", "\n".join(["name,level,text", *rows]))

    def rules(self):
        more = ["", "joined_dice: highest", "words: {Used in: See, 'Pin {what}': 'Keep {what}'}"]
        more += ["look: {accent: '#003366'}", "summary: A game", "sheet: {fields: {hp: {}}}"]
        more += ["language: he", "language: sv", "dice_letter: T"]
        options = {"bonus": [1, 2], "name": ["Blind", "Daze"], "title": "TU", "more": more}
        options["template"] = ["template: _spell.md", "labels: {level: Rank}", "hide: text"]
        key = self.random.choice(list(options))
        choices = self.choices = self.choices | {key: self.random.choice(options[key])}
        collection = choices["template"].replace("yes", "template: _spell.md")
        lines = [
            f"title: {choices['title']}\nprint: {{pdfs: []}}\n{choices['more']}",
            f"numbers: {{bonus: {choices['bonus']}}}",
            f"conditions: {{blind: {{name: {choices['name']}, text: Sightless.}}}}",
            f"terms: {{turn: A while for {self.random.choice(['one', 'two'])}.}}",
            "calculators: {hit: {steps: {die: {roll: d6}, total: die + bonus}}}",
            f"collections: {{spells: {{from: spells.csv, columns: level, {collection}}}}}",
        ]
        self.save("game.yml", "\n".join(lines))

    def picture(self):
        self.save(self.random.choice(PICTURES), f"<svg>{self.words()}</svg>")

    def settings(self):
        theme = self.random.choice(["material", "{name: material, language: fr}"])
        lines = ["site_name: Shelf", f"theme: {theme}", "plugins: [rulewright]"]
        self.save("../../mkdocs.yml", "\n".join([*lines, *self.random.sample(SETTINGS, 2)]))

    def any_file(self, *names):
        return self.random.choice([self.game / name for name in names])

    def rename(self):
        old, new = (self.any_file(*(f"{name}.md" for name in PAGES[:-2])) for _ in range(2))
        if old.exists() and new.parent.exists():
            old.replace(new)

    def delete(self):
        self.any_file(*(f"{name}.md" for name in PAGES), *PICTURES).unlink(missing_ok=True)


def files_of(site):
    return {path: site.read(path) for path in site.files}


def clean_build(root):
    """The site's files or else its failure, and its warnings."""
    problems = Problems()
    try:
        site = Builder().site(read_project(root, problems), problems)
        problems.raise_if_fatal()
    except RulesError as error:
        return str(error), []
    return files_of(site), [str(problem) for problem in problems]


def assert_same_as_a_clean_build(preview, root, after):
    version = preview.current()
    expected, warnings = clean_build(root)
    if isinstance(expected, str):
        assert (version.has_failed, version.problems) == (True, expected.split("\n")), after
        return
    served = files_of(version.site)
    different = [path for path in {*served, *expected} if served.get(path) != expected.get(path)]
    assert (version.has_failed, different, version.problems) == (False, [], warnings), after


@pytest.mark.parametrize("seed", range(3))
def test_after_any_edit_the_preview_equals_a_clean_build(tmp_path, monkeypatch, seed):
    monkeypatch.chdir(tmp_path)
    author, preview, sound = Author(tmp_path, seed), Preview(tmp_path), 0
    for number in range(EDITS):
        edit = author.edit()
        assert_same_as_a_clean_build(preview, tmp_path, f"Edit {number}, to {edit}")
        sound += not preview.latest.has_failed
    assert sound > EDITS / 2


# Random edits seldom meet a page that rests on just one thing elsewhere. Here each page does.
ENTANGLED = {
    "mkdocs.yml": """
        site_name: Shelf
        plugins: [rulewright]
        theme: {name: material, custom_dir: own}
        markdown_extensions: [{pymdownx.snippets: {base_path: [docs, .]}}]
        nav: [Us: about.md]
    """,
    "own/main.html": '{% extends "base.html" %}{% block announce %}News{% endblock %}',
    "docs/about.md": "{{ games() }}",
    "docs/g/game.yml": """
        title: Gate
        summary: A game
        print: {pdfs: []}
        words: {'Pin {what}': 'Keep {what}', Used in: See, 'yes': aye, Any: All, Skills: Knacks}
        numbers: {bonus: 11, fee: 2.5}
        include: .data/terms.yml
        collections:
          spells: {from: spells.csv, template: _spell.md, filters: level}
          charms: {from: spells.csv, template: _charm.md}
          gear: {from: gear.csv, labels: {heavy: Weighty}}
    """,
    "docs/g/spells.csv": "name,level\nMend,1\nWard,2",
    "docs/g/gear.csv": "name,heavy,text\nAxe,yes,Deals 9 (2d6).",
    "docs/g/_spell.md": '{{ bonus }} {{ fee }} {% include "_part.md" %}',
    "docs/g/_charm.md": '{{ term("turn") }}',
    "docs/g/_part.md": "Shared",
    "docs/g/_cut.md": "Snipped",
    "docs/g/index.md": "No heading",
    "docs/g/.data/terms.yml": "terms: {turn: A while.}",
    "outside.md": "Afar",
    "docs/g/far.md": '--8<-- "outside.md"',
    "docs/g/_inner.md": "{% macro word() %}Nested{% endmacro %}",
    "docs/g/_outer.md": '{% import "_inner.md" as inner %}'
    "{% macro word() %}{{ inner.word() }}{% endmacro %}",
    "docs/g/one.md": '{% import "_outer.md" as outer %}{{ outer.word() }}',
    "docs/g/two.md": '{% import "_outer.md" as outer %}{{ outer.word() }}',
    "docs/g/snippet.md": '--8<-- "g/_cut.md"',
    "docs/g/listing.md": '{{ listing("_part.md") }}',
    "docs/g/table.md": '{{ collection("spells", level=1) }}',
    "docs/g/deep/index.md": "---\ntitle: Depths\ndescription: Below\n---\n# Deep\n{{ contents() }}",
    "docs/g/deep/a.md": "# Inner\n\n## Rest\n\nA Turn of *ward*, or [[mend]].",
    "docs/g/wolf.md": "---\naliases: [Hound]\nstatblock: true\nname: Wolf\nspeed: Swift\n---\n"
    "Howls. ^cry\n\n```statblock\nmonster: Wolf\nskillsaves: [{scent: 2}]\n```",
    "docs/g/pack.md": "[[Hound]]\n\n![[wolf#^cry]]",
    "docs/g/forest.md": "![[pack]]",
    "docs/g/link.md": "[Rest](deep/a.md#rest)",
}
REPLACEMENTS = {
    "mkdocs.yml": ["Shelf", "Us"],
    "own/main.html": ["News"],
    "docs/g/game.yml": [
        "Gate",
        "A game",
        "Keep",
        "See",
        "aye",
        "All",
        "11",
        "2.5",
        "Weighty",
        "Knacks",
    ],
    "docs/g/spells.csv": ["Mend", "Ward", "2"],
    "docs/g/_part.md": ["Shared"],
    "docs/g/wolf.md": ["Howls", "Swift", "Hound", "cry"],
    "docs/g/.data/terms.yml": ["A while"],
    "outside.md": ["Afar"],
    "docs/g/_inner.md": ["Nested"],
    "docs/g/_cut.md": ["Snipped"],
    "docs/g/deep/index.md": ["Depths", "Below"],
    "docs/g/deep/a.md": ["Inner", "Rest"],
}


def test_an_edit_reaches_every_page_that_rests_on_it(write, monkeypatch):
    root = write(ENTANGLED)
    monkeypatch.chdir(root)
    preview = Preview(root)
    assert not preview.current().has_failed
    for name, words in REPLACEMENTS.items():
        for word in words:
            before = files_of(preview.current().site)
            (root / name).write_text((root / name).read_text().replace(word, f"{word}0"))
            assert_same_as_a_clean_build(preview, root, f"{word} in {name}")
            assert files_of(preview.latest.site) != before


@pytest.fixture
def work(monkeypatch):
    """Counts the calls to each of the slow steps."""
    counts = Counter()

    def count(owner, name):
        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: counts.update([name]) or original(*given))

    count(Dialect, "_convert")
    count(Mentions, "mark")
    count(PageBodies, "_body_html")
    return counts


@pytest.mark.parametrize(
    ("name", "old", "new", "converted"),
    [("rules.md", "First", "Last", 1), ("spells.csv", "Zap.", "Boom.", 0)],
)
def test_an_edit_to_one_page_redoes_only_that_page(project, work, name, old, new, converted):
    preview = Preview(project)
    first = preview.current()
    assert preview.current() is first
    work.clear()
    file = project / "docs/g" / name
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    assert any(new.encode() in each for each in files_of(preview.current().site).values())
    assert work == Counter(_convert=converted, mark=1, _body_html=1)


def test_a_new_entry_redoes_only_its_list_and_the_pages_that_name_it(project, write, work):
    write({"docs/g/a.md": "Cast *bolt*."})
    preview = Preview(project)
    preview.current()
    work.clear()
    with (project / "docs/g/spells.csv").open("a") as file:
        file.write("Bolt,1,Wizard,Zap.")
    assert b"spells/bolt/" in preview.current().site.read("g/a/index.html")
    assert work == Counter(mark=3, _body_html=3)


def test_a_page_comes_and_goes_as_a_draft(project, write):
    preview = Preview(project)
    for front in ("", "---\ndraft: true\n---\n", ""):
        write({"docs/g/rules.md": f"{front}Words"})
        assert (b"Draft:" in preview.current().site.read("g/rules/index.html")) == bool(front)


def test_a_page_that_stops_the_parser_leaves_no_trace(project, write):
    preview = Preview(project)
    write({"docs/g/rules.md": "".join(f"{'  ' * depth}- a\n" for depth in range(450))})
    assert preview.current().has_failed
    write({"docs/g/rules.md": "One.\n\nTwo."})
    assert_same_as_a_clean_build(preview, project, "Mending it")


def test_settings_are_mended_by_making_the_folder_that_they_name(project, write):
    settings = "site_name: A\nplugins: [rulewright]\ntheme: {name: material, custom_dir: own}"
    preview = Preview(write({"mkdocs.yml": settings}))
    failed = preview.current()
    assert (failed.has_failed, preview.current() is failed) == (True, True)
    (project / "own").mkdir()
    assert not preview.current().has_failed


def test_a_new_language_or_letter_changes_the_order_the_links_and_the_dice(project, write):
    write({"docs/g/å.md": "Slå 1T8 för skador.", "docs/g/z.md": "2Z6"})
    rules = project / "docs/g/game.yml"
    start = rules.read_text("utf-8")
    preview = Preview(project)
    for more in ("", "language: sv", "language: sv\ndice_letter: Z"):
        before = files_of(preview.current().site)
        rules.write_text(f"{start}\n{more}", "utf-8")
        assert_same_as_a_clean_build(preview, project, more)
        assert (files_of(preview.latest.site) != before) == bool(more)


def test_a_language_with_the_same_phrases_still_reorders_a_filter(project, write):
    write({"docs/g/spells.csv": "name,level,classes\nA,1,Åsgard\nB,2,Zealot"})
    rules = project / "docs/g/game.yml"
    start = rules.read_text("utf-8")
    preview = Preview(project)
    for language in ("en", "fo"):
        rules.write_text(f"{start}\nlanguage: {language}", "utf-8")
        assert_same_as_a_clean_build(preview, project, language)
