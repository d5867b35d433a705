"""What the amounts in hand histories are worth in the tracker's currency. The tracker remembers the answers."""

from collections.abc import Sequence
from typing import Any

from xlpoker.tracker.hands.rows import Stakes
from xlpoker.tracker.hands.sessions import Worth
from xlpoker.tracker.options import Choice, Options, ask
from xlpoker.tracker.sources.rates import UNNAMED, rate_of


class Prices:
    def __init__(self, memory: dict[str, Any]) -> None:
        self.rates: dict[str, float] = memory.setdefault("rates", {})
        self._units: dict[str, float] = memory.setdefault("units", {})
        """For stakes that state no currency: the worth of 1, which is 0 for play money."""
        self._remembered = dict(self.rates), dict(self._units)
        self.home = ""

    def worth(self, stakes: Stakes) -> Worth | None:
        return _worth(stakes, self.rates, self._units)

    def as_remembered(self, stakes: Stakes) -> Worth | None:
        return _worth(stakes, *self._remembered)

    def settle_unit(self, stakes: Stakes, options: Options) -> list[Options]:
        """Gives the options that it used, as does `settle_rates`."""
        not_money, not_yet = Options(types={stakes.site: "ignore"}), Options(types={stakes.site: "unknown"})
        said = options.one_by_one()
        if not_money in said:
            self._units[stakes.name] = 0
            return [not_money]
        if options.cents is not None:
            self._units[stakes.name] = 0.01 if options.cents else 1
            return [Options(cents=options.cents)]
        if stakes.name in self._units or not_yet in said:
            return []
        raise ask(
            f"The {stakes.site} hands with a big blind of {stakes.blinds(0)} don't say what they were played for. "
            "They count as money only if you say so.",
            Choice(f"Money: the big blind is {stakes.blinds(0)}", Options(cents=False)),
            Choice(f"Cents: the big blind is {stakes.blinds(0, 0.01)}", Options(cents=True)),
            Choice("Play money, or tournament chips", not_money),
            default=not_yet,
        )

    def settle_rates(self, named: Sequence[str], home: str, options: Options) -> list[Options]:
        """A tracker without a currency takes the one with a rate of 1, or else the first that was given no other."""
        known = Options(rates=self.rates) | options
        if home in ("", UNNAMED):
            at_par = [code for code, rate in known.rates.items() if rate == 1]
            unpriced = [code for code in named if code not in known.rates and not home]
            # Tether follows the dollar, so its rate of 1 doesn't make it the home currency.
            home = min([*at_par, *unpriced], key=lambda code: code == "USDT", default=home)
        self.rates |= {code: rate_of(code, home, known, f"There are hands in {code}") for code in named}
        self.home = home * (home != UNNAMED)
        return [Options(rates={code: rate}) for code, rate in options.rates.items() if code in named]


def _worth(stakes: Stakes, rates: dict[str, float], units: dict[str, float]) -> Worth | None:
    if stakes.currency:
        return Worth(stakes.currency, rates[stakes.currency]) if stakes.currency in rates else None
    return Worth("", 1, units[stakes.name]) if units.get(stakes.name) else None
