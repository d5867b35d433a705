"""Checks the set-up from inside the spreadsheet program, where formulas really run."""

import math
from typing import TypeAlias

from xlpoker.actions import steps
from xlpoker.actions.steps import Program, Steps
from xlpoker.version import __version__

_Finding: TypeAlias = tuple[str, bool, str, str]

# The answers come from counting cards: the second is for the 2 queens among 44 river cards.
_TRIALS = (
    ("POKER_EQUITY", ("9", "2", "3"), 1 - math.comb(38, 2) / math.comb(47, 2)),
    ("HAND_EQUITY", ('"QsQd"', '"AhAc"', '"2c7d9hKs"'), 2 / 44),
)


def check_setup(program: Program, _argument: str) -> Steps[None]:
    findings = list(program.check_addin())
    for trial in _TRIALS:
        findings.append((yield from _try_formula(*trial)))
    automatic = yield from steps.calculates_automatically()
    found = "Automatic." if automatic else "Not automatic, so cells can show old answers."
    where = "Formulas > Calculation Options" if program.name == "Excel" else "Data > Calculate"
    findings.append(("Calculation", automatic, found, f"Turn it on under {where}."))

    problems = [f"Problem with {link}: {found}\nTo mend it: {mend}" for link, ok, found, mend in findings if not ok]
    working = "\n".join(f"{link}: {found}" for link, ok, found, _ in findings if ok)
    if problems:
        yield from steps.warn("\n\n".join([*problems, f"These parts of xlpoker {__version__} work:\n{working}"]))
    else:
        yield from steps.tell(f"xlpoker {__version__} works in {program.name}.\n\n{working}")


def _try_formula(function: str, arguments: tuple[str, ...], expected: float) -> Steps[_Finding]:
    result = yield from steps.evaluate(function, *arguments)
    try:
        ok = math.isclose(float(result), expected)
    except ValueError:
        ok = False
    found = f"It gives {expected:.4f}, which is right." if ok else f"It gives {result}, but should give {expected:.4f}."
    return f"{function}({','.join(arguments)})", ok, found, "Install xlpoker again."
