"""Makes a review of a pasted hand, of the one selected in a tracker, or a blank one, as a file of its own."""

from pathlib import Path

from xlpoker.actions import steps
from xlpoker.actions.new_workbook import name_new_file
from xlpoker.actions.steps import Program, Steps
from xlpoker.files import write_new
from xlpoker.histories import Hand, HandError, read_hand, read_text
from xlpoker.refusal import RefusalError
from xlpoker.review.start import blank_review, review_of
from xlpoker.templates.review import review_workbook
from xlpoker.tracker.fields import TEMPLATE_NAME
from xlpoker.tracker.hands.lookup import hand_in_row


def review_hand(_program: Program, source: str) -> Steps[None]:
    if source == "blank":
        review = blank_review()
    else:
        review = review_of((yield from _selected() if source == "selected" else _pasted()))
    path = yield from name_new_file("Save the review as", review.file_stem)
    write_new(path, review_workbook(review))
    yield from steps.open_workbook(path)


def _selected() -> Steps[Hand]:
    row = yield from steps.selected_row()
    if row and row.template == TEMPLATE_NAME:
        if not Path(row.location).is_absolute():
            raise RefusalError(f"The hands are kept beside the tracker, but {row.location} is not on this computer.")
        if hand := hand_in_row(Path(row.location), row.values):
            return hand
    raise RefusalError("First click a row that lists one hand, such as a biggest pot, on your tracker's Play sheet.")


def _pasted() -> Steps[Hand]:
    text, player = (yield from steps.paste_text("The history of one hand, from its first line to its last.")), ""
    if candidates := read_text(text).candidates:
        player = candidates[(yield from steps.choose("Which player are you?", candidates))]
    try:
        return read_hand(text, player)
    except HandError as error:
        raise RefusalError(str(error)) from None
