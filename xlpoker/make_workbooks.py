"""Builds the workbooks in workbooks/: python -m xlpoker.make_workbooks [NAME...]"""

import importlib
import sys

from xlpoker.files import write_atomically
from xlpoker.templates import EDITIONS, FOLDERS, NAMES
from xlpoker.templates.kit import Template
from xlpoker.templates.kit.build import build


def load_template(name: str) -> Template:
    module = "tracker.template" if name == "session-tracker" else f"templates.{name.replace('-', '_')}"
    template: Template = importlib.import_module(f"xlpoker.{module}").TEMPLATE
    return template


def make(name: str) -> None:
    template = load_template(name)
    for edition in EDITIONS if template.has_addin_edition else ["portable"]:
        write_atomically(FOLDERS[edition] / f"{name}.xlsx", build(template, edition))


if __name__ == "__main__":
    for each in sys.argv[1:] or NAMES:
        make(each)
