"""The checked answers in tests/data, for any host to run."""

import json
from pathlib import Path

import pytest

from xlpoker import range_combos

DATA = Path(__file__).parent.parent / "data"
CASES = [
    case
    for name in ("values.json", "ranges-and-games.json")
    for case in json.loads((DATA / name).read_text(encoding="utf-8"))
]


def case_id(case):
    return f"{case['function']}{json.dumps(case['args'])[:60]}"


def assert_matches(case, result):
    """`result` is a value, a flat list for a column, or an error code such as "#NUM!".

    A case with `combos` gives the weighted size of the range that the result spells.
    """
    if "error" in case:
        assert result == case["error"], case
    elif "combos" in case:
        assert isinstance(result, str), case
        assert range_combos(result) == pytest.approx(case["combos"], abs=case["tolerance"], rel=0), case
    elif isinstance(case["value"], str):
        assert result == case["value"], case
    else:
        assert result == pytest.approx(case["value"], abs=case["tolerance"], rel=0), case
