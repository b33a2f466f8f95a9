"""Reads a mkdocs.yml as MkDocs would, but without MkDocs, and with the line of every setting."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from yaml_env_tag import construct_env_tag  # type: ignore[import-untyped]

from rulewright.problems import AuthorError, Keys, Place, Problem, Problems
from rulewright.reading.files import read_text
from rulewright.reading.yaml_file import MAX_DEPTH, Document

MAX_INHERITED = 20

_INHERIT = "INHERIT"
# If one of these were set twice, the files under the first would be published.
_SET_ONCE = ("exclude_docs", "draft_docs")


class _Loader(yaml.Loader):
    """Knows MkDocs's tags. Like MkDocs, it runs the Python that a `!!python` tag names."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        # A key is text, even where `nav` gives a page a title such as "No".
        for key, _ in node.value:
            if key.tag == "tag:yaml.org,2002:bool":
                key.tag = self.DEFAULT_SCALAR_TAG
        return super().construct_mapping(node, deep)


class _LoaderOfStrangers(yaml.SafeLoader):
    """Reads `!ENV`, and passes over every other tag."""


def _relative_path(loader: yaml.Loader, node: yaml.Node) -> str:
    """MkDocs's `!relative $config_dir/...`, for a folder that is found from the settings."""
    start, _, rest = str(node.value).partition("/")
    if start not in ("$config_dir", "$docs_dir"):
        problem = "After !relative, write a path that starts with $config_dir or $docs_dir"
        raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)
    return f"{start}/{rest}"


_Loader.add_constructor("!ENV", construct_env_tag)
_Loader.add_constructor("!relative", _relative_path)
_LoaderOfStrangers.add_constructor("!ENV", construct_env_tag)
_LoaderOfStrangers.add_multi_constructor("", lambda *_: None)


def read_settings_file(
    file: Path, problems: Problems, *, may_run_code: bool
) -> tuple[Document, list[Path]]:
    """The settings in `file` merged over those that it inherits, and the files that were read.

    Raises AuthorError if a file is not YAML, or is not keys and values. A setting that is set
    twice is a warning in `problems`.
    """
    files = [file]
    settings = _parse(file, problems, may_run_code)
    while _INHERIT in settings.data:
        if len(files) > MAX_INHERITED:
            problem = f"`{_INHERIT}` goes through over {MAX_INHERITED} files. Is it a circle?"
            raise AuthorError(Problem(settings.place(_INHERIT), problem))
        files.append(files[-1].parent / str(settings.data.pop(_INHERIT)))
        if not files[-1].is_file():
            problem = f"`{_INHERIT}`: There is no file called '{files[-1].name}'."
            raise AuthorError(Problem(settings.place(_INHERIT), problem))
        inherited = _parse(files[-1], problems, may_run_code)
        settings = Document(
            _merged(inherited.data, settings.data), inherited.places | settings.places
        )
    return settings, files


def _parse(file: Path, problems: Problems, may_run_code: bool) -> Document:
    text = read_text(file)
    loader = _Loader(text) if may_run_code else _LoaderOfStrangers(text)
    try:
        node = loader.get_single_node()
        places = dict(_places_in(node, (), file)) if node else {}
        _report_repeats(node, file, problems)
        data = loader.construct_document(node) if node else {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problem = f"These settings can't be read: {error.problem}."
        raise AuthorError(Problem(Place(file, line), problem)) from None
    except RecursionError:
        raise AuthorError(Problem(Place(file), f"This is nested over {MAX_DEPTH} deep.")) from None
    except AuthorError:
        raise
    except Exception as error:  # A `!!python` tag runs a program, which can fail as any can.
        raise AuthorError(Problem(Place(file), f"These settings can't be read: {error}.")) from None
    if not isinstance(data, dict):
        problem = "This file must hold keys and values, such as `site_name: My Games`."
        raise AuthorError(Problem(Place(file), problem))
    return Document(data, {(): Place(file)} | places)


def _places_in(top: yaml.Node, keys: Keys, file: Path) -> Iterator[tuple[Keys, Place]]:
    # An alias leads to a node that has been seen, and following it could go on for ever.
    waiting, seen = [(keys, top)], set()
    for keys, node in waiting:
        if id(node) in seen or isinstance(node, yaml.ScalarNode):
            continue
        seen.add(id(node))
        for index, member in enumerate(node.value):
            if isinstance(node, yaml.MappingNode):
                start, value = member
                inner = (*keys, str(start.value))
            else:
                start, value, inner = member, member, (*keys, index)
            yield inner, Place(file, start.start_mark.line + 1)
            waiting.append((inner, value))


def _report_repeats(top: yaml.Node | None, file: Path, problems: Problems) -> None:
    seen = set()
    for key, _ in top.value if isinstance(top, yaml.MappingNode) else []:
        if str(key.value) in seen:
            place = Place(file, key.start_mark.line + 1)
            message = f"`{key.value}` is set twice, and only the last would count. Join them."
            if key.value in _SET_ONCE:
                raise AuthorError(Problem(place, message))
            problems.warn(place, message)
        seen.add(str(key.value))


def _merged(inherited: Any, own: Any) -> Any:
    """Mappings are merged key by key. Anything else, such as a list, is replaced."""
    if not (isinstance(inherited, dict) and isinstance(own, dict)):
        return own
    return inherited | {key: _merged(inherited.get(key), value) for key, value in own.items()}
