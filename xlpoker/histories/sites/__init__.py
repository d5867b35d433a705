"""A module for each site."""

from xlpoker.histories.sites import (
    coinpoker,
    ggpoker,
    ignition,
    ipoker,
    partypoker,
    poker888,
    pokernow,
    pokerstars,
    winamax,
    wpn,
)

HEADED = (
    pokerstars.LAYOUT,
    ggpoker.LAYOUT,
    winamax.LAYOUT,
    poker888.LAYOUT,
    partypoker.LAYOUT,
    wpn.LAYOUT,
    wpn.OLD_LAYOUT,
    ignition.LAYOUT,
    coinpoker.LAYOUT,
)
"""The layouts in which every hand stands whole under its own heading, so that a file can be cut between any two."""
LAYOUTS = (*HEADED, ipoker.LAYOUT, pokernow.LAYOUT)
SITES = tuple(dict.fromkeys(layout.site for layout in LAYOUTS))
