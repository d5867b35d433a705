"""Every sample gives its totals or asks its question, once only."""

import shlex

import pytest

from tests.importing.support import EXPECTED, SAMPLES, TOTALS, options_of, read, read_all, run, run_json
from tests.support import office
from xlpoker.actions.import_report import totals_of
from xlpoker.refusal import RefusalError

ANSWERS = {
    "field/three-friends.csv": ["--player", "Ann"],
    "field/total-pagado.csv": ["--map", "buy_in=Total pagado"],
    "field/added-to-bankroll.csv": ["--type", "Added to bankroll=deposit"],
}
ALONE = [sample for sample, expected in EXPECTED.items() if "refused" not in expected and sample != "field/stars.csv"]


def flags(sample):
    return [*EXPECTED[sample].get("options", []), *ANSWERS.get(sample, [])]


def expected(sample):
    return pytest.approx(
        {name: EXPECTED[sample][name] for name in (*TOTALS, "tournaments") if name in EXPECTED[sample]}
    )


@pytest.mark.parametrize("sample", ALONE)
def test_a_sample_gives_its_totals(sample):
    readings = read_all((SAMPLES / sample).read_bytes(), options_of(shlex.join(flags(sample))))
    totals = totals_of([record for reading in readings for record in reading.records])
    assert {name: totals[name] for name in expected(sample).expected} == expected(sample)
    assert not any(reading.rejected or reading.warnings for reading in readings)


@pytest.mark.parametrize(
    ("sample", "given", "message"),
    [
        ("group-name.csv", "", 'players: "Ann"; "Bob"; "Cy"'),
        ("group-player.csv", "", 'players: "Ann"; "Bob"'),
        ("compact-datetime.xlsx", "", 'players: "Ann"; "Bob"; "Cy"'),
        ("name-like-heading.csv", "", '"Roi"'),
        ("sv-valuta.csv", "", "What is 1 EUR worth"),
        ("entries-count.csv", "", '"entries" is a count'),
        ("no-year-across.csv", "--player Ann", "the year is missing"),
        ("game-in-cents.csv", "--player Ann", "cents"),
    ],
)
def test_without_its_flags_a_sample_asks(sample, given, message):
    with pytest.raises(RefusalError, match=message):
        read(SAMPLES / "field" / sample, given)


@pytest.mark.slow
@pytest.mark.parametrize("sample", ANSWERS)
def test_without_a_terminal_the_error_names_the_flag(tmp_path, sample):
    result = run("import", SAMPLES / sample, "--into", tmp_path / "t.xlsx")
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert EXPECTED[sample]["or_names"] in result.stderr
    assert f"{' '.join(ANSWERS[sample])} (" in result.stderr.replace('"', "")


@pytest.mark.slow
def test_two_sites_in_one_command(tmp_path):
    files = SAMPLES / "field/stars.csv", SAMPLES / "field/gg.csv"
    output = run_json("import", *files, "--into", tmp_path / "t.xlsx", "--dry-run")
    assert (output["sessions"], output["profit"], output["duplicates"], output["warnings"]) == (6, 29, 0, [])


@pytest.mark.libreoffice
@pytest.mark.parametrize(
    "sample",
    ["pbt.csv", "pokernow.csv", "field/entries-count.csv", "field/stars-audit.xls", "field/no-year-across.csv"],
)
def test_the_dashboard_gives_them_after_importing_again_without_the_flags(tmp_path, sample):
    command = "import", SAMPLES / sample, "--into", tmp_path / "t.xlsx"
    first, again = run_json(*command, *flags(sample)), run_json(*command)
    assert ([again[total] for total in (*TOTALS, "corrected")], again["warnings"]) == ([0] * 5, [])
    script = f"""
        document.calculateAll()
        result = [document.NamedRanges["total_" + total].ReferredCells.DataArray[0][0] for total in {TOTALS}]
    """
    dashboard = dict(zip(TOTALS, office.running_office().run(command[-1], script), strict=True))
    assert dashboard == pytest.approx({total: first[total] for total in TOTALS})
    assert {name: first[name] for name in expected(sample).expected} == expected(sample)
