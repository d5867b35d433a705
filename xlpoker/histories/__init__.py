"""Hand histories: ten sites' text as one `Hand`, and what it says of the player.

A site's grammar (`sites/`) tells a `Replay` what each line says, and `balance` accepts the hand only if its money adds
up. Everything but `files` needs only the standard library and numpy, so that it runs in xlwings Lite.
"""
