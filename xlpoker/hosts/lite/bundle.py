"""Lays xlpoker out as a folder of personal modules, which Lite takes by drag and drop and offers to every workbook."""

from collections.abc import Iterator
from importlib import metadata, resources
from importlib.resources.abc import Traversable

FOLDER = "personal"
"""Lite looks for this name."""

# The rest of the package needs libraries that Lite would have to install, and no cell calls it.
_NEEDED = (
    "__init__.py",
    "refusal.py",
    "version.py",
    "cards",
    "histories",
    "maths",
    "push_or_fold",
    "registry",
    "review",
    "solver",
    "hosts/__init__.py",
    "hosts/blank_or_zero.py",
    "hosts/xlwings_adapter.py",
    "hosts/lite",
)

_REGISTERING_MODULE = '''\
"""Registers every xlpoker function with xlwings Lite. Keep it beside the xlpoker folder."""

from xlpoker.hosts.lite.functions import declare_all

globals().update(declare_all(__name__))
'''


def build_files() -> dict[str, bytes]:
    """Each file's content by its relative path, which has "/" between folders."""
    package = resources.files("xlpoker")
    files = {"xlpoker_functions.py": _REGISTERING_MODULE.encode()}
    for part in _NEEDED:
        files.update(_files_under(package.joinpath(*part.split("/")), f"xlpoker/{part}"))
    if licence := metadata.distribution("xlpoker").read_text("licenses/LICENSE"):
        files["xlpoker/LICENSE"] = licence.encode()
    return {f"{FOLDER}/{name}": content for name, content in sorted(files.items())}


def _files_under(entry: Traversable, name: str) -> Iterator[tuple[str, bytes]]:
    if entry.is_dir():
        for child in entry.iterdir():
            if child.name != "__pycache__" and not child.name.startswith("."):
                yield from _files_under(child, f"{name}/{child.name}")
    else:
        yield name, entry.read_bytes()
