"""Puts a page's pieces into Material's template, or into the author's own that extends it."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PrefixLoader,
    TemplateNotFound,
    TemplateSyntaxError,
    pass_context,
)
from jinja2.runtime import Context
from markupsafe import escape

from rules_core.html import tag
from rulewright.compiled_templates import CompiledTemplates
from rulewright.markers import PIECE_END, PIECE_START
from rulewright.memory import Memory
from rulewright.pages.private_uses import text_of
from rulewright.pages.template_mistakes import failed_line
from rulewright.privacy import Privacy
from rulewright.problems import AuthorError, Place, Problem, Problems
from rulewright.project import Project, Script
from rulewright.reading.idle_settings import SCRIPTED_FEATURES
from rulewright.site.addresses import PageAddresses
from rulewright.site.bundle import HERE, MATERIAL
from rulewright.translations import has_own_translation, material_language
from rulewright.walking import walk

# These pieces are text, which a template escapes. The others are HTML.
_TEXTS = ("title", "window_title", "description", "canonical_url")
# These choose among Material's templates, so a slot can't stand for them.
_SETTINGS = ("language", "direction")
_SLOT = re.compile(f"{PIECE_START}([a-z_]+){PIECE_END}")
_NOT_RELATIVE = re.compile(r"[/#]|[a-z][a-z0-9+.-]*:", re.IGNORECASE)
# MkDocs does not publish these from a theme's folder.
_NOT_FOR_READERS = re.compile(r"\.(py|pyc|html|md)$|readme|^mkdocs_theme\.yml$|^locales/", re.I)
# Material's other partials are in its header, menu and footer, which ours replace.
_PARTIALS_IN_USE = tuple(
    f"partials/{name}" for name in ("consent", "icons", "integrations/", "javascripts/", "language")
)


class Theme:
    """Material's template and files, under the author's own.

    Of what MkDocs gives a template, it has `config`, `base_url` and the filters `url` and
    `script_tag`. Its `page` holds the pieces of the frame, which are also in `page.meta`.
    """

    def __init__(self, project: Project, addresses: PageAddresses, memory: Memory):
        self._project = project
        self._custom = project.theme.custom_folder
        material = FileSystemLoader(MATERIAL)
        own = FileSystemLoader([*filter(None, [self._custom]), HERE / "theme"])
        self._templates = Environment(
            loader=ChoiceLoader([own, material, PrefixLoader({"material": material})]),
            auto_reload=False,
            bytecode_cache=memory.recall("compiled theme", None, CompiledTemplates),
        )
        self._templates.filters |= {"url": _url, "script_tag": _script_tag}
        self._has_material_script = _needs_material_script(project)
        self._templates.globals |= {
            "addresses": addresses,
            "has_material_script": self._has_material_script,
        }
        self._outlines: dict[tuple[str, ...], list[str]] = {}

    def page(self, pieces: Mapping[str, str], root: str) -> bytes:
        """A whole page. `root` leads from it to the site's root.

        Raises RulesError if one of the author's templates fails.
        """
        if self._custom:
            return self._render("main.html", pieces, root).encode()
        # Our own template only sets the pieces in place. So it is run once, with a slot for each.
        settings = {name: pieces[name] for name in _SETTINGS}
        key = (root, *settings.values(), *(name for name in pieces if pieces[name]))
        if key not in self._outlines:
            slots = {name: pieces[name] and f"{PIECE_START}{name}{PIECE_END}" for name in pieces}
            self._outlines[key] = _SLOT.split(self._render("main.html", slots | settings, root))
        parts = self._outlines[key].copy()
        parts[1::2] = [escape(pieces[n]) if n in _TEXTS else pieces[n] for n in parts[1::2]]
        return "".join(parts).encode()

    def page_not_found(self, pieces: Mapping[str, str], root: str) -> bytes:
        """As `page`, for 404.html. Ours needs no pieces, but the author's may extend the frame."""
        return self._render("404.html", pieces, root).encode()

    def check_partials(self, problems: Problems) -> None:
        """Warn of each of the author's partials that no template includes."""
        if self._custom is None:
            return
        templates = {file: text_of(file) for file in walk(self._custom) if file.suffix == ".html"}
        for file in templates:
            name = file.relative_to(self._custom).as_posix()
            is_idle = name.startswith("partials/") and not name.startswith(_PARTIALS_IN_USE)
            if is_idle and not any(name in text for text in templates.values()):
                advice = "Fill one of the blocks in main.html instead"
                problems.warn(Place(file), f"No page has this part of the theme. {advice}.")

    def files(self, privacy: Privacy) -> dict[str, Path]:
        """Those of Material's files that the pages load, and the author's, by path in the site."""
        wanted = ["assets/stylesheets/main.*.css"]
        if self._has_material_script:
            wanted.append("assets/javascripts/bundle.*.js")
        material = (file for pattern in wanted for file in MATERIAL.glob(pattern))
        files = {file.relative_to(MATERIAL).as_posix(): file for file in material}
        return files | dict(self._authors_files(privacy))

    def _authors_files(self, of_pages: Privacy) -> Iterator[tuple[str, Path]]:
        folder, project = self._custom, self._project
        if folder is None:
            return
        rules = [Privacy(folder, project.excluded.match, project.drafted.match)]
        # A theme that is among the pages is often excluded whole, so as not to be published twice.
        if not of_pages.reason(folder / "main.html"):
            rules.append(of_pages)
        for file in walk(folder):
            name = file.relative_to(folder).as_posix()
            is_private = any(privacy.reason(file) for privacy in rules)
            if file.is_file() and not _NOT_FOR_READERS.search(name) and not is_private:
                yield name, file

    def _render(self, template: str, pieces: Mapping[str, str], root: str) -> str:
        page = {"meta": pieces, "toc": [], "is_homepage": pieces.get("url") == "", **pieces}
        config = _config(self._project, pieces["language"], pieces["direction"])
        try:
            found = self._templates.get_template(template)
            return found.render(page=page, config=config, base_url=root[:-1])
        except TemplateNotFound as error:
            # Material has a template for each provider of analytics.
            problem = (
                f"The theme has no '{error.name}'. Check the setting or template that names it."
            )
            raise AuthorError(Problem(self._place_of(error), problem)) from None
        except Exception as error:  # A template is a program, and can fail as any program can.
            problem = f"The theme's template stopped. {type(error).__name__}: {error}"
            raise AuthorError(Problem(self._place_of(error), problem)) from None

    def _place_of(self, error: Exception) -> Place:
        """The author's template that was running, or else the settings that Material read."""
        if isinstance(error, TemplateSyntaxError) and error.filename:
            return Place(Path(error.filename), error.lineno)
        own = walk(self._custom) if self._custom else ()
        return failed_line(error, own) or self._project.place("theme")


def _needs_material_script(project: Project) -> bool:
    """Our scripts do all that a site needs, but the author's own additions may rely on it."""
    theme = project.theme
    return bool(
        theme.scripts
        or theme.custom_folder
        or set(theme.features).intersection(SCRIPTED_FEATURES)
        or theme.config.get("extra", {}).get("consent")
        or project.markdown_extensions.get("pymdownx.superfences", {}).get("custom_fences")
    )


def _config(project: Project, language: str, direction: str) -> dict[str, Any]:
    """The settings as templates read them, less those of Material's that would half apply."""
    theme = project.theme
    return {
        "extra": {},
        **theme.config,
        "site_name": project.title,
        "site_url": project.site_url,
        "extra_css": theme.stylesheets,
        "extra_javascript": theme.scripts,
        "plugins": {},
        "theme": {
            "icon": {},
            **theme.config.get("theme", {}),
            "language": _translation(project, language),
            "direction": direction,
            "features": [each for each in theme.features if each in SCRIPTED_FEATURES],
            "palette": None,
        },
    }


def _translation(project: Project, language: str) -> str:
    """The name of the file that Material's words come from, for a page in `language`."""
    theme = project.theme
    typed = str(theme.config.get("theme", {}).get("language"))
    if language == theme.language and has_own_translation(theme.custom_folder, typed):
        return typed
    return material_language(language)


@pass_context
def _url(context: Context, path: str) -> str:
    """An address for a page or a file that is named from the site's root."""
    if _NOT_RELATIVE.match(path):
        return path
    return f"{context['base_url']}/{context['addresses'].link(path)}"


@pass_context
def _script_tag(context: Context, script: Script | str) -> str:
    path, attributes = script if isinstance(script, Script) else (script, {})
    return tag("script", src=_url(context, path), **attributes)
