"""Builds the workbooks that ship in the package and in workbooks/: python -m xlpoker.make_workbooks [NAME...]"""

import importlib
import sys
from pathlib import Path

from xlpoker.files import write_atomically
from xlpoker.templates import BUILT, EDITIONS, NAMES
from xlpoker.templates.kit import Template, build

DOWNLOADS = Path(__file__).parent.parent / "workbooks"


def load_template(name: str) -> Template:
    module = "tracker.template" if name == "session-tracker" else f"templates.{name.replace('-', '_')}"
    template: Template = importlib.import_module(f"xlpoker.{module}").TEMPLATE
    return template


def make(name: str) -> None:
    template = load_template(name)
    for edition in EDITIONS if template.has_addin_edition else ["portable"]:
        content = build(template, edition)
        write_atomically(BUILT / edition / f"{name}.xlsx", content)
        if edition == "portable":
            write_atomically(DOWNLOADS / f"{name}.xlsx", content)


if __name__ == "__main__":
    for each in sys.argv[1:] or NAMES:
        make(each)
