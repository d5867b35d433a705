"""The one list of actions, from which Excel's ribbon and Calc's menu are both made."""

import importlib
from collections.abc import Callable
from typing import NamedTuple

from xlpoker.actions.steps import Program, Steps
from xlpoker.registry import Category, all_functions
from xlpoker.templates import NAMES, purpose_of, title_of

TITLE = "Poker"


class MenuEntry(NamedTuple):
    """An item of an action's own menu: either a choice of its `argument`, or a further menu."""

    label: str
    tip: str = ""
    argument: str = ""
    entries: tuple["MenuEntry", ...] = ()
    needs_excel: bool = False


class Action(NamedTuple):
    name: str
    """Of its module, and of the function in that."""
    label: str
    tip: str
    icon: str
    """The name of one of Office's own pictures."""
    entries: Callable[[], tuple[MenuEntry, ...]] = tuple

    def command(self, argument: str = "") -> str:
        return f"{self.name}/{argument}"

    def run(self, program: Program, argument: str) -> Steps[None]:
        """The module is loaded only now, so that a cell's first answer doesn't wait for the importer."""
        yield from getattr(importlib.import_module(f"{__package__}.{self.name}"), self.name)(program, argument)


def _workbooks() -> tuple[MenuEntry, ...]:
    return tuple(
        MenuEntry(title_of(name), purpose_of(name), name, needs_excel=name == "lambda-library") for name in NAMES
    )


def _hands_to_review() -> tuple[MenuEntry, ...]:
    return (
        MenuEntry("Paste a history", "Review a hand whose history you have copied.", "pasted"),
        MenuEntry("The hand selected on Play", "Review the hand whose row is selected in your tracker.", "selected"),
        MenuEntry("Blank, for a live hand", "Start a review in which you enter the hand yourself.", "blank"),
    )


def _functions() -> tuple[MenuEntry, ...]:
    groups = (
        MenuEntry(
            category.value,
            entries=tuple(MenuEntry(f.name, f.summary, f.name) for f in all_functions() if f.category is category),
        )
        for category in Category
    )
    return MenuEntry("For the selected cell", "Help for each xlpoker function that its formula calls."), *groups


ACTIONS = (
    Action(
        "new_workbook",
        "New Workbook",
        "Save a fresh copy of one of xlpoker's workbooks, and open it.",
        "FileNew",
        _workbooks,
    ),
    Action(
        "import_sessions",
        "Import",
        "Add results or hand histories to your tracker. You see the totals before anything is written.",
        "ImportTextFile",
        lambda: (MenuEntry("Files", "One or more files, or zip files."), MenuEntry("Folder", "All in it.", "folder")),
    ),
    Action("update", "Update", "Bring in the new hands from the folders that you have imported.", "Refresh"),
    Action(
        "review_hand",
        "Review Hand",
        "Go through one hand street by street, in a new workbook of its own.",
        "ReviewNewComment",
        _hands_to_review,
    ),
    Action(
        "explain_error",
        "Explain Error",
        "Say in a sentence why the selected cell shows an error.",
        "ErrorChecking",
    ),
    Action(
        "function_help",
        "Function Help",
        "Show what a function does, with its arguments and an example.",
        "FunctionWizard",
        _functions,
    ),
    Action(
        "check_setup",
        "Check Set-up",
        "Test that xlpoker works here, and say how to mend what doesn't.",
        "AcceptInvitation",
    ),
)
