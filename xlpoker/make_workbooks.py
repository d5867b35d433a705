"""Builds the workbooks in workbooks/: python -m xlpoker.make_workbooks [NAME...]"""

import importlib

import click

from xlpoker.files import write_atomically
from xlpoker.templates import EDITIONS, FOLDERS, NAMES
from xlpoker.templates.kit import Template
from xlpoker.templates.kit.build import build


def load_template(name: str) -> Template:
    module = "tracker.template" if name == "session-tracker" else f"templates.{name.replace('-', '_')}"
    template: Template = importlib.import_module(f"xlpoker.{module}").TEMPLATE
    return template


@click.command(help="Build the named workbooks in workbooks/, or all of them.")
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
def main(names: tuple[str, ...]) -> None:
    for name in names or NAMES:
        template = load_template(name)
        for edition in EDITIONS if template.has_addin_edition else ["portable"]:
            write_atomically(FOLDERS[edition] / f"{name}.xlsx", build(template, edition))


if __name__ == "__main__":
    main()
