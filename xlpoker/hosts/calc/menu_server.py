"""Runs the Poker menu's actions, in the process that also answers the cells."""

from collections.abc import Sequence

from xlpoker.actions.conversation import Conversation
from xlpoker.actions.steps import Program, Step
from xlpoker.hosts import advice
from xlpoker.hosts.calc.package import addin_version
from xlpoker.hosts.checks import Check
from xlpoker.hosts.dependencies import check_dependencies


class _Menu:
    def __init__(self) -> None:
        self._version = ""
        self._conversation = Conversation(Program("LibreOffice", self._check_addin))

    def advance(self, extension_version: str, message: Sequence[str]) -> Step:
        self._version = extension_version
        return self._conversation.advance(message)

    def _check_addin(self) -> list[Check]:
        """Not the doctor's checks, which start LibreOffice, and would wait for ever on the one that is asking."""
        is_current = self._version == addin_version()
        found = f"version {self._version}" if is_current else "It was made by another version of xlpoker."
        mend = f"Close LibreOffice and {advice.register('libreoffice')}."
        return [Check("The extension", is_current, found, mend), *check_dependencies()]


menu = _Menu()
