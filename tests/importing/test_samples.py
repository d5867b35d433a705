"""Every sample gives its totals, once only."""

import pytest

from tests.importing.support import EXPECTED, SAMPLES, TOTALS, run, run_json
from tests.support import office

GOOD = [sample for sample, expected in EXPECTED.items() if "refused" not in expected]


def command(sample):
    path = SAMPLES / sample
    options = EXPECTED[sample].get("options", [])
    return "import", path, *(path.with_name(word) if word.endswith(".csv") else word for word in options)


def expected(sample, totals):
    return pytest.approx({total: EXPECTED[sample][total] for total in totals if total in EXPECTED[sample]})


@pytest.mark.parametrize("sample", GOOD)
def test_the_command_gives_the_totals(tmp_path, sample):
    output = run_json(*command(sample), "--into", tmp_path / "t.xlsx", "--dry-run")
    totals = expected(sample, (*TOTALS, "tournaments"))
    assert {total: output[total] for total in totals.expected} == totals
    assert (output["duplicates"], output["rejected"]) == (0, [])


@pytest.mark.parametrize(
    ("sample", "message"),
    [
        ("group-name.csv", 'The players are "Ann"; "Bob"; "Cy"'),
        ("group-player.csv", 'The players are "Ann"; "Bob"'),
        ("compact-datetime.xlsx", 'The players are "Ann"; "Bob"; "Cy"'),
        ("sv-valuta.csv", "--rate EUR=RATE"),
        ("entries-count.csv", "--map bullets=entries"),
    ],
)
def test_without_its_flags_a_sample_is_refused(tmp_path, sample, message):
    result = run("import", SAMPLES / "field" / sample, "--into", tmp_path / "t.xlsx")
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert message in result.stderr


@pytest.mark.libreoffice
@pytest.mark.parametrize("sample", GOOD)
def test_the_dashboard_gives_them_after_importing_twice(tmp_path, sample):
    into = tmp_path / "t.xlsx"
    first, again = (run_json(*command(sample), "--into", into) for _ in range(2))
    assert [again[total] for total in (*TOTALS, "corrected")] == [0] * 5
    assert again["duplicates"] >= first["sessions"]
    assert set(again["warnings"]) <= set(first["warnings"])
    script = f"""
        document.calculateAll()
        result = [document.NamedRanges["total_" + total].ReferredCells.DataArray[0][0] for total in {TOTALS}]
    """
    dashboard = dict(zip(TOTALS, office.running_office().run(into, script), strict=True))
    assert dashboard == pytest.approx({total: first[total] for total in TOTALS})
    assert {total: dashboard[total] for total in TOTALS if total in EXPECTED[sample]} == expected(sample, TOTALS)
