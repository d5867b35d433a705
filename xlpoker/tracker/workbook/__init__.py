"""Reads and changes a user's tracker by editing its XML in place, so that nothing else in the file is lost."""

from xlpoker.tracker.workbook.disk import locked
from xlpoker.tracker.workbook.errors import CannotKeepError
from xlpoker.tracker.workbook.tracker import Tracker, is_tracker, open_tracker, upgrade

__all__ = ["CannotKeepError", "Tracker", "is_tracker", "locked", "open_tracker", "upgrade"]
