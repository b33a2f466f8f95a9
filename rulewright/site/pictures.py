"""Finds the logo for a volume's header, and the icon for its browser tab."""

from pathlib import Path
from typing import NamedTuple

from rules_core.errors import UnknownNameError
from rulewright.pages import Publication, Volume
from rulewright.pages.paths import site_path
from rulewright.pages.web_files import IMAGES
from rulewright.problems import Place, Problems
from rulewright.site.bundle import app_bundle


class Pictures(NamedTuple):
    """By their paths from the site's root."""

    logo: str
    icon: str


def pictures_of(publication: Publication, volume: Volume, problems: Problems) -> Pictures:
    """A game's own logo is both. Otherwise each is the site's, or else ours."""
    project, site = publication.project, publication.volumes[0]

    def of_site(setting: str, name: str | None) -> str | None:
        place = project.place("theme", setting)
        return name and _claim(name, setting, place, site, publication, problems)

    logo = of_site("logo", project.theme.logo) or f"{app_bundle().folder}icon.svg"
    icon = of_site("favicon", project.theme.favicon) or logo
    if volume.source and (name := volume.source.game.rules.look.logo):
        place = volume.source.document.place("look", "logo")
        logo = icon = _claim(name, "logo", place, volume, publication, problems) or logo
    return Pictures(logo, icon)


def _claim(
    name: str, use: str, place: Place, volume: Volume, publication: Publication, problems: Problems
) -> str | None:
    """Publish the picture called `name` in the volume's folder, or report that there is none."""
    images = [
        path.removeprefix(volume.path)
        for path in [*publication.files, *publication.unlinked]
        if path.startswith(volume.path) and Path(path).suffix.lower() in IMAGES
    ]
    if (path := site_path(Path(name).as_posix())) in images:
        publication.claim(volume.path + path)
        return volume.path + path
    if reason := publication.privacy.reason(volume.folder / name):
        problems.error(place, f"'{name}' {reason}, so it can't be the {use}.")
    elif use == "favicon":
        # The site is whole without one.
        problems.warn(place, UnknownNameError("image", name, images).prefixed("`theme.favicon`:"))
    else:
        problems.error(place, UnknownNameError("image", name, images))
    return None
