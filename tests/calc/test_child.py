"""The Python process behind the extension: it is replaced when it dies, and can't hang the office."""

import os
import signal
import struct
import sys
import time

import pytest

from tests.calc.sheets import saved, workbook_of
from tests.support.office import Office
from xlpoker.hosts.calc import build_addin, package
from xlpoker.hosts.calc.extension.child import Child, ChildError

STAND_IN = """
import json, os, sys, time
sys.stdout.buffer.write(b"a start-up message\\nready\\n")
sys.stdout.flush()
for line in sys.stdin:
    name, args = json.loads(line)
    if name == "die":
        os._exit(1)
    time.sleep(600 if name == "hang" else 0)
    print(json.dumps([[os.getpid(), os.environ.get("PYTHONHOME")]]), flush=True)
"""


@pytest.fixture
def start():
    children = []

    def started(command=(sys.executable, "-c", STAND_IN), timeout=60, **options):
        children.append(Child(command, timeout, **options))
        return children[-1]

    yield started
    for child in children:
        child.stop()


def pid_of(child):
    return int(child.call("pid", [])[0][0])


def error_code(number):
    return struct.unpack("<Q", struct.pack("<d", number))[0] ^ 0x7FF8000000000000


def test_one_process_serves_every_call_without_the_offices_python_settings(start, monkeypatch):
    monkeypatch.setenv("PYTHONHOME", "the office's")
    child = start()
    assert child.call("pid", []) == [[pid_of(child), None]]


def test_a_process_that_died_between_calls_is_replaced_unnoticed(start):
    child = start()
    first = pid_of(child)
    os.kill(first, signal.SIGTERM)
    assert pid_of(child) != first


def test_a_call_that_kills_the_process_fails_alone(start):
    child = start()
    with pytest.raises(ChildError, match="stopped while it worked on die"):
        child.call("die", [])
    assert pid_of(child)


@pytest.mark.slow
def test_a_process_that_hangs_is_stopped_and_replaced(start):
    child = start(timeout=3)
    first = pid_of(child)
    with pytest.raises(ChildError, match="no answer in 3 seconds"):
        child.call("hang", [])
    assert pid_of(child) != first


def test_a_python_that_will_not_start_is_tried_again_only_after_a_rest(start, tmp_path):
    attempts = tmp_path / "attempts"
    child = start([sys.executable, "-c", f"open({str(attempts)!r}, 'a').write('x')"], rest=1)
    for _ in range(20):
        with pytest.raises(ChildError, match="xlpoker doctor"):
            child.call("pid", [])
    assert attempts.read_text(encoding="ascii") == "x"
    time.sleep(1.1)
    with pytest.raises(ChildError):
        child.call("pid", [])
    assert attempts.read_text(encoding="ascii") == "xx"


def test_the_real_server_answers_in_calcs_own_forms(start):
    child = start(package.server_command())
    ((good, refused),) = child.call("OUTS_NEEDED", [((0.2, -1.0),)])
    assert (good, type(good), error_code(refused)) == (5, float, 503)
    assert error_code(child.call("FROM_A_NEWER_XLPOKER", [])[0][0]) == 519


@pytest.mark.parametrize("version", [[], ["0.0.9"]])
def test_an_extension_of_another_version_gets_no_answer(start, version):
    with pytest.raises(ChildError, match="xlpoker doctor"):
        start([*package.server_command()[:-1], *version]).call("POT_SPR", [6, 2])


@pytest.mark.libreoffice
def test_in_the_office_a_dead_python_is_replaced_and_a_missing_one_explained(tmp_path, monkeypatch):
    launcher, pid = tmp_path / "launcher.py", tmp_path / "pid"
    launcher.write_text(
        f"import os, pathlib; pathlib.Path({str(pid)!r}).write_text(str(os.getpid()))\n"
        "from xlpoker.hosts.calc.server import main; main()",
        encoding="utf-8",
    )
    monkeypatch.setattr(package, "server_command", lambda: [sys.executable, str(launcher)])
    office = Office(build_addin())
    path = saved(workbook_of({"A1": "=POT_SPR(6,2)", "A2": '=POKER_EXPLAIN("POT_SPR",6,2)'}), tmp_path)
    script = 'result = [cell("A1").String, cell("A2").String]'
    try:
        assert office.run(path, script) == ["3", "OK"]
        os.kill(int(pid.read_text(encoding="ascii")), signal.SIGTERM)
        assert office.run(path, script) == ["3", "OK"]
        os.kill(int(pid.read_text(encoding="ascii")), signal.SIGTERM)
        launcher.unlink()
        value, why = office.run(path, script)
    finally:
        office.close()
    assert value == "#VALUE!"
    assert sys.executable in why
    assert "xlpoker doctor" in why
