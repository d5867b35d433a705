"""Imported hand histories: the store beside a tracker, and the sessions and the Play sheet that are made from it."""
