import inspect
import subprocess
import sys

import pytest
from mkdocs.plugins import EVENTS

from rulewright.mkdocs_plugin import plugin
from tests.rulewright.site.outputs import contents, mkdocs


def test_mkdocs_builds_the_same_site_and_is_as_strict(project, write, add_settings, run):
    add_settings("site_url: https://example.org/a\nnav: [g/index.md]")
    run("build")
    assert mkdocs("build", "--strict", "--site-dir", "other").returncode == 0
    assert contents(project / "other") == contents(project / "site")
    write({"docs/g/more.md": "\n[a](gone.md)"})
    failed = mkdocs("build", "--strict", "--site-dir", "other")
    assert (failed.returncode, "Traceback" in failed.stderr) == (1, False)
    assert "more.md:1: warning: Dead link." in failed.stderr
    assert contents(project / "other") == contents(project / "site")


def test_an_option_of_mkdocs_overrides_the_settings(project):
    assert mkdocs("build", "--no-directory-urls").returncode == 0
    assert "First words." in (project / "site/g/rules.html").read_text("utf-8")


def test_another_plugins_warning_in_a_strict_build_leaves_the_last_site_whole(
    project, write, add_settings, run
):
    run("build")
    before = contents(project / "site")
    hook = "import logging\ndef on_env(env, **_): logging.getLogger('mkdocs.a').warning('Mind!')"
    write({"hook.py": hook, "docs/g/rules.md": "Changed"})
    add_settings("hooks: [hook.py]")
    failed = mkdocs("build", "--strict")
    assert (failed.returncode, "Mind!" in failed.stderr) == (1, True)
    assert contents(project / "site") == before


def test_a_hook_can_work_on_the_finished_files(project, write, add_settings, run):
    hook = """
        from pathlib import Path
        def on_post_build(config):
            page = Path(config.site_dir, "g/rules/index.html")
            page.write_bytes(page.read_bytes().replace(b"First", b"Last"))
    """
    write({"hook.py": hook})
    add_settings("hooks: [hook.py]")
    assert mkdocs("build", "--strict").returncode == 0
    assert "Last words." in (project / "site/g/rules/index.html").read_text("utf-8")
    assert "mkdocs.yml:4: warning: `hooks` does nothing here. Only `mkdocs`" in run("build")[1]


@pytest.mark.parametrize("plugins", ["blog, rulewright", "rulewright, blog", "tags, rulewright"])
def test_a_plugin_that_works_on_pages_gets_a_warning(project, write, run, plugins):
    run("build", "--strict")
    sources, name = contents(project / "docs"), plugins.replace("rulewright", "").strip(", ")
    write({"mkdocs.yml": f"site_name: Shelf\ntheme: material\nplugins: [{plugins}]"})
    done = mkdocs("build", "--site-dir", "other")
    assert (done.returncode, f"{name}` does nothing here" in done.stderr) == (0, True), done.stderr
    assert contents(project / "other") == contents(project / "site")
    assert contents(project / "docs") == sources
    assert f"mkdocs.yml:3: warning: `{name}` does nothing here" in run("check")[1]


def test_the_search_plugin_is_passed_over_in_silence(project, write, run):
    write({"mkdocs.yml": "site_name: Shelf\ntheme: material\nplugins: [search, rulewright]"})
    assert (mkdocs("build", "--strict").returncode, run("check", "--strict")[0]) == (0, 0)
    assert not (project / "site/search").exists()


def test_the_plugin_is_short_and_has_only_hooks_that_mkdocs_documents():
    hooks = {name for name in vars(plugin.RulewrightPlugin) if not name.startswith("_")}
    assert hooks - {"config_class"} <= {f"on_{event}" for event in EVENTS}
    assert len(inspect.getsource(plugin).splitlines()) < 100


@pytest.mark.parametrize("command", ["check", "pdf", "calc g twice", "build", "export"])
def test_our_own_commands_do_not_import_mkdocs(project, write, command):
    write({"docs/g/game.yml": "title: T\ncalculators: {twice: {steps: {two: 1 + 1}}}"})
    code = (
        "import sys, rulewright.cli; sys.modules['mkdocs'] = None; sys.exit(rulewright.cli.main())"
    )
    done = subprocess.run([sys.executable, "-c", code, *command.split()], capture_output=True)
    assert done.returncode == 0, done.stderr
