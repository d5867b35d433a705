"""Whatever goes wrong, the old file is whole."""

import errno
import os
import subprocess
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest

from tests.tracker.trackers import GOOD, SESSIONS_PART, add, edit_parts, parts
from xlpoker.refusal import RefusalError
from xlpoker.tracker.workbook import disk, locked, open_tracker

ONE = [GOOD]

# Dies, with no clean-up, at the given one of the calls that write, flush or rename.
DYING_WRITE = """
import os, pathlib, sys
from xlpoker.tracker.workbook import disk

path, calls_left = pathlib.Path(sys.argv[1]), int(sys.argv[2])

def count(frame, event, function):
    global calls_left
    is_ours = frame.f_code.co_name in ("write_atomically", "replace")
    if is_ours and event in ("c_call", "c_return") and function.__name__ in ("write", "fsync", "replace"):
        calls_left -= 1
        if calls_left < 0:
            os._exit(9)

old = path.read_bytes()
sys.setprofile(count)
disk.replace(path, old, b"new" * 10**6)
"""


def backups(path):
    return sorted(path.parent.glob("tracker-backups/*.xlsx"), key=lambda backup: backup.stat().st_mtime_ns)


@pytest.mark.slow
def test_every_earlier_state_is_kept(empty):
    states = []
    for _ in range(3):
        states.append(empty.read_bytes())
        sentence = add(empty, ONE)[0]
    assert [backup.read_bytes() for backup in backups(empty)] == states
    assert str(backups(empty)[-1].name) in sentence


def test_adding_nothing_writes_nothing(empty):
    before = empty.read_bytes()
    assert add(empty, []) == []
    assert (empty.read_bytes(), backups(empty)) == (before, [])


@pytest.mark.slow
def test_killed_at_each_step_of_writing(empty):
    before = empty.read_bytes()
    empty.chmod(0o600)
    for step in range(20):
        assert subprocess.run([sys.executable, "-c", DYING_WRITE, empty, str(step)]).returncode == 9
        assert len(list(empty.parent.rglob("*.partial"))) <= 1
        filled = [path for path in empty.parent.rglob("*") if path.is_file() and path.stat().st_size]
        assert os.name != "posix" or {path.stat().st_mode & 0o777 for path in filled} == {0o600}
        assert all(backup.read_bytes() == before for backup in backups(empty))
        if empty.read_bytes() != before:
            break
    # The backup and the tracker are each written, flushed and renamed, and only the last call's end changes it.
    assert step == 11
    assert empty.read_bytes() == b"new" * 10**6


def test_the_next_import_clears_what_a_killed_one_left(empty):
    assert subprocess.run([sys.executable, "-c", DYING_WRITE, empty, "8"]).returncode == 9
    assert len(list(empty.parent.glob(".*.partial"))) == 1
    others = empty.with_name(".other.xlsx.0123abcd.partial")
    others.touch()
    add(empty, [])
    assert list(empty.parent.rglob(".*")) == [others]


@pytest.mark.parametrize(
    "step", ["xlsx.sheet.Sheet.rows", "xlsx.package.Package.zipped", "tracker.workbook.disk.write_atomically"]
)
def test_running_out_of_memory(empty, monkeypatch, step):
    def exhausted(*_, **__):
        raise MemoryError

    before = empty.read_bytes()
    monkeypatch.setattr(f"xlpoker.{step}", exhausted)
    with pytest.raises(RefusalError, match="isn't enough memory"):
        add(empty, ONE)
    assert (empty.read_bytes(), list(empty.parent.iterdir())) == (before, [empty])


@pytest.mark.parametrize("files_that_fit", [0, 1])
def test_a_full_disk(empty, monkeypatch, files_that_fit):
    before, room = empty.read_bytes(), iter(range(files_that_fit))

    def flush(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", flush)
    with pytest.raises(RefusalError, match=r"No space left.*unchanged"):
        add(empty, ONE)
    assert empty.read_bytes() == before
    assert list(empty.parent.iterdir()) == [empty]


def test_the_system_cuts_the_write_short(empty):
    resource = pytest.importorskip("resource")
    before, limits = empty.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    code = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({len(before) + 1}, {limits[1]}))"
    script = f"{code}\n{DYING_WRITE}"
    result = subprocess.run([sys.executable, "-c", script, empty, "99"], capture_output=True, text=True)
    assert "can't be saved: File too large. It is unchanged." in result.stderr
    assert (empty.read_bytes(), list(empty.parent.iterdir())) == (before, [empty])


@pytest.mark.parametrize(("marker", "program"), [("~$tracker.xlsx", "Excel"), (".~lock.tracker.xlsx#", "LibreOffice")])
def test_a_file_that_is_open_elsewhere(empty, marker, program):
    empty.with_name(marker).touch()
    with pytest.raises(RefusalError, match=f"is open in {program}. Close it"):
        add(empty, ONE)
    assert open_tracker(empty).sessions == []


def test_a_file_that_changed_or_appeared_meanwhile(empty):
    for path in empty, empty.with_name("new.xlsx"):
        tracker = open_tracker(path)
        tracker.add(ONE)
        path.write_bytes(b"someone else's")
        with pytest.raises(RefusalError, match="changed by another program"):
            tracker.save()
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


def test_two_imports_that_hold_the_lock_are_both_written(empty):
    def add_one():
        with locked(empty):
            add(empty, ONE)

    with ThreadPoolExecutor() as pool:
        for done in [pool.submit(add_one) for _ in range(2)]:
            done.result()
    assert (open_tracker(empty).sessions, list(empty.parent.glob(".*"))) == (ONE * 2, [])


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[content.index(SESSIONS_PART.encode()) + 200] ^= 0xFF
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
        (in_workbook("schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml"), "Strict"),
        (in_sessions("</row>", ""), "damaged"),
        (in_sessions("</sheetData>", ""), "damaged"),
        (in_workbook("<workbook ", '<!DOCTYPE x [<!ENTITY a "b">]><workbook '), "damaged"),
        (in_workbook("'Sessions'!$K:$K", "Sessions!#REF!"), "lost the Cash-out column"),
    ],
)
def test_a_file_that_is_not_a_whole_tracker(empty, spoil, words):
    spoil(empty)
    with pytest.raises(RefusalError, match=words):
        open_tracker(empty)


def test_the_row_limit(empty, monkeypatch):
    before = parts(empty)
    monkeypatch.setattr("xlpoker.tracker.limits.MOST_ROWS", 2)
    with pytest.raises(RefusalError, match="limit of 2"):
        add(empty, ONE * 3)
    assert parts(empty) == before


def test_a_file_with_too_many_parts(empty, monkeypatch):
    monkeypatch.setattr("xlpoker.tracker.limits.MOST_PARTS", 5)
    with pytest.raises(RefusalError, match="parts inside, and the limit is 5"):
        open_tracker(empty)


def test_a_file_with_two_parts_of_one_name(empty):
    with zipfile.ZipFile(empty, "a") as archive, pytest.warns(UserWarning, match="Duplicate name"):
        archive.writestr("xl/styles.xml", archive.read("xl/styles.xml"))
    with pytest.raises(RefusalError, match="two of its parts have the same name"):
        open_tracker(empty)


def test_a_file_that_unpacks_to_too_much(empty, monkeypatch):
    monkeypatch.setattr("xlpoker.tracker.limits.LARGEST_UNPACKED", 100_000)
    with pytest.raises(RefusalError, match=r"Unpacked, .* and the limit is"):
        open_tracker(empty)


def test_a_new_tracker_needs_a_usable_place(tmp_path):
    with pytest.raises(RefusalError, match=r"must end in \.xlsx"):
        open_tracker(tmp_path / "tracker.csv")
    with pytest.raises(RefusalError, match="Nothing was written"):
        add(tmp_path / "missing" / "tracker.xlsx", ONE)
