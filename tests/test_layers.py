"""Each part of the package imports only from the parts before it, and no module from itself."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name

from baccarat_lesson.places import PACKAGE

ORDER = (
    *("game", "odds", "places", "notebooks", "teach", "course", "marking", "draw", "classroom"),
    *("widgets", "jupyter", "commands", "cli", "__main__", "__init__"),
)


def imports():
    modules = {
        ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path
        for path in PACKAGE.rglob("*.py")
    }
    for module, path in modules.items():
        found = set()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                within = f"top.{module}".rpartition(".")[0]
                source = resolve_name("." * node.level + (node.module or ""), within)[4:]
                for each in (f"{source}.{alias.name}".strip(".") for alias in node.names):
                    named = (each, f"{each}.__init__", source, f"{source}.__init__")
                    found.add(next(name for name in named if name in modules))
        yield module, found


def test_no_import_goes_the_wrong_way_or_round_in_a_circle():
    graph = dict(imports())
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)
    for module, used in graph.items():
        place = ORDER.index(module.split(".")[0])
        assert [each for each in used if ORDER.index(each.split(".")[0]) > place] == [], module
