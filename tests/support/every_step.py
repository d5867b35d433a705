"""An action for each step that needs a program's own dialogs. Each tells what it was given back."""

import time

from xlpoker.actions import menu, steps

PASTED = "".join(f"Seat {n}: Zoë ポーカー 🂡 (=1+{n} in chips)\r\n" for n in range(3000))
MEANINGS = ["Date", "Profit", "Not used"]


def _form(count):
    drop_downs = [steps.DropDown(f"Column {n}", MEANINGS, n % 3) for n in range(int(count))]
    return steps.form("Read it so?", [["Day", "Won\tor\nlost"], ["2026-01-02", "=5"]], drop_downs, "Import")


def _work(seconds):
    def work(report):
        start = time.monotonic()
        try:
            while (spent := time.monotonic() - start) < float(seconds):
                report("Reading a.txt", spent / float(seconds))
                time.sleep(0.02)
        except steps.CancelledError:
            return "stopped"
        return "finished"

    return steps.with_progress(work)


def _paste(_):
    return (yield from steps.paste_text("The hand.")) == PASTED.replace("\r", "")


_ACTIONS = {
    "form": _form,
    "work": _work,
    "paste": _paste,
    "folder": lambda _: steps.pick_folder("Choose a folder"),
    "row": lambda _: steps.selected_row(),
}


def add_to_menu():
    """In this process, a command such as "check_setup/form 4" then runs one."""
    usual = menu.Action.run

    def run(action, program, argument):
        name, _, detail = argument.partition(" ")
        if name in _ACTIONS:
            yield from steps.tell(f"Got {(yield from _ACTIONS[name](detail))}")
        else:
            yield from usual(action, program, argument)

    menu.Action.run = run
