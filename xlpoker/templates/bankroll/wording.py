"""Styles, number formats and pieces of formula that the bankroll sheets share."""

from xlpoker.templates.kit import styles, unless

AXIS = styles.INPUT.but(align="center")
MONEY_HEADER = '=IF(currency="","Money",currency)'
CHANCE = '[<0.001]"<0.1%";[>0.999]">99.9%";0.0%'
FINE_CHANCE = '[<0.0001]"<0.01%";0.00%'
RATE = "+0.00;-0.00;0.00"
DASH = '"–"'
TOO_FEW = 'FIXED(measured_hands,0)&" hands are too few to advise"'

ON_VARIANCE_SHEET = ('variance_problem<>""', '="On the Variance sheet: "&variance_problem')
"""The first check of each sheet that reads the inputs there."""


def checked(expression: str) -> str:
    return unless("variance_problem", expression)


# FIXED follows the reader's locale, which TEXT's format codes don't.
def money(amount: str) -> str:
    return f"currency&FIXED({amount},0)"


def percent(chance: str) -> str:
    return f'IF({chance}<0.001,"under 0.1",FIXED(100*{chance},1))&"%"'
