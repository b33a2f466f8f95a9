"""Every word of an entry is on its page, or the author is told."""

import json
import re

import pytest

from macros import markdown
from macros.entry_layout import EntryLayout


@pytest.fixture
def entry(publish_game):
    """The HTML of an entry with these fields, and the problems."""

    def show(fields, template=None, settings=""):
        files = {"s.yml": f"- name: A\n  {fields}"} | ({"t.md": template} if template else {})
        settings = "template: t.md" if template else settings
        site = publish_game(files, f"collections: {{s: {{from: s.yml, {settings}}}}}")
        html = re.sub(r"</?(div|button|dl)\b[^>]*>", "", site.html("g/s/a/"))
        return html, site.problems

    return show


@pytest.mark.parametrize(
    ("fields", "html"),
    [
        (
            "actions: [{name: Bite, text: Deals 2d6.}, {name: Dodge}]",
            "<h2>Actions</h2><p><strong>Bite.</strong> Deals 2d6.</p>"
            "<p><strong>Dodge.</strong></p>",
        ),
        (
            "acts: [{Name: Claw!, Text: Rends., damage: 3d8, DC: 12}]",
            "<h2>Acts</h2><p><strong>Claw!</strong> Rends.</p>"
            "<p><em>Damage:</em> 3d8; <em>DC:</em> 12</p>",
        ),
        ("weapon: {name: Spear, damage: d8}", "<dt>Weapon</dt><dd>Spear (damage d8)</dd>"),
        (
            "traits: [{name: Keen, entries: [One., {name: Nose, entries: [Two.]}]}]",
            "<h2>Traits</h2><p><strong>Keen.</strong> One.</p>"
            "<ul><li><p><strong>Nose.</strong> Two.</p></li></ul>",
        ),
        (
            "speed: {walk: 30, fly: {far: 60, hover: true}}",
            "<dt>Speed</dt><dd>walk 30, fly (far 60, hover yes)</dd>",
        ),
        (
            "text: [{roll: 1, find: Rope}, {Lamp: Burns.}]",
            "<p><em>Roll:</em> 1; <em>Find:</em> Rope</p><p><strong>Lamp.</strong> Burns.</p>",
        ),
        ("tags: {light, thrown}", "<dt>Tags</dt><dd>light, thrown</dd>"),
        ("grid: [[1, 2], [3]]", "<dt>Grid</dt><dd>1, 2; 3</dd>"),
        ("AC: 12\n  Cost (GP): 19.90", "<dt>AC</dt><dd>12</dd><dt>Cost (GP)</dt><dd>19.90</dd>"),
        ("hit_dice: 3.0", "<dt>Hit dice</dt><dd>3.0</dd>"),
        ("Two-Handed: no", "<dt>Two-Handed</dt><dd>no</dd>"),
    ],
)
def test_every_field_is_shown_under_its_heading(entry, fields, html):
    assert entry(fields) == (html, [])


@pytest.mark.parametrize(
    ("template", "html"),
    [
        ("{{ acts }}", "<p>Bite (Hurts., reach 5), Dodge</p>"),
        ("{{ acts | join(' / ') }}", "<p>Bite (Hurts., reach 5) / Dodge</p>"),
        ("{{ acts[0] }}", "<p>Bite (Hurts., reach 5)</p>"),
        ("{% for act in acts %}{{ act.name }};{% endfor %}", "<p>Bite;Dodge;</p>"),
        ("{{ acts[0].reach }}0, {{ acts[0].reach / 2 }}", "<p>50, 2½</p>"),
    ],
)
def test_a_template_prints_all_of_what_it_asks_for(entry, template, html):
    acts = "acts: [{name: Bite, text: Hurts., reach: 5}, {name: Dodge}]"
    assert entry(acts, template) == (html, [])


MARKDOWN = [
    ("3d6*10 silver and 1d4*5 gold", "<p>3d6*10 silver and 1d4*5 gold</p>"),
    ("2*level + 3*STR, *once*", "<p>2*level + 3*STR, <em>once</em></p>"),
    ("[Effect]: Stunned", "<p>[Effect]: Stunned</p>"),
    ("- [Effect]: Stunned", "<ul><li>[Effect]: Stunned</li></ul>"),
    ("```txt\n[Hit]: 2*a*3\n```", '<pre><code class="language-txt">[Hit]: 2*a*3</code></pre>'),
    ("[a][key]\n\n[key]: https://b.org/9", '<p><a href="https://b.org/9">a</a></p>'),
    ("20. a\n1. b", '<ol start="20"><li>a</li><li value="1">b</li></ol>'),
    ("1. a\n1. b", "<ol><li>a</li><li>b</li></ol>"),
    ("caf&eacute; **B**old", "<p>café <strong>B</strong>old</p>"),
    (
        "> |a|\n> |-|\n> |b|`c|d`|",
        "<blockquote><table><thead><tr><th>a</th><th></th></tr></thead>"
        "<tbody><tr><td>b</td><td><code>c|d</code></td></tr></tbody></table></blockquote>",
    ),
    (
        "|a|\n|-|\n|[[a|not seen]]|",
        "<table><thead><tr><th>a</th></tr></thead>"
        "<tbody><tr><td>[[a|not seen]]</td></tr></tbody></table>",
    ),
]


@pytest.mark.parametrize(("typed", "html"), MARKDOWN)
def test_markdown_in_data_keeps_its_words_and_raises_no_alarm(entry, typed, html):
    assert markdown(typed).replace("\n", "") == html
    assert entry(f"text: {json.dumps(typed)}")[1] == []


def test_words_that_a_layout_drops_are_reported_at_their_line(entry, monkeypatch):
    monkeypatch.setattr(EntryLayout, "_part", lambda self, part, is_item: [part["name"]])
    _, [problem] = entry("acts:\n    - name: Bite\n      text: Deals 7.")
    assert problem.startswith("s.yml:4: warning: The page of 'A' leaves out ")
    assert sorted(re.findall("'(\\w+)'", problem)) == ["7", "A", "deals"]


def test_words_that_a_templates_markdown_swallows_are_reported(entry):
    _, [problem] = entry("cost: 12 crowns", "[//]: # ({{ cost }})")
    assert problem.startswith("s.yml:2: warning: The page of 'A' leaves out ")


def test_what_is_private_is_not_missed(entry):
    fields = "text: Seen %%unseen%%\n  plot: Twist\n  acts: [{name: Bite, plot: Venom}]"
    html, problems = entry(fields, settings="hide: plot")
    assert (re.findall("unseen|Twist|Venom", html), problems) == ([], [])


def test_a_field_that_is_only_inside_others_can_be_hidden(entry, publish_game):
    assert entry("acts: [{name: Bite, plot: Venom}]", settings="hide: plot") == (
        "<dt>Acts</dt><dd>Bite</dd>",
        [],
    )
    [problem] = publish_game({}, "collections: {s: {from: s.yml, hide: plot}, t: s.yml}").problems
    assert "Another collection hides 'plot'" in problem


def test_a_field_that_its_template_never_names_is_reported_once(entry):
    assert entry("cost: 3\n  text: Hi\n- {name: B, cost: 4}", "{{ text }}")[1] == [
        "s.yml:1: warning: No page shows the field 'cost', as t.md never names it. "
        "Add {{ cost }} to the template, or list the field under `hide`."
    ]
