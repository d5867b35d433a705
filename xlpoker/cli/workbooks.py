"""`xlpoker build`."""

from contextlib import closing
from pathlib import Path

import click

from xlpoker.files import lock_files, write_atomically
from xlpoker.refusal import RefusalError
from xlpoker.templates import EDITIONS, NAMES, editions_of, purpose_of, workbook_bytes
from xlpoker.templates.seal import is_untouched


@click.command(epilog=f"The workbooks are {', '.join(NAMES)}.")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option(
    "--edition",
    type=click.Choice(EDITIONS),
    default="portable",
    show_default=True,
    help="portable needs nothing installed; addin calls xlpoker's functions by name.",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="workbooks",
    show_default=True,
    help="The folder to write to.",
)
def build_command(names: tuple[str, ...], edition: str, out: Path) -> None:
    """Write the template workbooks, or the ones named.

    One that you have changed or have open is never replaced. Where the folder holds the other edition, this one is
    written beside it, as in pricing-addin.xlsx.
    """
    plain_names = (name.lower().removesuffix(".xlsx") for name in names or NAMES)
    contents = {name: workbook_bytes(name, edition) for name in plain_names}
    out.mkdir(parents=True, exist_ok=True)
    written, kept = [], []
    for name, content in contents.items():
        path = out / f"{name}.xlsx"
        if len(editions_of(name)) > 1 and _edition_in(path) not in (None, edition):
            path = out / f"{name}-{edition}.xlsx"
        if not path.exists() or path.read_bytes() != content:
            if path.exists() and (lock_files(path) or not is_untouched(path)):
                kept.append(path)
                continue
            write_atomically(path, content)
        written.append(path)
        click.echo(f"Wrote {path}: {purpose_of(name)}")
    if written:
        click.echo(f"\nOpen {written[0].resolve()} in your spreadsheet program.")
    if kept:
        raise RefusalError(
            f"Not overwritten, as it is open or has changes that xlpoker didn't make: {', '.join(map(str, kept))}. "
            "For a fresh copy, rename yours or choose another folder with --out."
        )


def _edition_in(path: Path) -> object:
    import openpyxl

    try:
        with closing(openpyxl.load_workbook(path, read_only=True)) as workbook:
            ((sheet, place),) = workbook.defined_names["template_edition"].destinations
            return workbook[sheet][place.replace("$", "")].value
    except Exception:  # No file, or not one of ours.
        return None
