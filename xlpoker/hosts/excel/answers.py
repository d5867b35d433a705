"""Answers a cell's call, from the values that the add-in sent to those that it takes back."""

from collections.abc import Sequence

from xlpoker.actions.failed_calls import watched_call
from xlpoker.hosts.excel.com_values import from_com, marked, to_com
from xlpoker.hosts.excel.wizard import IN_WIZARD, is_slow
from xlpoker.registry import NA, PokerError, find_function


def answer(name: str, sent: Sequence[object]) -> object:
    try:
        function = find_function(name.removeprefix(IN_WIZARD))
    except PokerError as error:  # The add-in was built by a later xlpoker than this one.
        return marked(error)
    args = [from_com(arg) for arg in sent]
    if name.startswith(IN_WIZARD) and is_slow(function, args):
        # An error, and not a note, because other dialogs look like the wizard, and a sum would skip text.
        return marked(PokerError(NA, "Not calculated while a dialog is open."))
    return to_com(watched_call(function, args), marked)
