"""Every command, run by the installed copy."""

import shutil
import zipfile

import pytest

from tests.hands.folders import deals, save
from tests.support.reference import DATA
from xlpoker.cli import main
from xlpoker.templates import NAMES

pytestmark = pytest.mark.windows


def test_every_command(installed):
    folder = installed.documents / "Мои игры & co"
    folder.mkdir()
    used = set()

    def xlpoker(*arguments, status=0):
        used.add(arguments[0])
        return installed.xlpoker(*arguments, cwd=folder, status=status)

    assert "Open" in xlpoker("build")
    assert sorted(path.stem for path in (folder / "workbooks").iterdir()) == sorted(NAMES)
    assert xlpoker("calc", "HAND_EQUITY", "A♥K♥", "QsQd").startswith("0.46214457")
    assert "ICM_EQUITY(" in xlpoker("functions")
    for host, out, part in [("excel", "xlpoker.xlam", "xl/vbaProject.bin"), ("libreoffice", "x.oxt", "types.idl")]:
        xlpoker("addin", "--host", host, "--out", out)
        assert part in zipfile.ZipFile(folder / out).namelist()
    xlpoker("addin", "--host", "lite", "--out", "lite")
    assert (folder / "lite/personal/xlpoker_functions.py").exists()

    shutil.copy(DATA / "samples" / "pbt.csv", folder / "история.csv")
    assert "-8.50" in xlpoker("import", "история.csv", "--into", "мой.xlsx")
    xlpoker("export", "мой.xlsx", "--out", "мой.csv")
    assert installed.import_sessions("мой.csv", "мой.xlsx", cwd=folder)["sessions"] == 0
    shutil.copy(DATA / "tracker-version-1.xlsx", folder / "old.xlsx")
    xlpoker("upgrade", "old.xlsx")
    save(folder / "рука.txt", deals(1))
    xlpoker("review", "рука.txt", "--out", "разбор.xlsx")
    assert "xl/workbook.xml" in zipfile.ZipFile(folder / "разбор.xlsx").namelist()

    assert "Removed" in xlpoker("uninstall")
    assert not installed.addin.exists()
    assert "Installed the Excel add-in" in xlpoker("install")
    failures = [line for line in xlpoker("doctor", status=1).splitlines() if line.startswith("FAIL")]
    assert failures == ["FAIL  Inside Excel: Excel hasn't loaded this add-in yet."]
    assert used == set(main.commands)


def test_the_command_prompt_has_the_command(installed):
    path = installed.path(installed.home / "bin")
    assert installed.run("cmd", "/c", "xlpoker calc POT_ODDS_PCT 100 25", WINEPATH=path).strip() == "0.2"
