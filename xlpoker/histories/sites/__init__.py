"""A module for each site."""

from xlpoker.histories.sites.coinpoker import CoinPoker
from xlpoker.histories.sites.ggpoker import GGPoker
from xlpoker.histories.sites.ignition import Ignition
from xlpoker.histories.sites.ipoker import IPoker
from xlpoker.histories.sites.partypoker import Partypoker
from xlpoker.histories.sites.poker888 import Poker888
from xlpoker.histories.sites.pokernow import PokerNow
from xlpoker.histories.sites.pokerstars import PokerStars
from xlpoker.histories.sites.winamax import Winamax
from xlpoker.histories.sites.wpn import WPN, OldWPN

HEADED = PokerStars, GGPoker, Winamax, Poker888, Partypoker, WPN, OldWPN, Ignition, CoinPoker, IPoker
"""Those whose files can be cut wherever their `start` is found."""
SITES = tuple(dict.fromkeys(grammar.site for grammar in (*HEADED, PokerNow)))
