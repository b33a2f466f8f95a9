"""Reports each setting in mkdocs.yml that Rulewright does not know, or that does nothing."""

from collections.abc import Mapping

from rules_core.errors import UnknownNameError
from rulewright.problems import Keys, Problems
from rulewright.reading.yaml_file import Document

# Material's script does these. Any other feature of Material's is part of its menu or its search.
SCRIPTED_FEATURES = (
    *("announce.dismiss", "content.code.annotate", "content.code.copy", "content.code.select"),
    *("content.footnote.tooltips", "content.tabs.link", "content.tooltips"),
)
# Every site of ours does these.
_BUILT_IN_FEATURES = (
    *("navigation.footer", "navigation.indexes", "navigation.instant", "navigation.prune"),
    "toc.integrate",
)
# Every site has a search of its own.
BUILT_IN_PLUGINS = ("rulewright", "search", "material/search")

_USED = (
    *("copyright", "dev_addr", "docs_dir", "draft_docs", "exclude_docs", "extra", "extra_css"),
    *("extra_javascript", "hooks", "markdown_extensions", "nav", "plugins", "remote_branch"),
    *("remote_name", "repo_name", "repo_url", "site_author", "site_description", "site_dir"),
    *("site_name", "site_url", "strict", "theme", "use_directory_urls", "watch"),
)
_NO_EDIT_LINKS = "Pages have no link for editing"
_IDLE = {
    "edit_uri": _NO_EDIT_LINKS,
    "edit_uri_template": _NO_EDIT_LINKS,
    "extra_templates": "Your own HTML files are published as they are",
    "google_analytics": "Use `analytics` under `extra`",
    "not_in_nav": "The menu lists every page, whether or not `nav` does",
    "validation": "A dead link is always a warning",
}

_USED_IN_THEME = ("custom_dir", "direction", "favicon", "features", "language", "logo", "name")
_IDLE_IN_THEME = {
    "palette": "A game's colour is its `look`, and each reader chooses light or dark",
    "font": "The site brings its own fonts",
    "locale": "Use `language`",
    "static_templates": "Your own HTML files are published as they are",
}

_USED_IN_EXTRA = ("analytics", "annotate", "consent", "polyfills", "scope")
_IDLE_IN_EXTRA = ("alternate", "generator", "homepage", "social", "status", "tags", "version")

_FEATURES_OF_FRAME = ("content.action.", "header.", "navigation.", "search.", "toc.")
_OWN_FRAME = "The header, menu, search and footer are Rulewright's own"
_NO_TEMPLATE = "Only a template in your `custom_dir` could read it"


def check_settings(settings: Document, problems: Problems) -> None:
    """An unknown setting is an error, as it may be a slip for one that keeps files private."""

    def warn(reason: str, *keys: str | int, name: object = None) -> None:
        name = name or ".".join(map(str, keys))
        problems.warn(settings.place(*keys), f"`{name}` does nothing here. {reason}.")

    for key, value in settings.data.items():
        if key in _IDLE and value:
            warn(_IDLE[key], key)
        elif key not in (*_USED, *_IDLE):
            problems.error(settings.place(key), UnknownNameError("setting", key, _USED))
    if settings.data.get("repo_name") and not settings.data.get("repo_url"):
        warn("It needs `repo_url`", "repo_name")

    theme = _mapping(settings.data.get("theme"))
    has_templates = bool(theme.get("custom_dir"))
    for key, value in theme.items():
        if key in _IDLE_IN_THEME and value:
            warn(_IDLE_IN_THEME[key], "theme", key)
        elif key not in (*_USED_IN_THEME, *_IDLE_IN_THEME, "icon") and not has_templates:
            warn(_NO_TEMPLATE, "theme", key)
    for key in _mapping(theme.get("icon")).keys() - {"admonition", "annotation"}:
        warn(_OWN_FRAME, "theme", "icon", key)
    features = theme.get("features")
    for index, feature in enumerate(features if isinstance(features, list) else []):
        if feature not in (*SCRIPTED_FEATURES, *_BUILT_IN_FEATURES):
            is_of_frame = str(feature).startswith(_FEATURES_OF_FRAME)
            reason = _OWN_FRAME if is_of_frame else f"Choose from: {', '.join(SCRIPTED_FEATURES)}"
            warn(reason, "theme", "features", index, name=feature)

    extra = _mapping(settings.data.get("extra"))
    if extra.get("analytics") and not _mapping(extra["analytics"]).get("provider"):
        warn("It needs a `provider` under it", "extra", "analytics")
    if "feedback" in _mapping(extra.get("analytics")):
        warn(_OWN_FRAME, "extra", "analytics", "feedback")
    for key in extra if not has_templates else ():
        if key not in _USED_IN_EXTRA:
            warn(_OWN_FRAME if key in _IDLE_IN_EXTRA else _NO_TEMPLATE, "extra", key)


def check_plugins(settings: Document, plugins: Mapping[str, Keys], problems: Problems) -> None:
    """For our own commands, which run no plugin. `plugins` gives the keys that lead to each."""
    if "rulewright" not in plugins:
        problems.error(settings.place("plugins"), "Add `rulewright` to the list of `plugins`.")
    idle = {name: keys for name, keys in plugins.items() if name not in BUILT_IN_PLUGINS}
    if settings.data.get("hooks"):
        idle["hooks"] = ("hooks",)
    for name, keys in idle.items():
        reason = "Only `mkdocs` runs plugins and hooks, and it gives them no pages, only files"
        problems.warn(settings.place(*keys), f"`{name}` does nothing here. {reason}.")


def _mapping(value: object) -> dict[str, object]:
    return value if isinstance(value, dict) else {}
