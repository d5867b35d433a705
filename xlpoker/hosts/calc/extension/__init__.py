"""The code that the extension carries into LibreOffice's own Python.

That Python can be as old as 3.8 and has no xlpoker, so these modules import only the standard library, UNO,
each other and `formulas.scanner`, which the extension carries too.
"""
