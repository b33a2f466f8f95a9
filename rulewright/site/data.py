"""The JSON files of a volume, which our scripts and other people's programs read."""

import json

from rules_core.collections import Collection
from rulewright.pages import Volume
from rulewright.reading.game import GameSource
from rulewright.site.addresses import PageAddresses, way_up_from
from rulewright.site.bundle import app_bundle


def as_json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


def rules_json(volume: Volume, source: GameSource) -> bytes:
    rules = source.game.rules
    # Even the name of a draft may give something away.
    listed = [name for name in rules.pages if name not in volume.unpublished]
    return as_json(rules.replace(pages=listed).to_json())


def entries_json(source: GameSource, collection: Collection) -> bytes:
    rules = source.game.rules
    credits = {"source": rules.source, "licence": rules.licence}
    given = {key: credit.to_json() for key, credit in credits.items() if credit}
    entries = {id: entry.fields for id, entry in collection.entries.items()}
    return as_json({**given, "entries": entries})


def manifest_json(volume: Volume, logo: str, addresses: PageAddresses) -> bytes:
    """What lets a reader add the volume to their home screen."""
    root, ours = way_up_from(volume.path), app_bundle().folder
    icons = [{"src": root + logo, "sizes": "any"}]
    if logo.startswith(ours):
        icons.append({"src": f"{root}{ours}icon.png", "sizes": "512x512"})
    manifest = {
        "name": volume.title,
        "start_url": f"./{addresses.link('')}",
        "scope": root,
        "display": "standalone",
        "background_color": "#faf6ee",
        "theme_color": "#26201b",
        "icons": icons,
    }
    return as_json(manifest)
