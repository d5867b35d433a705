"""Runs an action one step at a time, for a program that calls in with each reply."""

from collections.abc import Callable, Sequence

from xlpoker.actions.menu import ACTIONS, TITLE
from xlpoker.actions.steps import CancelledError, Program, Step, Steps, warn
from xlpoker.refusal import RefusalError
from xlpoker.registry import PokerError

START = "start"
END = "end"

_REINSTALL = "Install xlpoker again, and the menu will match it."


class Conversation:
    def __init__(self, program: Program, adapt: Callable[[Steps[None]], Steps[None]] = lambda steps: steps) -> None:
        """`adapt` turns steps that the program can't show into ones that it can."""
        self._program, self._adapt = program, adapt
        self._steps: Steps[None] | None = None
        self._title = TITLE

    def advance(self, message: Sequence[str]) -> Step:
        """Takes START and a command, or else the last step's reply. Gives the dialogs' title, then the next step."""
        try:
            if message[0] != START and self._steps:
                step = self._steps.send(list(message))
            else:
                if self._steps:
                    self._steps.close()  # The program abandoned it.
                self._steps = self._adapt(self._run(message[1]) if message[0] == START else self._forgotten())
                step = next(self._steps)
        except StopIteration:
            self._steps, step = None, [END]
        return [self._title, *step]

    def _run(self, command: str) -> Steps[None]:
        name, _, argument = command.partition("/")
        action = next((action for action in ACTIONS if action.name == name), None)
        self._title = f"xlpoker: {action.label}" if action else TITLE
        try:
            if not action:
                raise RefusalError(f"This version of xlpoker has no such command. {_REINSTALL}")
            yield from action.run(self._program, argument)
        except CancelledError:
            return
        except (RefusalError, PokerError) as error:
            yield from warn(str(error))
        except OSError as error:
            yield from warn(f"{error.filename or 'A file'} can't be used: {error.strerror or error}.")
        except MemoryError:
            yield from warn("The computer ran out of memory. Close other programs, and try again.")
        except Exception as error:  # A bug of ours must not end as the program's own error dialog.
            yield from warn(f"xlpoker failed unexpectedly: {error!r}. Please report this.")

    def _forgotten(self) -> Steps[None]:
        yield from warn("xlpoker's Python stopped before the command had finished. Choose the command again.")
