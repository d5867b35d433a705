"""Plays the spreadsheet program's part in an action of the Poker menu, with no program."""

from xlpoker.actions.steps import CANCELLED, DONE, CancelledError, DropDown

_NEED_NO_ANSWER = ("tell", "warn", "confirm", "progress", "open", "close")


def play(action, **answers):
    """Runs an action's generator, and gives each step that it took, as its kind and then its arguments.

    A keyword is a kind of step, with _ for a space. Its value is the step's results, or None to cancel, or a function
    of the step's arguments that gives either. A form's function takes (text, table, drop_downs, verb).
    """
    taken, reply = [], None
    while True:
        try:
            kind, *arguments = action.send(reply)
        except (StopIteration, CancelledError):
            return taken
        arguments = _form(*arguments) if kind == "form" else arguments
        taken.append([kind, *arguments])
        results = answers.get(kind, []) if kind in _NEED_NO_ANSWER else answers[kind.replace(" ", "_")]
        results = results(*arguments) if callable(results) else results
        reply = [CANCELLED] if results is None else [DONE, *map(str, results)]


def _form(text, verb, table, *drop_downs):
    lists = [DropDown(label, options, int(at)) for label, at, *options in (each.split("\n") for each in drop_downs)]
    return [text, [row.split("\t") for row in table.split("\n") if table], lists, verb]
