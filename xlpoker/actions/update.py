"""Brings in what is new in the folders of hand histories that a tracker remembers."""

from xlpoker.actions.import_sessions import import_paths
from xlpoker.actions.steps import Program, Steps


def update(program: Program, _argument: str) -> Steps[None]:
    yield from import_paths(program, [])
