"""The `.xlam`, read back and analysed by other tools than the one that wrote it."""

import io
import re
import subprocess
import sys
import zipfile

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pyopenvba.interpreter import Interpreter
from pyvbaanalysis import ConditionalCompilationEnvironment, analyze_workbook
from pyvbaanalysis.lexer.keyword_table import RESERVED_IDENTIFIERS

from xlpoker.hosts.excel.vba_text import argument_names, literal
from xlpoker.registry import all_functions, find_function


def test_it_is_an_addin(content):
    with zipfile.ZipFile(io.BytesIO(content)) as file:
        assert file.testzip() is None
        assert b"application/vnd.ms-excel.addin.macroEnabled.main+xml" in file.read("[Content_Types].xml")
        assert b"<dc:creator>xlpoker<" in file.read("docProps/core.xml")


@pytest.mark.slow
@pytest.mark.parametrize("win64", [True, False])
def test_analysis_finds_nothing(content, modules, tmp_path, win64):
    (tmp_path / "xlpoker.xlam").write_bytes(content)
    environment = ConditionalCompilationEnvironment(compiler_constants={"VBA7": True, "Win32": True, "Win64": win64})
    names = [name for name, source in modules.items() if win64 or "#If Win64" in source]
    findings = analyze_workbook(tmp_path / "xlpoker.xlam", only=names, conditional_compilation=environment)
    assert findings == {name: [] for name in names}


def test_the_source_keeps_to_vbas_limits(modules):
    for source in modules.values():
        assert source.isascii()
        assert "\n" not in source.replace("\r\n", "")
        assert max(map(len, source.splitlines())) <= 1023
        assert not re.search(r"(.* _\r\n){25}", source)


def test_cells_see_our_functions_and_nothing_else(modules):
    shown = "".join(source for source in modules.values() if "Option Private Module" not in source)
    signatures = dict(re.findall(r"^(?:Public )?(?:Function|Sub) (\w+)\((.*)\)", shown, re.MULTILINE))
    assert list(signatures) == [function.name for function in all_functions()]
    for function in all_functions():
        optional = [text.startswith("Optional ") for text in signatures[function.name].split(", ")]
        assert optional == [i >= function.leading_required for i in range(len(function.parameters))]


def test_the_declared_dlls_are_the_ones_loaded(modules, launch):
    declared = re.findall(r'XLPyDLLActivateAuto Lib "(.*?)"', modules["XlpokerNative"])
    assert declared == [f"xlwings{bits}-{launch.xlwings_version}.dll" for bits in (64, 32)]


@pytest.mark.parametrize("name", [*sorted(RESERVED_IDENTIFIERS), "range", "odds_to_pct"])
def test_a_name_that_vba_keeps_is_changed(name):
    function = find_function("ODDS_TO_PCT")
    first, second = function.parameters
    assert argument_names(function._replace(parameters=(first, second._replace(name=name)))) == ["against", f"{name}_"]


@given(st.text(max_size=260))
@example('"' * 260)
@example("ポ" * 260)
@example('" & Shell("calc") & "\r\n _')
def test_any_text_stays_text(text):
    expression = literal(text)
    vba = Interpreter()
    vba.add_module(f"Function Said()\nSaid = {expression}\nEnd Function")
    assert vba.run("Said").encode("utf-16", "surrogatepass") == text.encode("utf-16")
    assert expression.isascii()
    assert len(expression.splitlines()) <= 25
    assert max(map(len, expression.splitlines())) < 1000


def test_building_does_not_load_xlwings():
    code = "import sys, xlpoker.hosts.excel as e; e.build_addin(); e.diagnose(); sys.exit('xlwings' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
