"""The MkDocs plugin. It hands MkDocs our finished files, which MkDocs has only to copy."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from pathspec import GitIgnoreSpec

from rules_core import RulesError
from rulewright.mkdocs_plugin.other_plugins import leave_out_page_plugins, log, warnings_logged
from rulewright.mkdocs_plugin.serving import ServedSite
from rulewright.output import Delivery
from rulewright.problems import Problems
from rulewright.reading.project import read_project_file
from rulewright.site.build import Builder


class RulewrightPlugin(BasePlugin):  # type: ignore[type-arg,no-untyped-call]
    def __init__(self) -> None:
        self._served: ServedSite | None = None
        self._cleanup = ExitStack()

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._served = ServedSite() if command == "serve" else None

    @event_priority(100)  # Before any other plugin notes where the site is written.
    def on_config(self, config: MkDocsConfig) -> None:
        self._problems = Problems()
        self._warnings = self._cleanup.enter_context(warnings_logged())
        leave_out_page_plugins(config)
        if self._served:
            return
        try:
            self._project = read_project_file(Path(config.config_file_path), self._problems)
            delivery = Delivery(self._project, Path(config.site_dir), "build")
            self._delivery = self._cleanup.enter_context(delivery)
        except (RulesError, OSError) as error:
            raise PluginError(str(error)) from None
        # MkDocs empties the folder that it writes to, so it is given another until it is done.
        self._cleanup.callback(setattr, config, "site_dir", config.site_dir)
        config.site_dir = str(delivery.staging)

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        # The pages, the menu and the theme are in our files already.
        config.exclude_docs = GitIgnoreSpec.from_lines(["*"])
        config.nav = None
        config.extra_templates = []
        config.theme.dirs.clear()
        config.theme.static_templates.clear()
        try:
            self._contents = self._served.contents(config) if self._served else self._build(config)
        except RulesError as error:
            raise PluginError(str(error)) from None

    def _build(self, config: MkDocsConfig) -> dict[str, bytes]:
        # MkDocs's command line, or a plugin, may have changed these.
        site_url, links_to_folders = config.site_url or None, config.use_directory_urls
        project = replace(self._project, site_url=site_url, links_to_folders=links_to_folders)
        site = Builder().site(project, self._problems)
        self._problems.raise_if_fatal(config.strict)
        for problem in self._problems:
            log.warning(problem)
        return dict(site.contents())

    @event_priority(100)  # Other plugins then see these files, and none of the author's sources.
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        return Files(
            File.generated(config, path, content=content, inclusion=InclusionLevel.INCLUDED)
            for path, content in self._contents.items()
        )

    @event_priority(-100)  # After every other plugin has added its files.
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        with self._cleanup:
            if self._served:
                self._served.add_pdfs_later(Path(config.site_dir))
            # A strict MkDocs fails only after this, if it or another plugin has warned of anything.
            elif not (config.strict and self._warnings):
                try:
                    self._delivery.finish()
                except RulesError as error:
                    raise PluginError(str(error)) from None

    def on_build_error(self, *, error: Exception) -> None:
        self._cleanup.close()

    def on_shutdown(self) -> None:
        self._cleanup.close()  # An interruption is no error to MkDocs.
