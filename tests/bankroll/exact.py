"""The variance functions in fractions and in decimals with no limit on the exponent, so that nothing overflows."""

import math
from decimal import Context, Decimal
from fractions import Fraction
from statistics import NormalDist

_WIDE = Context(prec=30, Emin=-99_999, Emax=99_999)


def _float(number):
    """Infinite or 0 where no float holds it."""
    return float(_WIDE.divide(number.numerator, number.denominator))


def _deviations(amount, variance):
    squared = amount**2 / variance
    return math.copysign(float(_WIDE.divide(squared.numerator, squared.denominator).sqrt(_WIDE)), (amount > 0) - 0.5)


def _tail(z):
    return math.erfc(z / math.sqrt(2)) / 2


def _scaled_tail(exponent, amount, variance):
    """exp(exponent) times the chance that a normal draw of this variance is above the amount."""
    z = _deviations(amount, variance)
    if z < 25:
        return math.exp(_float(exponent)) * _tail(z)
    return (
        math.exp(_float(exponent - amount**2 / variance / 2))
        / z
        / math.sqrt(2 * math.pi)
        * (1 - 1 / z / z + 3 / z / z / z / z)
    )


def bankroll_ruin(rate, stdev, bankroll, periods=None):
    exponent = -2 * rate * bankroll / stdev**2
    if periods is None:
        return math.exp(_float(min(exponent, Fraction(0))))
    variance = stdev**2 * periods
    direct = _tail(_deviations(bankroll + rate * periods, variance))
    return direct + _scaled_tail(exponent, bankroll - rate * periods, variance)


def bankroll_ruin_unsure(rate, stdev, bankroll, played):
    variance, pull = stdev**2 / played, 2 * bankroll / stdev**2
    exponent = pull**2 * variance / 2 - pull * rate
    return _tail(_deviations(rate, variance)) + _scaled_tail(exponent, pull * variance - rate, variance)


def winrate_loss_chance(rate, stdev, periods):
    return _tail(_deviations(rate, stdev**2 / periods))


def bankroll_needed(rate, stdev, risk):
    return _float(-Fraction(Decimal(float(risk)).ln(_WIDE)) * stdev**2 / 2 / rate)


def bankroll_kelly(rate, stdev, fraction):
    return _float(stdev**2 / rate / fraction)


def _z(confidence):
    return -Fraction(NormalDist().inv_cdf(float((1 - confidence) / 2)))


def winrate_margin(stdev, periods, confidence):
    return _deviations(_z(confidence) * stdev, periods)


def winrate_sample(stdev, margin, confidence):
    return _float((_z(confidence) * stdev / margin) ** 2)
