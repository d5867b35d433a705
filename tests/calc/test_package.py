"""The .oxt file, and the parts of it that run without an office."""

import ast
import io
import json
import re
import sys
import zipfile
from xml.etree import ElementTree

from xlpoker.hosts.calc import build_addin, package
from xlpoker.registry import all_functions
from xlpoker.templates import NAMES


def parts():
    with zipfile.ZipFile(io.BytesIO(build_addin())) as oxt:
        return {name: oxt.read(name).decode() for name in oxt.namelist()}


def test_the_same_python_builds_the_same_file_and_another_a_different_version(monkeypatch):
    version = package.addin_version()
    assert build_addin() == build_addin()
    assert f'value="{version}"' in parts()["description.xml"]
    monkeypatch.setattr(sys, "executable", "elsewhere")
    assert package.addin_version() != version


def test_an_awkward_path_to_python_stays_data(monkeypatch):
    python = 'C:\\Users\\Zoë & "Co" <1>\\python.exe'
    monkeypatch.setattr(sys, "executable", python)
    built = parts()
    assert json.loads(built["pythonpath/xlpoker_calc/settings.json"])["command"][0] == python
    for entry in ElementTree.fromstring(built["META-INF/manifest.xml"]):
        name = entry.get("{http://openoffice.org/2001/manifest}full-path")
        assert built[name] if name.endswith(".idl") else len(ElementTree.fromstring(built[name]))


def test_the_menu_has_every_function_and_every_workbook_that_calc_can_use():
    commands = set(re.findall(r"service:org.xlpoker.Menu\?([^<]*)", parts()["Addons.xcu"]))
    assert {f"function_help/{function.name}" for function in all_functions()} <= commands
    assert {name for name in NAMES if f"new_workbook/{name}" not in commands} == {"lambda-library"}


def test_the_code_inside_suits_the_oldest_office_python_and_needs_no_xlpoker():
    modules = {name: text for name, text in parts().items() if name.endswith(".py")}
    assert len(modules) > 5
    allowed = sys.stdlib_module_names | {"uno", "unohelper", "com", "xlpoker_calc"}
    for name, text in modules.items():
        for node in ast.walk(ast.parse(text, feature_version=(3, 8))):
            if isinstance(node, ast.Import):
                assert {alias.name.partition(".")[0] for alias in node.names} <= allowed, name
            elif isinstance(node, ast.ImportFrom) and not node.level:
                assert node.module.partition(".")[0] in allowed, name
