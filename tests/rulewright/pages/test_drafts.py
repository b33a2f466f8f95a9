import pytest


@pytest.mark.parametrize(
    ("opening", "is_published"),
    [
        ("---\ndraft: true\n---", False),
        ("---\ntitle: A\ndraft: 'Yes'\n---", False),
        ('---\n"draft": true\n---', False),
        ("<!-- A note -->\n---\ndraft: true\n---", False),
        ("---\ndraft: true\n---\n{{ unfinished %%", False),
        ("---\ndraft: no\n---", True),
        ("---\ncraft: Smithing\ndraft_notes: None\n---", True),
        ("A rule.\n\ndraft: true", True),
        ("```\n---\ndraft: true\n---\n```", True),
    ],
)
def test_a_draft_is_left_out(publish_game, opening, is_published):
    site = publish_game({"p.md": f"{opening}\nText"}, "pages: [p.md]")
    assert ("g/p/" in site.pages, site.problems) == (is_published, [])


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("Draft: true", "`Draft` does not keep a page private. Did you mean `draft`?"),
        ("drafts: soon", "`drafts` does not keep"),
        ("darft: yes", "`darft` does not keep"),
        ("is_draft: true", "`is_draft` does not keep"),
        ("draft: ture", "`draft` must be true or false"),
        ("draft:", "`draft` must be true or false"),
        ("draft: 1", "`draft` must be true or false"),
        ("draft:true", "To make this page a draft"),
        ("draft = true", "To make this page a draft"),
    ],
)
def test_a_slip_does_not_publish_the_page(publish_game, line, problem):
    [found] = publish_game({"p.md": f"---\n{line}\n---\nText"}).problems
    assert found.startswith(f"p.md:2: {problem}")


@pytest.mark.parametrize(
    "opening",
    [
        "---\ntitle: A\ndraft: true",
        "---\n\ndraft: true # for now",
        "---\nLast edited: May\ndraft: true # until June\n---",
        '+++\ntitle = "A"\ndraft = true\n+++',
        "# Title\n---\ndraft: true\n---",
        "---\n---\ndraft: true",
    ],
)
def test_front_matter_that_is_not_read_does_not_publish_a_draft(publish_game, opening):
    [found] = publish_game({"p.md": f"{opening}\n\nText"}).problems
    assert found.startswith("p.md:3: To make this page a draft")


def test_a_folder_whose_index_is_a_draft_gets_a_list_of_its_pages(publish_game):
    files = {"a/index.md": "---\ndraft: true\n---\n# Mine", "a/README.md": "# Read", "a/b.md": ""}
    site = publish_game(files)
    assert (site.pages["g/a/"].title, site.problems) == ("A", [])
    assert site.pages["g/a/"].body.xpath(".//a/@href") == ["site:g/a/b/"]


def test_front_matter_may_open_with_a_key_of_several_words(publish_game):
    site = publish_game({"p.md": "---\nlast edited: May\ndraft: true # until June\n---\nText"})
    assert ("g/p/" in site.pages, site.problems) == (False, [])
