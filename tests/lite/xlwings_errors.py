"""The error values that xlwings Lite can write, read from its source: importing Lite's engine needs a PRO licence."""

import ast
from pathlib import Path

import xlwings


def _keys_of(module, name):
    tree = ast.parse((Path(xlwings.__file__).parent / module).read_text(encoding="utf-8"))
    (table,) = (
        ast.literal_eval(node.value)
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == name
    )
    return set(table)


WRITTEN_BY_LITE = _keys_of("pro/_xlofficejs.py", "error_to_type")
"""The texts that Lite turns into error values."""
