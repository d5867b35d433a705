"""The worksheet functions for cards and ranges. They import numpy only when called."""

# Help and the reference page list the functions in this order.
# isort: off
from xlpoker.cards.functions.equity import *
from xlpoker.cards.functions.hands import *
from xlpoker.cards.functions.ranges import *
from xlpoker.cards.functions.narrowing import *
from xlpoker.cards.functions.equity_by_hand import *
