"""Deals with a project's other plugins and hooks, which get finished files and no pages."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import PluginCollection

from rulewright.reading.idle_settings import BUILT_IN_PLUGINS

log = logging.getLogger("mkdocs.plugins.rulewright")

_PAGE_EVENTS = (
    *("on_nav", "on_pre_page", "on_page_read_source", "on_page_markdown", "on_page_content"),
    *("on_page_context", "on_post_page"),
)


def leave_out_page_plugins(config: MkDocsConfig) -> None:
    """Warn of each plugin that works on pages, and drop it, since some fail if they find none."""
    kept = PluginCollection()
    for name, plugin in config.plugins.items():
        if not any(hasattr(plugin, event) for event in _PAGE_EVENTS):
            kept[name] = plugin
        elif name not in BUILT_IN_PLUGINS:
            reason = "It works on pages, and Rulewright gives MkDocs only finished files"
            log.warning(f"`{name}` does nothing here. {reason}.")
    config.plugins = kept


class _Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.records: list[logging.LogRecord] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.records.append(record)


@contextmanager
def warnings_logged() -> Iterator[list[logging.LogRecord]]:
    """A list that gains each warning that MkDocs or a plugin logs during the block."""
    collector = _Collector()
    logging.getLogger("mkdocs").addHandler(collector)
    try:
        yield collector.records
    finally:
        logging.getLogger("mkdocs").removeHandler(collector)
