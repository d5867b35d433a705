"""What the Poker tab in Excel and the Poker menu in Calc do.

`menu.py` lists the actions. Each is a generator of the `steps` that it needs from the spreadsheet program, such as
showing a question or saving a workbook, so the program's own code only carries out one step at a time.
"""
