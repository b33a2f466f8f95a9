"""A slip in keeping something private stops the build, and does not publish it."""

import unicodedata

import pytest

from tests.rulewright.site.outputs import mkdocs, words_in


@pytest.mark.parametrize(
    "lines",
    [
        "\n  gm.md\n  secrets/",
        "gm.md, secrets/",
        *(
            f"|\n  {line}"
            for line in [
                "docs/g/sub/gm.md",
                "g\\sub\\gm.md",
                "./g/sub/gm.md",
                "sub/gm.md",
                "/gm.md",
                "GM.md",
                "Sub/",
                "gm.md # spoilers",
                "- gm.md",
                '"gm.md"',
            ]
        ),
    ],
)
def test_a_pattern_that_misses_its_file(write, add_settings, run, lines):
    write({"docs/g/sub/gm.md": "Secretword"})
    add_settings(f"exclude_docs: {lines}")
    status, said = run("check")
    assert (status, "so 'g/sub/gm.md' would be published" in said) == (1, True), said
    assert said.startswith("mkdocs.yml:5: " if "\n" in lines else "mkdocs.yml:4: ")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("ruls.md", "'ruls.md' in `draft_docs` matches no file. Did you mean 'rules.md'?"),
        ("not-in-git.md", "Checked"),
        ("/vault/rules.md", "Checked"),
        ("*.tmp", "Checked"),
        ("# rules.md", "Checked"),
    ],
)
def test_a_pattern_may_match_nothing(add_settings, run, line, said):
    add_settings(f"draft_docs: |\n  {line}")
    assert said in run("check", "--strict")[1]


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ("exclude_docs: rules.md\nexclude_docs: a.md", "mkdocs.yml:5: `exclude_docs` is set twice"),
        ("exclude_doc: rules.md", "Did you mean 'exclude_docs'?"),
    ],
)
def test_a_setting_that_mkdocs_would_pass_over(project, add_settings, settings, problem):
    add_settings(settings)
    done = mkdocs("build")
    assert (done.returncode, problem in done.stderr) == (1, True), done.stderr
    assert not (project / "site").exists()


@pytest.mark.parametrize("in_settings", ["NFC", "NFD"])
@pytest.mark.parametrize("on_disk", ["NFC", "NFD"])
def test_an_accent_matches_however_it_is_stored(
    project, write, add_settings, run, in_settings, on_disk
):
    write({unicodedata.normalize(on_disk, "docs/g/maître.md"): "Secretword"})
    add_settings(unicodedata.normalize(in_settings, "exclude_docs: maître.md"))
    assert run("build", "--strict")[0] == 0
    assert words_in(project / "site", ["secretword", "first"]) == {"first"}


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("gm.md", "", "'docs/g/gm.md' is left out by `exclude_docs`"),
        ("soon.md", "---\ndraft: true\n---", "'docs/g/soon.md' is a draft"),
        ("_open.md", "%% Secretword", "In a snippet, %% starts a comment that is never closed"),
    ],
)
def test_a_snippet_cannot_be_private(write, add_settings, run, name, text, problem):
    write({f"docs/g/{name}": text, "docs/g/rules.md": f'--8<-- "docs/g/{name}"'})
    add_settings("exclude_docs: gm.md\nmarkdown_extensions: [pymdownx.snippets]")
    status, said = run("check")
    assert (status, f"docs/g/rules.md:1: {problem}" in said) == (1, True), said


@pytest.mark.parametrize(
    ("collections", "problem"),
    [
        ("{s: {from: s.csv, hide: name}}", "'name' gives each entry its name or address"),
        ("{s: {from: s.csv, id: notes, hide: notes}}", "'notes' gives each entry its name"),
        ("{all: s.csv, s: {from: s.csv, hide: notes}}", "Another collection hides 'notes'"),
    ],
)
def test_a_hidden_field_that_would_still_show(project, write, run, collections, problem):
    game = f"title: T\ncollections: {collections}"
    write({"docs/g/game.yml": game, "docs/g/s.csv": "name,notes\nA,b"})
    status, said = run("check")
    assert (status, said.startswith(f"docs/g/game.yml:2: {problem}")) == (1, True), said


def test_a_picture_is_not_left_out_for_its_namesake(project, write, run):
    files = {"app/index.html": "Publicapp", "tokens/map.svg": "Publictoken"}
    files |= {"_gm/n.md": "![a](map.svg)", "_gm/map.svg": "Secretword"}
    files["rules.md"] = "%%See https://example.org/index.html%%"
    write({f"docs/g/{name}": text for name, text in files.items()})
    assert run("build", "--strict")[0] == 0
    words = ["publicapp", "publictoken", "secretword"]
    assert words_in(project / "site", words) == {"publicapp", "publictoken"}


def test_a_private_stylesheet_is_reported(write, add_settings, run):
    write({"docs/gm.css": ""})
    add_settings("exclude_docs: gm.css\nextra_css: [gm.css]")
    assert "'gm.css' is left out by `exclude_docs`, so no page can load it." in run("check")[1]
