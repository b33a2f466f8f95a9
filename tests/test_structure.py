"""What holds across the three packages, beyond what the import check can say."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[1]
PACKAGES = ("rules_core", "macros", "rulewright")


def test_each_public_class_has_a_name_of_its_own():
    files_by_name = defaultdict(list)
    for package in PACKAGES:
        for file in (ROOT / package).rglob("*.py"):
            for node in ast.parse(file.read_text(encoding="utf-8")).body:
                if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                    files_by_name[node.name].append(file.relative_to(ROOT).as_posix())
    assert files_by_name["Game"] == ["rules_core/game.py"]
    assert {name: files for name, files in files_by_name.items() if len(files) > 1} == {}


def test_no_module_imports_itself_by_any_route():
    """The import check compares siblings, so it misses a circle through an `__init__.py`."""
    graph = grimp.build_graph(*PACKAGES, exclude_type_checking_imports=False, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # A circle raises, and is named.
    assert order.index("rules_core.values") < order.index("rules_core.game")
