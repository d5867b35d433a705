"""The function that the Poker tab's VBA calls, with each click and each reply."""

from xlpoker.actions.conversation import Conversation
from xlpoker.actions.steps import Program
from xlpoker.hosts.dependencies import check_dependencies
from xlpoker.hosts.excel.com_values import from_com
from xlpoker.hosts.excel.dialogs import in_message_boxes
from xlpoker.hosts.excel.doctor import diagnose
from xlpoker.hosts.excel.server import exposed
from xlpoker.registry import PokerError

_conversation = Conversation(
    Program("Excel", lambda: [*diagnose(from_excel=True), *check_dependencies()]), in_message_boxes
)


@exposed
def advance(*args: object) -> object:
    return [_conversation.advance([_reply_text(from_com(arg)) for arg in args])]


def _reply_text(value: object) -> str:
    """VBA sends values as they are, because its own text for them follows the user's language."""
    if isinstance(value, PokerError):
        return value.code
    if value is None or value is False:
        return ""
    return f"{value:.17g}" if isinstance(value, float) else str(value)
