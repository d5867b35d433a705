"""Reads and adds to a user's tracker."""

from xlpoker.tracker.store import CannotKeepError, Tracker, open_tracker, upgrade

__all__ = ["CannotKeepError", "Tracker", "open_tracker", "upgrade"]
