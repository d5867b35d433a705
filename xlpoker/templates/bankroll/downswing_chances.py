"""BANKROLL_DOWNSWING for a grid of depths and periods, kept live in the portable edition by plain formulas.

They follow xlpoker.maths.downswing, with fewer modes and an earlier switch to the first crossing.
They are within 0.00001 of it.
"""

from collections.abc import Callable, Sequence

from xlpoker.maths.downswing import STRONG_PULL
from xlpoker.maths.normal import mirrored_tail_formula
from xlpoker.templates.bankroll.search import search
from xlpoker.templates.kit import Workings

_DEEP = 1.8
_MODES = 3
_CASE = ["Depth, in deviations", "Drift", "Direct", "Mirror", "Mirrored tail", "First crossings", "Chance"]


def plain_chances(workings: Workings, problem: str, depths: Sequence[str], periods: Sequence[str]) -> list[list[str]]:
    """The cells that hold the chances: a row for each cell of `depths`, and a column for each of `periods`."""
    modes = _draw_modes(workings, problem, depths)
    rows = iter(workings.table("Downswings: chances", _CASE, len(depths) * len(periods)))
    return [
        [_draw_case(workings, problem, next(rows), depth, length, its_modes) for length in periods]
        for depth, its_modes in zip(depths, modes, strict=True)
    ]


def _draw_modes(workings: Workings, problem: str, depths: Sequence[str]) -> range:
    """A row for each depth: the pull, the weights of the modes from column B, then their rates of decay."""
    headers = ["Pull", *(f"{part} {k + 1}" for part in ("Weight", "Rate") for k in range(_MODES))]
    rows = workings.table("Downswings: modes", headers, len(depths))
    pulls = [f"$A${row}" for row in rows]
    roots = [
        search(
            workings,
            f"Downswings: root {k + 1} of θ cot θ = pull",
            problem,
            (f"{k}*PI()", f"{k + 1}*PI()") if k else ("0", str(STRONG_PULL)),
            [_too_small(k, pull) for pull in pulls],
        )
        for k in range(_MODES)
    ]
    for row, depth, pull, angles in zip(rows, depths, pulls, zip(*roots, strict=True), strict=True):
        weights, rates = zip(*(_mode(k, pull, angle) for k, angle in enumerate(angles)), strict=True)
        workings.fill(row, problem, [f"MIN({STRONG_PULL},winrate*{depth}/deviation^2)", *weights, *rates])
    return rows


def _too_small(k: int, pull: str) -> Callable[[str], str]:
    if k:
        return lambda angle: f"{angle}*COS({angle})/SIN({angle})>{pull}"
    return lambda angle: (
        f"IF({pull}<1,AND({angle}<PI(),{angle}*COS({angle})>{pull}*SIN({angle})),{angle}<{pull}*TANH({angle}))"
    )


def _mode(k: int, pull: str, angle: str) -> tuple[str, str]:
    weight = f"2*SIN({angle})/{angle}/(1+{pull}*({pull}-1)/{angle}^2)"
    rate = f"({pull}^2+{angle}^2)/2"
    if k:
        return weight, rate
    imaginary = f"2*SINH({angle})/{angle}/(1-{pull}*({pull}-1)/{angle}^2)"
    return (
        f"IF(ABS({pull}-1)<0.000001,3,IF({pull}<1,{weight},{imaginary}))",
        f"IF({pull}<1,{rate},({angle}/SINH({angle}))^2/2)",
    )


def _draw_case(workings: Workings, problem: str, row: int, loss: str, periods: str, modes_row: int) -> str:
    depth, drift, direct, mirror, mirrored, first = (f"{column}{row}" for column in "ABCDEF")
    pull = f"$A${modes_row}"
    no_fall = "+".join(
        f"${weight}${modes_row}*EXP(-{pull}-${rate}${modes_row}/{depth}^2)"
        for weight, rate in zip("BCD", "EFG", strict=True)
    )
    expressions = [
        f"{loss}/deviation/SQRT({periods})",
        f"winrate/deviation*SQRT({periods})",
        f"{depth}+{drift}",
        f"{depth}-{drift}",
        mirrored_tail_formula(direct, mirror, f"-2*{depth}*{drift}"),
        f"NORMSDIST(-{direct})+3*{mirrored}+2*{drift}*(NORMDIST({direct},0,1,FALSE)-{mirror}*{mirrored})",
        f"MAX(0,MIN(1,IF({pull}>={STRONG_PULL},1-EXP(-{first}),IF({depth}>{_DEEP},{first},1-({no_fall})))))",
    ]
    workings.fill(row, problem, expressions)
    return workings.page.reference(f"G{row}")
