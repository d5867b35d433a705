"""Makes a review of a pasted hand, of the one selected in a tracker, or a blank one, as a file of its own."""

from pathlib import Path

from xlpoker.actions import steps
from xlpoker.actions.new_workbook import name_new_file
from xlpoker.actions.steps import Program, Steps
from xlpoker.files import unused, write_new
from xlpoker.histories.model import Hand, HandError
from xlpoker.histories.reading import read_hand, read_text
from xlpoker.refusal import RefusalError
from xlpoker.review.start import blank_review, review_of
from xlpoker.templates.review import review_workbook
from xlpoker.tracker.fields import TEMPLATE_NAME
from xlpoker.tracker.hands.lookup import hand_in_row

_FOLDER = "Hand reviews"


def review_hand(_program: Program, source: str) -> Steps[None]:
    folder = (yield from steps.usual_folder()) / _FOLDER
    if source == "blank":
        review = blank_review()
    else:
        review = review_of((yield from _selected() if source == "selected" else _pasted(folder)))
    content = review_workbook(review)
    try:
        folder.mkdir(exist_ok=True)
        write_new(path := unused(folder / f"{review.file_stem}.xlsx", " "), content)
    except OSError as error:
        yield from steps.warn(f"The review can't be saved in {folder}: {error.strerror}. Choose another place.")
        write_new(path := (yield from name_new_file("Save the review as", review.file_stem)), content)
    yield from steps.open_workbook(path)
    if source != "pasted":  # The dialog that takes the paste has said where.
        yield from steps.tell(f"This review is saved as {path}")


def _selected() -> Steps[Hand]:
    row = yield from steps.selected_row()
    if row and row.template == TEMPLATE_NAME:
        if not Path(row.location).is_absolute():
            raise RefusalError(f"The hands are kept beside the tracker, but {row.location} is not on this computer.")
        if hand := hand_in_row(Path(row.location), row.values):
            return hand
    raise RefusalError("First click a row that lists one hand, such as a biggest pot, on your tracker's Play sheet.")


def _pasted(folder: Path) -> Steps[Hand]:
    wanted = f"The history of one hand, from its first line to its last. Its review will be saved in {folder}."
    text, player = (yield from steps.paste_text(wanted)), ""
    if candidates := read_text(text).candidates:
        player = candidates[(yield from steps.choose("Which player are you?", candidates))]
    try:
        return read_hand(text, player)
    except HandError as error:
        raise RefusalError(str(error)) from None
