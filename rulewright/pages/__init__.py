"""From a project's files to linked pages of HTML. It knows nothing of any site builder."""

from rulewright.pages.page import Page
from rulewright.pages.publication import Publication
from rulewright.pages.publish import publish
from rulewright.pages.volume import Volume

__all__ = ["Page", "Publication", "Volume", "publish"]
