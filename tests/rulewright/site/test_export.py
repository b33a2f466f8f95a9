import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.serving import Server
from tests.rulewright.site.outputs import contents

GAME = """
title: "Knave: <2>"
collections: {spells: spells.csv}
calculators:
  twice:
    inputs: {amount: {default: 2}}
    steps: {doubled: amount * 2}
    results: [doubled]
"""
PAGE = """
# Rules

\\*Plain\\* and [a spell](spells/éclair/).

```
a

  *b*
```
"""


@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
def test_the_export_builds_into_a_working_site(project, write, add_settings, run, browser, builder):
    write({"docs/g/game.yml": GAME, "docs/g/rules.md": PAGE, "docs/templates/a.md": ""})
    add_settings("site_url: https://example.org/sub/")
    assert (run("build")[0], run("export")[0]) == (0, 0)
    command = [sys.executable, "-m", builder, "build", "--strict"]
    subprocess.run(command, cwd=project / "export", check=True)

    ours, theirs = project / "site", project / "export" / "site"
    made, copied = contents(ours), contents(theirs)
    del made[".rulewright"]
    assert [name for name in made if copied.get(name) != made[name]] == []

    with Server({"/sub/": theirs}) as server, browser.new_page() as tab:
        tab.goto(f"{server.origin}/sub/g/")
        expect(tab).to_have_title("Knave: <2>")
        tab.locator("article").get_by_role("link", name="Calculators").click()
        tab.locator("[name=amount]").fill("21")
        expect(tab.locator("rules-calculator[data-live]")).to_contain_text("42")
        expect(tab.locator("rules-offline")).to_have_text("This game now works offline.")
        tab.context.set_offline(True)
        tab.goto(f"{server.origin}/sub/g/rules/")
        expect(tab.locator("article")).to_contain_text("*Plain* and a spell")


def test_a_mistake_leaves_the_last_export_whole(project, write, run):
    run("export", "out")
    write({"docs/g/rules.md": "{{ nothing }}"})
    assert run("export", "out")[0] == 1
    assert "First words." in (project / "out/docs/g/rules/index.html").read_text(encoding="utf-8")
