"""Imports run one way, as docs/architecture.md says."""

import ast
import sys
from graphlib import TopologicalSorter

import pytest

from .support.process import ROOT

MAY_IMPORT = {
    "engine": set(),
    "solver": {"engine"},
    "protocols": set(),
    "play": {"engine", "solver"},
    "views": {"play", "engine", "solver", "protocols"},
    "store": {"play", "engine"},
    "net": {"views", "play", "protocols"},
}
INPUT_AND_OUTPUT = {"asyncio", "socket", "sqlite3", "time", "os", "logging", "pathlib"}
SOURCES = sorted([*ROOT.glob("server/**/*.py"), *ROOT.glob("client/*.py")])


def module_of(path):
    return path.relative_to(ROOT).with_suffix("").parts


def imports(path, nodes):
    """Each imported name as (is relative, its dotted parts)."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from ((False, tuple(alias.name.split("."))) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = module_of(path)[: -node.level] if node.level else ()
            base += tuple(node.module.split(".")) if node.module else ()
            yield from ((bool(node.level), (*base, alias.name)) for alias in node.names)


def tree(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def test_absolute_imports_are_of_the_standard_library_alone():
    used = {parts[0] for path in SOURCES for ours, parts in imports(path, ast.walk(tree(path))) if not ours}
    assert used and used <= sys.stdlib_module_names


def test_every_folder_is_a_layer():
    assert {path.parent.name for path in ROOT.glob("server/*/__init__.py")} == MAY_IMPORT.keys()


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_below_it(layer):
    for path in ROOT.glob(f"server/{layer}/**/*.py"):
        for ours, parts in imports(path, ast.walk(tree(path))):
            if ours:
                assert parts[1] in MAY_IMPORT[layer] | {layer}, path
            else:
                assert layer in ("net", "store") or parts[0] not in INPUT_AND_OUTPUT, path


def test_no_modules_import_each_other():
    modules = set(map(module_of, SOURCES))
    graph = {
        module_of(path): {
            parts if parts in modules else parts[:-1] for _, parts in imports(path, tree(path).body)
        }
        for path in SOURCES
    }
    assert modules <= set(TopologicalSorter(graph).static_order())  # a cycle raises
