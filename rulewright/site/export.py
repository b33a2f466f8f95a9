"""Writes the site as a plain project, which MkDocs and Zensical build with no plugin."""

from pathlib import Path

import yaml

from rulewright.project import CONFIG_FILE, Project
from rulewright.site.files import Site

# A builder writes these from its theme's templates, over any that it has copied.
_FROM_THE_THEME = ("404.html", "sitemap.xml")


def export(site: Site, project: Project, folder: Path) -> None:
    """The finished files go in `docs`. There is no Markdown, so a builder has only to copy them."""
    site.write_to(folder / "docs")
    (folder / "theme").mkdir()
    for name in site.files.keys() & _FROM_THE_THEME:
        template = b"{% raw %}" + site.read(name) + b"{% endraw %}"
        (folder / "theme" / name).write_bytes(template)
    settings = {
        "site_name": site.title,
        **({"site_url": project.site_url} if project.site_url else {}),
        "theme": {"name": None, "custom_dir": "theme"},
        "plugins": [],
        # MkDocs would otherwise leave out a folder of that name.
        "exclude_docs": "!/templates/",
    }
    written = yaml.safe_dump(settings, sort_keys=False, allow_unicode=True)
    (folder / CONFIG_FILE).write_text(written, encoding="utf-8")
