"""`rulewright serve`."""

from argparse import Namespace
from pathlib import Path

from rulewright.preview.server import serve as serve_preview
from rulewright.problems import Problems
from rulewright.reading.project import read_project


def serve(options: Namespace) -> None:
    # Settings that can't be read are reported as the other commands report them.
    project = read_project(Path(), Problems())
    serve_preview(Path(), options.address or project.preview_address)
