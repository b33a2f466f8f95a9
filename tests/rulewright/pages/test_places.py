"""A problem on a page is reported at each line that has it, and at no other."""

import pytest

from rulewright.pages.passages import Passage

SPELLS = "collections: {s: {from: s.yml, template: _s.md}}"


def places(site):
    return [problem.partition(": ")[0] for problem in site.problems]


@pytest.mark.parametrize(
    "mistake",
    [
        "[a](gone.md)",
        '[a](<gone for good.md> "Title")',
        "[a](gone%20away.md?a=1&b=2#c)",
        "[a](#gone)",
        "![a](gone.png)",
        '<img alt="a" src="gone.png">',
        "<a href='gone.md'>a</a>",
        "[[gone]]",
        "[[ Gone’s | away ]]",
        "[a](rule:gone)",
        "9 (2d6)",
        "{{ table('gone') }}",
        "{{ table() }}",
        "{{ gone }}",
        "{% if gone %}a{% endif %}",
    ],
)
def test_each_use_is_reported_and_no_look_alike(publish_game, mistake):
    page = f"""
        Type `{mistake}` to be gone, as in gone.md.

        ```
        {mistake}
        ```
        <!-- {mistake}
        -->
        First {mistake}
        and again {mistake}

        !!! note

            - And {mistake}
        """
    assert places(publish_game({"p.md": page})) == ["p.md:8", "p.md:9", "p.md:13"]


@pytest.mark.parametrize(
    "look_alike",
    [
        "\n    [a](gone.md)",
        "\\[a](gone.md)\n",
        "{## [a](gone.md)\n##}",
        "[a](https://example.org/gone.md)\n",
        "[unused]: gone.md\n",
    ],
)
def test_what_is_not_that_link_is_passed_over(publish_game, look_alike):
    assert places(publish_game({"p.md": f"# A\n{look_alike}\n\n[a](gone.md)"})) == ["p.md:5"]


def test_an_id_is_not_taken_for_a_longer_one(publish_game):
    site = publish_game({"p.md": "[[blinded]]\n[[blind]]"}, "terms: {blinded: Unable to see.}")
    assert places(site) == ["p.md:2"]


def test_a_reference_style_link_is_reported_where_its_address_is(publish_game):
    page = "See [a][gone] and\n![b][Map].\n\n[gone]: gone.md\n[map]:\n  <gone.png>"
    assert places(publish_game({"p.md": page})) == ["p.md:4", "p.md:6"]


def test_front_matter_counts_towards_a_line(publish_game):
    page = "---\ndescription: About [[gone]]\n---\n\n{{ gone }}\n[a](gone.md)"
    assert places(publish_game({"p.md": page})) == ["p.md:2", "p.md:5", "p.md:6"]


@pytest.mark.parametrize(
    "mistake", ["[a](gone.md)", "[[gone]]", "{{ table('gone') }}", "{{ gone }}"]
)
def test_a_mistake_in_an_included_file_is_reported_there(publish_game, mistake):
    files = {
        "p.md": f"`{mistake}`\n\n{{% include '_a.md' %}}\n\n{mistake}",
        "q.md": "{% include '_a.md' %}",
        "_a.md": "{% include '_b.md' %}",
        "_b.md": f"One\n\n{mistake}",
    }
    assert places(publish_game(files)) == ["_b.md:3", "p.md:5"]


def test_a_macro_whose_argument_is_worked_out_is_reported_at_its_call(publish_game):
    page = "{{ term('a') }}\n{% for id in ['a', 'b'] %}\n{{ term(id) }}\n{% endfor %}"
    assert places(publish_game({"p.md": page}, "terms: {a: Text.}")) == ["p.md:3"]


def test_a_mistake_in_an_authors_own_macro_is_reported_inside_it(publish_game):
    files = {
        "p.md": "{% import '_a.md' as a %}\n\n\n{{ a.show() }}",
        "_a.md": "{% macro show() %}\n{{ gone }}\n{% endmacro %}",
    }
    assert places(publish_game(files)) == ["_a.md:2"]


def test_an_entrys_links_are_reported_in_its_data_or_its_template(publish_game):
    data = "- name: A\n  text: |\n      Not `[[gone]]`,\n\n      but [[gone]]\n      and [b](é.md)."
    files = {"s.yml": f"- {{name: B}}\n{data}", "_s.md": "{{ text | markdown }}\n\n[c](gone.md)"}
    assert places(publish_game(files, SPELLS)) == ["_s.md:3", "s.yml:6", "s.yml:7"]


def test_a_link_in_the_rules_is_reported_at_each_key_that_has_it(publish_game):
    game = "terms:\n  a: Not `[it](gone.md)`.\n  b: See [it](gone.md).\n  c: And [it](gone.md)."
    assert places(publish_game(game=game)) == ["game.yml:4", "game.yml:5"]


def test_an_address_that_a_template_makes_is_reported_at_the_top_of_its_page(publish_game):
    assert places(publish_game({"p.md": "# A\n\n[a]({{ 'gone' }}.md)"})) == ["p.md:1"]


def test_a_page_with_no_problem_is_not_parsed_again(publish_game, monkeypatch):
    monkeypatch.delattr(Passage, "__init__")
    site = publish_game({"p.md": "[a](index.md) [[a]] [b](g.pdf) 7 (2d6)"}, "terms: {a: Text.}")
    assert site.problems == []


def test_a_dead_link_in_a_snippet_or_to_a_pdf_is_reported_where_it_is(write, run, monkeypatch):
    files = {
        "mkdocs.yml": """
            site_name: A
            theme: material
            plugins: [rulewright]
            markdown_extensions: [pymdownx.snippets]
            """,
        "docs/g/game.yml": "title: T\nprint: {pdfs: []}",
        "docs/g/p.md": '`gone.pdf`\n\n--8<-- "docs/g/_a.md"\n\n[a](gone.pdf)\n[b](gone.pdf)',
        "docs/g/_a.md": "One\n\n[a](gone.md)",
    }
    monkeypatch.chdir(write(files))
    _, printed = run("check")
    found = [line.partition(": ")[0] for line in printed.splitlines() if "Dead link" in line]
    assert found == ["docs/g/_a.md:3", "docs/g/p.md:5", "docs/g/p.md:6"], printed
