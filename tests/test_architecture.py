"""Imports run one way, as docs/architecture.md says."""

import ast
import re
import sys
from functools import cache
from graphlib import CycleError, TopologicalSorter
from importlib import import_module

import pytest

from server.frontends.words import event_wording
from server.play.events.base import Event

from .support.process import ROOT

MAY_IMPORT = {
    "engine": set(),
    "solver": {"engine"},
    "protocols": set(),
    "play": {"engine", "solver"},
    "games": {"play", "engine", "solver"},
    "rooms": {"play", "engine", "solver"},
    "commands": {"games", "rooms", "play", "engine", "solver"},
    "frontends": {"commands", "games", "play", "engine", "solver", "protocols"},
    "store": {"play", "engine"},
    "net": {"frontends", "play", "protocols"},
    "website": {"play", "engine", "protocols"},
    "ops": {"net", "store", "games", "rooms", "play", "protocols"},
}
# All that a view may know of the game. None of it can reach a session, or a mine that is hidden.
VIEWS_MAY_IMPORT = {
    "play": {
        "events",
        "language.notation",
        "interfaces",
        "alarm",
        "message",
        "players.preferences",
        "persistence.data",
        "persistence.rating",
        "persistence.rankings",
        "refusals",
        "replies",
        "room_forms",
        "scene",
        "shortcuts",
        "symbols",
        "language.text",
    },
    "games": set(),
    "commands": set(),
}
# All that the network layer may know of the game.
NET_MAY_IMPORT = {
    *("Frontend", "Peer"),  # the seam
    *("DisconnectReason", "Goodbye", "PendingReply", "PublicAddress", "Reply"),  # the values that cross it
    *("Alarm", "WorkersBusyError", "Clock"),  # timers, and the interfaces that it implements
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


@cache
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
                assert layer in ("net", "store", "ops", "website") or parts[0] not in INPUT_AND_OUTPUT, path


def test_the_network_layer_knows_the_game_only_through_its_seam():
    imported = {
        parts[-1]
        for path in ROOT.glob("server/net/*.py")
        for ours, parts in imports(path, ast.walk(tree(path)))
        if ours and parts[1] not in ("net", "protocols")
    }
    assert imported == NET_MAY_IMPORT


def test_only_the_session_frontend_touches_a_session():
    for path in set(ROOT.glob("server/frontends/**/*.py")) - {ROOT / "server/frontends/session_frontend.py"}:
        for ours, parts in imports(path, ast.walk(tree(path))):
            if ours and parts[1] in VIEWS_MAY_IMPORT:
                assert {parts[2], ".".join(parts[2:4])} & VIEWS_MAY_IMPORT[parts[1]], path
            assert "Minefield" not in parts and "ClassicGame" not in parts, path


def test_the_session_frontend_knows_games_only_through_their_table():
    path = ROOT / "server/frontends/session_frontend.py"
    assert {parts[2] for _, parts in imports(path, ast.walk(tree(path))) if parts[1:2] == ("games",)} == {
        "table"
    }


def import_order(trees):
    """Raises CycleError, wherever in a module the import stands."""
    modules = set(map(module_of, trees))
    graph = {
        module_of(path): {
            parts if parts in modules else parts[:-1] for _, parts in imports(path, ast.walk(each))
        }
        for path, each in trees.items()
    }
    return list(TopologicalSorter(graph).static_order())


def test_no_modules_import_each_other():
    assert set(map(module_of, SOURCES)) <= set(import_order({path: tree(path) for path in SOURCES}))


@pytest.mark.parametrize("disguise", ["def late():", "if TYPE_CHECKING:"])
def test_a_cycle_cannot_hide(disguise):
    sources = {"a.py": "from .b import B", "b.py": f"{disguise}\n    from .a import A"}
    with pytest.raises(CycleError):
        import_order({ROOT / "server" / name: ast.parse(text) for name, text in sources.items()})


def test_the_manual_follows_a_dig_through_functions_that_exist():
    steps = re.findall(r"\| \d+ \| `(\w+)\.(\w+)` \| `(\S+)` \|", (ROOT / "docs/architecture.md").read_text())
    assert len(steps) > 10
    for owner, function, path in steps:
        [found] = [node for node in tree(ROOT / "server" / path).body if getattr(node, "name", "") == owner]
        assert function in [getattr(node, "name", "") for node in found.body]


def names_in(node):
    fields = "id", "attr", "name"
    return {getattr(each, field) for each in ast.walk(node) for field in fields if hasattr(each, field)}


def test_the_manual_and_the_comments_name_only_files_and_code_that_exist():
    nodes = [node for path in SOURCES for node in tree(path).body]
    everything = set().union(*map(names_in, nodes))
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    files = [path.as_posix() for top in ("server", "client", "tests") for path in ROOT.glob(f"{top}/**/*.*")]
    architecture = ROOT / "docs/architecture.md"

    stale = set(re.findall(r"`([A-Z]\w+)[`.]", architecture.read_text(encoding="utf-8"))) - everything
    for path in architecture, *SOURCES:
        text = path.read_text(encoding="utf-8")
        for name in re.findall(r"`([\w/]+\.(?:py|js))`", text):
            if not any(file.endswith(f"/{name}") for file in files):
                stale.add(name)
        for owner, member in re.findall(r"`([A-Z]\w+)\.(\w+)`", text):
            ours = [node for node in classes if node.name == owner]
            if ours and not any(member in names_in(node) for node in ours):
                stale.add(f"{owner}.{member}")
    assert stale == set()


def test_every_event_has_words():
    def final_kinds(kind):
        return [last for each in kind.__subclasses__() for last in final_kinds(each)] or [kind]

    for path in ROOT.glob("server/play/events/*.py"):
        import_module(".".join(module_of(path)))
    # A dataclass with slots replaces its class, and the first may not have been collected yet.
    kinds = {getattr(sys.modules[kind.__module__], kind.__name__) for kind in final_kinds(Event)}
    assert len(kinds) > 50
    assert [kind for kind in kinds if event_wording.dispatch(kind) is event_wording.dispatch(Event)] == []
