"""The `xlpoker` command."""

import io
import sys

import click

from xlpoker.cli.functions import calc_command, functions_command
from xlpoker.cli.hosts import addin_command, doctor_command, install_command, uninstall_command
from xlpoker.cli.importing import import_command
from xlpoker.cli.review import review_command
from xlpoker.cli.tracker import export_command, upgrade_command
from xlpoker.cli.workbooks import build_command
from xlpoker.refusal import RefusalError
from xlpoker.registry import PokerError
from xlpoker.version import __version__


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except PokerError as error:
            click.echo(f"{error.code} {error}", err=True)
            ctx.exit(1)
        except RefusalError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # click ends quietly on this one.
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{where}{error.strerror or error}") from error

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="xlpoker")
def main() -> None:
    """Poker mathematics as ordinary spreadsheet formulas. Start with: xlpoker build"""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A Windows pipe can't hold every suit or sign.


main.add_command(build_command, "build")
main.add_command(review_command, "review")
main.add_command(calc_command, "calc")
main.add_command(functions_command, "functions")
main.add_command(install_command, "install")
main.add_command(uninstall_command, "uninstall")
main.add_command(doctor_command, "doctor")
main.add_command(addin_command, "addin")
main.add_command(import_command, "import")
main.add_command(export_command, "export")
main.add_command(upgrade_command, "upgrade")
