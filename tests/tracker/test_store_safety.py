"""Whatever goes wrong, the old file is whole."""

import errno
import os
import subprocess
import sys
import threading

import openpyxl
import pytest

from tests.tracker.trackers import DAY, SESSIONS_PART, edit_parts, parts
from xlpoker.refusal import RefusalError
from xlpoker.tracker.schema import Session
from xlpoker.tracker.store import disk, open_tracker

ONE = [Session(DAY, 10)]

# Dies, with no clean-up, at the given one of the calls that write, flush or rename.
DYING_IMPORT = """
import datetime, io, os, pathlib, sys
from xlpoker.tracker.schema import Session
from xlpoker.tracker.store import disk, log, open_tracker

log._SPARE_ROWS = 5
calls_left, replace = int(sys.argv[2]), disk.replace

def count(frame, event, function):
    global calls_left
    if event in ("c_call", "c_return") and function.__name__ in ("write", "fsync", "replace"):
        calls_left -= 1
        if calls_left < 0:
            os._exit(9)

def watched(*arguments):
    sys.setprofile(count)
    return replace(*arguments)

disk.replace = watched
open_tracker(pathlib.Path(sys.argv[1])).add([Session(datetime.date(2026, 5, 4), 10)], [])
"""


def backups(path):
    return sorted(path.parent.glob("tracker-backups/*.xlsx"), key=lambda backup: backup.stat().st_mtime_ns)


def test_every_earlier_state_is_kept(small):
    states = []
    for _ in range(3):
        states.append(small.read_bytes())
        sentence = open_tracker(small).add(ONE, [])[0]
    assert [backup.read_bytes() for backup in backups(small)] == states
    assert str(backups(small)[-1].name) in sentence


def test_adding_nothing_writes_nothing(small):
    before = small.read_bytes()
    assert open_tracker(small).add([], []) == []
    assert (small.read_bytes(), backups(small)) == (before, [])


def test_killed_at_each_step_of_writing(small):
    before = small.read_bytes()
    for step in range(20):
        assert subprocess.run([sys.executable, "-c", DYING_IMPORT, small, str(step)]).returncode == 9
        assert all(backup.read_bytes() == before for backup in backups(small))
        if small.read_bytes() != before:
            break
    # The backup and the tracker are each written, flushed and renamed, and only the last call's end changes it.
    assert step == 11
    assert open_tracker(small).sessions == ONE


@pytest.mark.parametrize("files_that_fit", [0, 1])
def test_a_full_disk(small, monkeypatch, files_that_fit):
    before, room = small.read_bytes(), iter(range(files_that_fit))

    def flush(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", flush)
    with pytest.raises(RefusalError, match=r"No space left.*unchanged"):
        open_tracker(small).add(ONE, [])
    assert small.read_bytes() == before
    assert not list(small.parent.rglob("*.partial"))


def test_the_system_cuts_the_write_short(small):
    resource = pytest.importorskip("resource")
    before, limits = small.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    code = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({len(before) + 1}, {limits[1]}))"
    script = DYING_IMPORT.replace("log._SPARE_ROWS = 5", code)
    result = subprocess.run([sys.executable, "-c", script, small, "99"], capture_output=True, text=True)
    assert "can't be saved: File too large. It is unchanged." in result.stderr
    assert small.read_bytes() == backups(small)[0].read_bytes() == before


@pytest.mark.parametrize(("marker", "program"), [("~$tracker.xlsx", "Excel"), (".~lock.tracker.xlsx#", "LibreOffice")])
def test_a_file_that_is_open_elsewhere(small, marker, program):
    small.with_name(marker).touch()
    with pytest.raises(RefusalError, match=f"is open in {program}. Close it"):
        open_tracker(small).add(ONE, [])
    assert open_tracker(small).sessions == []


def test_a_file_that_changed_or_appeared_meanwhile(small):
    for path in small, small.with_name("new.xlsx"):
        tracker = open_tracker(path)
        path.write_bytes(b"someone else's")
        with pytest.raises(RefusalError, match="changed by another program"):
            tracker.add(ONE, [])
        assert path.read_bytes() == b"someone else's"


def test_of_two_imports_at_once_only_one_is_written(tmp_path):
    path, written = tmp_path / "tracker.xlsx", []
    path.write_bytes(b"old")

    def replace(content):
        try:
            disk.replace(path, b"old", content)
            written.append(content)
        except RefusalError:
            pass

    threads = [threading.Thread(target=replace, args=[bytes([i]) * 10**6]) for i in range(6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert written == [path.read_bytes()]


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 0xFF
    path.write_bytes(content)


def in_sessions(old, new):
    return lambda path: edit_parts(path, {SESSIONS_PART: lambda xml: xml.replace(old, new, 1)})


def in_workbook(old, new):
    return lambda path: edit_parts(path, {"xl/workbook.xml": lambda xml: xml.replace(old, new, 1)})


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (flip_a_byte, "damaged"),
        (lambda path: openpyxl.Workbook().save(path), "not an xlpoker session tracker"),
        (in_sessions("</row>", ""), "damaged"),
        (in_sessions("</sheetData>", ""), "cut short"),
        (in_sessions("</row>", "</row><!-- <row r='9'/> -->"), "can't safely edit"),
        (in_workbook("<workbook ", '<!DOCTYPE x [<!ENTITY a "b">]><workbook '), "damaged"),
        (in_workbook("'Sessions'!$K:$K", "Sessions!#REF!"), "lost the Hours column"),
    ],
)
def test_a_file_that_is_not_a_whole_tracker(small, spoil, words):
    spoil(small)
    with pytest.raises(RefusalError, match=words):
        open_tracker(small)


def test_the_row_limit(small, monkeypatch):
    before = parts(small)
    monkeypatch.setattr("xlpoker.tracker.limits.MOST_ROWS", 2)
    with pytest.raises(RefusalError, match="limit of 2"):
        open_tracker(small).add(ONE * 3, [])
    assert parts(small) == before


def test_a_new_tracker_needs_a_usable_place(tmp_path):
    with pytest.raises(RefusalError, match=r"must end in \.xlsx"):
        open_tracker(tmp_path / "tracker.csv")
    with pytest.raises(RefusalError, match="Nothing was written"):
        open_tracker(tmp_path / "missing" / "tracker.xlsx").add(ONE, [])
