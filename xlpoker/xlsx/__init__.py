"""Edits a workbook's XML in place, so that whatever isn't edited stays as its program saved it."""
