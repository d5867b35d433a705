"""Poker mathematics as ordinary spreadsheet formulas, and as the same functions in Python.

>>> round(poker_equity(9, 2, 3), 4)
0.3497
"""

# Functions are listed in the order of their import.
# isort: skip_file
from xlpoker.maths.draws import *
from xlpoker.maths.pricing import *
from xlpoker.maths.outcomes import *
from xlpoker.maths.side_pots import *
from xlpoker.cards.functions import *
from xlpoker.maths.bankroll import *
from xlpoker.maths.winrate import *
from xlpoker.maths.icm import *
from xlpoker.maths.tournaments import *
from xlpoker.push_or_fold.functions import *
from xlpoker.solver.functions import *
from xlpoker.histories.functions import *
from xlpoker.review.functions import *
from xlpoker.registry.explain import *
from xlpoker.registry.errors import PokerError as PokerError
from xlpoker.version import __version__ as __version__
