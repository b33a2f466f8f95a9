"""Every setting in mkdocs.yml works, or gets a warning."""

from urllib.parse import unquote, urlsplit

import lxml.html
import pytest
from mkdocs.config.defaults import MkDocsConfig

from rulewright.problems import Problems
from rulewright.reading.project import read_project
from rulewright.site.build import Builder

THEME = "theme: material"
FILES = {
    "docs/index.md": "# Welcome",
    "docs/about.md": "# About\n\n[Rest](g/rules.md#rest)",
    "docs/help/ask.md": "# Ask",
    "docs/secret.md": "---\ndraft: true\n---",
    "docs/art/icon.png": "",
    "docs/_a.css": "",
    "docs/_a.js": "",
    "docs/map.pdf": "",
    "overrides/extra.css": "",
}


class Built:
    def __init__(self, folder):
        problems = Problems()
        self.project = read_project(folder, problems)
        self.site = Builder().site(self.project, problems)
        self.problems = [str(problem) for problem in problems]

    def page(self, file="about/index.html"):
        return lxml.html.fromstring(self.site.read(file))

    def menu(self):
        items = self.page().xpath("//nav[@id='rw-menu']/ul/li")
        return [(int(item.get("data-depth")), item.text_content().strip()) for item in items]


@pytest.fixture
def build_with(project, write):
    def build(settings="", theme="", files=None):
        theme = f"theme: {{name: material, {theme}}}"
        whole = f"site_name: Shelf\nplugins: [rulewright]\n{theme}\n{settings}"
        return Built(write(FILES | {"mkdocs.yml": whole} | (files or {})))

    return build


# A value for each setting that MkDocs has. Those that only `gh-deploy` reads are left out.
SETTINGS = {
    "copyright": "Mine",
    "dev_addr": "127.0.0.1:9",
    "docs_dir": "docs/g",
    "draft_docs": "help/",
    "edit_uri": "edit/main",
    "edit_uri_template": "edit/{path}",
    "exclude_docs": "help/",
    "extra": "{social: []}",
    "extra_css": "[_a.css]",
    "extra_javascript": "[_a.js]",
    "extra_templates": "[a.html]",
    "google_analytics": "[a, b]",
    "hooks": "[a.py]",
    "markdown_extensions": "[{toc: {permalink: true}}]",
    "nav": "[help/ask.md]",
    "not_in_nav": "about.md",
    "repo_name": "Source",
    "repo_url": "https://example.org/a",
    "site_author": "An author",
    "site_description": "Games",
    "site_dir": "out",
    "site_url": "https://example.org/",
    "strict": "true",
    "use_directory_urls": "false",
    "validation": "{omitted_files: warn}",
    "watch": "[overrides]",
}
THEME_SETTINGS = [
    "custom_dir: overrides",
    "direction: rtl",
    "favicon: art/icon.png",
    "features: [content.code.copy]",
    "features: [navigation.tabs]",
    "font: {text: Arial}",
    "icon: {logo: material/dice-6}",
    "icon: {admonition: {note: material/dice-6}}",
    "language: fr",
    "logo: art/icon.png",
    "palette: {scheme: slate}",
    "anything_else: 1",
]


def test_the_list_holds_every_setting_that_mkdocs_has():
    always_set, internal = {"site_name", "theme", "plugins"}, {"config_file_path", "mdx_configs"}
    others = {"remote_branch", "remote_name", "pages"}
    assert set(MkDocsConfig().keys()) - always_set - internal - others == set(SETTINGS)


@pytest.mark.parametrize(
    ("settings", "theme"),
    [(f"{key}: {value}", "") for key, value in SETTINGS.items()]
    + [("", line) for line in THEME_SETTINGS],
)
def test_a_setting_changes_something_or_else_is_reported(build_with, settings, theme):
    def outcome(built):
        project = built.project
        commands = (project.strict, project.site_folder, project.preview_address, project.watched)
        return dict(built.site.contents()), commands

    plain = outcome(build_with())
    built = build_with(settings, theme)
    is_reported = any("does nothing here" in problem for problem in built.problems)
    assert (outcome(built) != plain) is not is_reported


def test_the_frame_shows_the_sites_details(build_with):
    settings = """
site_description: Games & more
site_author: An author
copyright: "&copy; <b>Mine</b>"
repo_url: https://example.org/code
site_url: https://example.org/rules
"""
    built = build_with(settings, "favicon: art/icon.png")
    page = built.page("g/rules/index.html")
    assert page.xpath("//meta[@name='description']/@content") == ["Games & more"]
    assert page.xpath("//meta[@name='author']/@content") == ["An author"]
    assert page.xpath("//link[@rel='icon']/@href") == ["../../art/icon.png"]
    assert page.xpath("//link[@rel='canonical']/@href") == ["https://example.org/rules/g/rules/"]
    assert page.xpath("//footer//a[@href='https://example.org/code']/text()") == ["example.org"]
    assert "© Mine" in page.find(".//footer").text_content()
    assert b"<loc>https://example.org/rules/g/spells/%C3%A9clair/</loc>" in built.site.read(
        "sitemap.xml"
    )


def test_nav_gives_the_menu_its_titles_sections_and_links(build_with):
    nav = """
nav:
  - Start: index.md
  - Help:
      - Questions: help/ask.md
      - More:
          - Forum: https://example.org/forum
          - Map: map.pdf
  - Spoilers: [secret.md]
  - Our game: g/index.md
"""
    built = build_with(nav)
    assert built.problems == []
    assert built.menu() == [
        *[(0, "Start"), (0, "Help"), (1, "Questions"), (1, "More"), (2, "Forum"), (2, "Map")],
        *[(0, "Our game"), (0, "About")],
    ]
    assert {"https://example.org/forum", "../map.pdf"} < set(built.page().xpath("//nav//a/@href"))
    assert built.page("help/ask/index.html").findtext(".//title") == "Questions · Shelf"
    assert "map.pdf" in built.site.files


@pytest.mark.parametrize(
    ("item", "problem"),
    [
        ("abot.md", "`nav`: There is no page called 'abot.md'. Did you mean 'about.md'?"),
        ("Combat: g/rules.md", "`nav` does nothing for a game's pages. Order them with `pages`"),
    ],
)
def test_an_item_of_nav_that_cant_be_shown_is_reported(build_with, item, problem):
    [said] = build_with(f"nav:\n  - about.md\n  - {item}").problems
    assert said.startswith(f"mkdocs.yml:6: warning: {problem}")


def test_a_missing_stylesheet_or_icon_is_reported(build_with):
    styles = "extra_css: ['./_a.css?v=2', gone.css, 'https://example.org/a.css']"
    assert build_with(styles, "favicon: art/icn.png").problems == [
        "mkdocs.yml:3: warning: `theme.favicon`: There is no image called 'art/icn.png'. "
        "Did you mean 'art/icon.png'?",
        "mkdocs.yml:4: warning: 'gone.css' is not among your files, so no page can load it.",
    ]


def test_without_directory_urls_every_link_names_a_file(build_with):
    built = build_with("use_directory_urls: false")
    pages = {"index.html", "about.html", "help/index.html", "g/index.html", "g/spells/mend.html"}
    assert pages < set(built.site.pages)
    for file in built.site.pages:
        page = lxml.html.fromstring(built.site.read(file))
        page.make_links_absolute(f"https://site/{file}")
        named = {unquote(urlsplit(link).path[1:]) for _, _, link, _ in page.iterlinks()}
        assert named <= set(built.site.files), file


def test_materials_script_is_loaded_only_for_what_ours_does_not_do(build_with):
    def scripts(built):
        named = built.page().xpath("//body//script/@src")
        assert all(name.removeprefix("../") in built.site.files for name in named)
        return [name.rpartition("/")[2].partition(".")[0] for name in named]

    assert scripts(build_with()) == []
    assert scripts(build_with(theme="features: [content.code.copy]")) == ["bundle"]
    assert scripts(build_with("extra_javascript: [_a.js]")) == ["bundle", "_a"]


def test_an_authors_template_extends_the_frame(build_with):
    main = """
        {% extends "base.html" %}
        {% block announce %}{{ config.extra.news }} on {{ page.title }}{% endblock %}
        {% block extrahead %}<link rel="stylesheet" href="{{ 'extra.css' | url }}">{% endblock %}
    """
    files = {"overrides/main.html": main, "overrides/.secret.css": ""}
    built = build_with("extra: {news: Hello}", "custom_dir: overrides", files)
    page = built.page()
    assert built.problems == []
    assert page.find_class("md-banner")[0].text_content().strip() == "Hello on About"
    assert "../extra.css" in page.xpath("//link/@href")
    assert page.xpath("//nav[@id='rw-menu']")
    assert {"extra.css", "main.html", ".secret.css"} & set(built.site.files) == {"extra.css"}


@pytest.mark.parametrize(
    "mistake", ["{% if %}", "{{ 1 / 0 }}", "{{ 1 / (page.title != 'Rules') }}"]
)
def test_a_mistake_in_an_authors_template_has_its_line(project, write, run, mistake):
    settings = "site_name: A\nplugins: [rulewright]\ntheme: {name: material, custom_dir: own}"
    write({"mkdocs.yml": settings, "own/main.html": f"A\n{mistake}"})
    status, said = run("check")
    assert (status, said.startswith("own/main.html:2: The theme's template stopped.")) == (1, True)


@pytest.mark.parametrize(
    ("excluded", "published"), [("own/b.css", {"a.css"}), ("own/", {"a.css", "b.css"})]
)
def test_a_theme_among_the_pages_keeps_its_excluded_files(build_with, excluded, published):
    files = {"docs/own/a.css": "", "docs/own/b.css": ""}
    built = build_with(f"exclude_docs: {excluded}", "custom_dir: docs/own", files)
    assert {"a.css", "b.css"} & set(built.site.files) == published


def test_no_extension_copies_a_private_picture_into_a_page(build_with):
    settings = "exclude_docs: gm.png\nmarkdown_extensions: [pymdownx.b64: {base_path: docs}]"
    built = build_with(settings, files={"docs/gm.png": "Secret", "docs/about.md": "![](gm.png)"})
    assert built.page().xpath("//article//img") == []
    assert "`pymdownx.b64` does nothing here" in built.problems[-1]


def test_an_extension_that_fails_is_reported_at_its_page(build_with):
    settings = "markdown_extensions: [pymdownx.snippets: {check_paths: true}]"
    [problem] = build_with(settings, files={"docs/about.md": '--8<-- "gone.md"'}).problems
    assert problem.startswith("docs/about.md:1: A Markdown extension stopped on this page")


def test_the_characters_of_an_icon_font_stay_as_typed(build_with):
    icons = "".join(map(chr, range(0xE000, 0xE006)))
    page = build_with(files={"docs/about.md": f"# {icons}\n\n{{{{ contents() }}}}"}).page()
    assert page.findtext(".//h1") == page.findtext(".//nav//a[@aria-current]") == icons


def test_an_authors_links_and_page_not_found_follow_the_site(build_with):
    link = """{% block announce %}<a href="{{ 'help/ask/#a' | url }}"></a>{% endblock %}"""
    files = {"overrides/main.html": '{% extends "base.html" %}' + link}
    files["overrides/404.html"] = '{% extends "main.html" %}{% block content %}Lost{% endblock %}'
    settings = "use_directory_urls: false\nsite_url: https://example.org/rules/"
    built = build_with(settings, "custom_dir: overrides", files)
    assert built.page("about.html").xpath("//aside//a/@href") == ["./help/ask.html#a"]
    lost = built.page("404.html")
    assert lost.findtext(".//article").strip() == "Lost"
    assert "/rules/about.html" in lost.xpath("//nav//a/@href")


def test_a_partial_that_no_page_has_is_reported(build_with):
    files = {f"overrides/partials/{name}.html": "" for name in ("footer", "mine", "consent")}
    files["overrides/main.html"] = '{% include "partials/mine.html" %}'
    [problem] = build_with(theme="custom_dir: overrides", files=files).problems
    assert problem.startswith("overrides/partials/footer.html:1: warning: No page has this part")


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ("site_name: Again", "`site_name` is set twice"),
        ("nav: [Home: ]", "`nav`: 'Home' has no page after it."),
        ("extra: {analytics: G-1}", "It needs a `provider` under it."),
        ("extra: {analytics: {provider: google, feedback: {}}}", "feedback` does nothing here"),
    ],
)
def test_a_slip_in_the_settings_gets_a_warning(build_with, settings, problem):
    [said] = build_with(settings).problems
    assert (said.startswith("mkdocs.yml:4: warning: "), problem in said) == (True, True)


def test_text_in_the_settings_stays_as_typed(build_with):
    built = build_with("nav: [No: about.md]\ncopyright: 2026")
    assert (0, "No") in built.menu()
    assert "2026" in built.page().find(".//footer").text_content()


def test_listed_extensions_work_as_they_do_in_mkdocs(build_with):
    settings = "markdown_extensions: [pymdownx.tilde, smarty, toc: {permalink: true}]"
    built = build_with(settings, files={"docs/about.md": "# Us\n## A\n## B\nH~2~O -- wet"})
    page = built.page()
    assert (page.findtext(".//sub"), "– wet" in page.text_content()) == ("2", True)
    assert page.xpath("//article//h2/a/@data-sign") == ["¶", "¶"]
    assert "¶" not in page.text_content() + built.site.read("site-search.json").decode()


def test_settings_can_be_inherited_and_can_name_python(build_with, monkeypatch):
    monkeypatch.setenv("OWNER", "Someone")
    inherited = """
        copyright: !ENV OWNER
        markdown_extensions:
          toc:
            slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: fold}}
          pymdownx.snippets:
            base_path: !relative $config_dir/parts
    """
    files = {"base.yml": inherited, "parts/a.txt": "Included", "docs/about.md": '--8<-- "a.txt"'}
    text = build_with("INHERIT: base.yml", files=files).page().text_content()
    assert ("Someone" in text, "Included" in text) == (True, True)


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        (f"{THEME}\nplugins: [rulewright]\nsite_ulr: a", "4: There is no setting called"),
        (f"{THEME}\nplugins: [search]", "3: Add `rulewright` to the list of `plugins`."),
        ("theme: mkdocs\nplugins: [rulewright]", "2: Rulewright needs the Material theme."),
        (f"{THEME}\nplugins: [rulewright]\ndocs_dir: gone", "4: `docs_dir`: The path"),
        (f"{THEME}\nextra: !!python/object/apply:int [a]", "1: These settings can't be read"),
        (f"{THEME}\nplugins: a: b", "3: These settings can't be read: mapping values"),
        (f"{THEME}\nplugins: [rulewright]\nmarkdown_extensions: [nope]", "4: `markdown_"),
        (f"{THEME}\nplugins: [rulewright]\nsite_url: example.org", "4: `site_url`: 'example.org'"),
        (f"{THEME}\nplugins: [rulewright]\nextra_css: a.css", "4: `extra_css`: This must be a"),
        (f"{THEME}\nplugins: [rulewright]\nnav: [[1]]", "4: `nav`: Write a list of pages"),
        (f"{THEME}\nplugins: [rulewright]\nnav: &a [*a]", "4: `nav`: Write a list of pages"),
        (f"{THEME}\nplugins: [rulewright]\nINHERIT: mkdocs.yml", "4: `INHERIT` goes through"),
        (
            "plugins: [rulewright]\ntheme: {name: material, language: xx}",
            "3: `theme.language`: 'xx' is",
        ),
    ],
)
def test_mistakes_in_the_settings(project, write, run, settings, problem):
    write({"mkdocs.yml": f"site_name: A\n{settings}"})
    status, said = run("check", "--strict")
    assert (status, said.count("\n")) == (1, 1), said
    assert said.startswith(f"mkdocs.yml:{problem}")
