"""Builds the extension, an .oxt file, from the registry."""

import io
import json
import sys
import zipfile
import zlib
from importlib.resources import files

from xlpoker.hosts.calc.configuration import XML, configuration, group, item, translatable, value
from xlpoker.hosts.calc.menu import MENU_SERVICE, menu_configuration
from xlpoker.hosts.calc.quirks import doubtful_positions
from xlpoker.registry import Function, Parameter, Shape, all_functions, quote
from xlpoker.registry.boundary import GIVE_UP_SECONDS
from xlpoker.version import __version__

IDENTIFIER = "org.xlpoker.calc"
SERVICE = "org.xlpoker.Functions"
"""Saved inside users' .ods files, before each function's name, so it can never change."""

_INTERFACE = "org.xlpoker.XFunctions"
_JOB = "org.xlpoker.CallRepair"
_EVENTS = ("OnLoadFinished", "OnSave", "OnSaveAs", "OnCopyTo")
_MEDIA_TYPES = {
    "types.idl": "application/vnd.sun.star.uno-typelibrary;type=RDB",
    "xlpoker.components": "application/vnd.sun.star.uno-components",
    "CalcAddIns.xcu": "application/vnd.sun.star.configuration-data",
    "Addons.xcu": "application/vnd.sun.star.configuration-data",
    "Jobs.xcu": "application/vnd.sun.star.configuration-data",
}


def build_addin() -> bytes:
    """The .oxt, which runs the functions in this Python."""
    parts = _parts()
    parts["description.xml"] = _description(_version_of(parts))
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as oxt:
        for name, text in parts.items():
            entry = zipfile.ZipInfo(name)  # Undated, so that equal builds are equal files.
            entry.external_attr = 0o644 << 16
            oxt.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def addin_version() -> str:
    """xlpoker's version and a checksum, which tells whether an installed extension is the one we would build."""
    return _version_of(_parts())


def server_command() -> list[str]:
    # Not -I, which would also hide an xlpoker that pip put in the user's own site-packages.
    return [sys.executable, "-E", "-P", "-m", "xlpoker.hosts.calc.server", __version__]


def _version_of(parts: dict[str, str]) -> str:
    return f"{__version__}.{zlib.crc32(json.dumps(parts).encode())}"


def _parts() -> dict[str, str]:
    functions = all_functions()
    settings = {
        "command": server_command(),
        "timeout": GIVE_UP_SECONDS + 15,  # The boundary gives up first, and with a better sentence.
        "service": SERVICE,
        "interface": _INTERFACE,
        "job": _JOB,
        "menu": MENU_SERVICE,
        "identifier": IDENTIFIER,
        "functions": {function.name: doubtful_positions(function) for function in functions},
        "required": {f.name: [i for i, p in enumerate(f.parameters) if p.required] for f in functions},
    }
    modules = sorted(files("xlpoker.hosts.calc.extension").iterdir(), key=lambda module: module.name)
    modules.append(files("xlpoker.formulas") / "scanner.py")
    return {
        "META-INF/manifest.xml": _manifest(),
        "about.txt": f"Poker mathematics as spreadsheet formulas. Runs in {sys.executable}",
        "types.idl": _interface(functions),
        "CalcAddIns.xcu": _function_list(functions),
        "Addons.xcu": menu_configuration(),
        "Jobs.xcu": _jobs(),
        "xlpoker.components": _components(),
        "loader.py": "from xlpoker_calc.component import implementations as g_ImplementationHelper\n",
        "pythonpath/xlpoker_calc/settings.json": json.dumps(settings),
        **{
            f"pythonpath/xlpoker_calc/{module.name}": _as_carried(module.read_text(encoding="utf-8"))
            for module in modules
            if module.name.endswith(".py")
        },
    }


def _as_carried(source: str) -> str:
    return source.replace("from xlpoker.formulas.scanner import", "from .scanner import")


def _manifest() -> str:
    entries = "".join(
        f'<manifest:file-entry manifest:full-path="{n}" manifest:media-type="{t}"/>\n' for n, t in _MEDIA_TYPES.items()
    )
    return f'{XML}<manifest:manifest xmlns:manifest="http://openoffice.org/2001/manifest">\n{entries}</manifest:manifest>\n'


def _description(version: str) -> str:
    return f"""{XML}<description xmlns="http://openoffice.org/extensions/description/2006"
 xmlns:xlink="http://www.w3.org/1999/xlink">
<identifier value="{IDENTIFIER}"/>
<version value="{version}"/>
<display-name><name lang="en">xlpoker</name></display-name>
<extension-description><src lang="en" xlink:href="about.txt"/></extension-description>
</description>
"""


def _components() -> str:
    services = "".join(
        f'<implementation name="{name}"><service name="{name}"/></implementation>\n'
        for name in (SERVICE, _JOB, MENU_SERVICE)
    )
    return f"""{XML}<components xmlns="http://openoffice.org/2010/uno-components">
<component loader="com.sun.star.loader.Python" uri="./loader.py">
{services}</component>
</components>
"""


def _interface(functions: list[Function]) -> str:
    # Calc fills the first argument itself, with the document.
    methods = "".join(
        f"  any {function.name}([in] com::sun::star::beans::XPropertySet document"
        + "".join(f", [in] {_idl_type(parameter)} {_idl_name(parameter)}" for parameter in function.parameters)
        + ");\n"
        for function in functions
    )
    *modules, name = _INTERFACE.split(".")
    opening = "".join(f"module {module} {{ " for module in modules)
    return f"{opening}interface {name} {{\n{methods}}};{' };' * len(modules)}\n"


def _idl_type(parameter: Parameter) -> str:
    # Calc calls every `any` optional, and nothing else. The other type takes the same values, but always as a block.
    return "sequence< sequence<any> >" if parameter.required else "any"


def _idl_name(parameter: Parameter) -> str:
    """Safe from IDL's keywords."""
    return f"the{parameter.name.title().replace('_', '')}"


def _function_list(functions: list[Function]) -> str:
    entries = "".join(map(_function_entry, functions))
    return configuration("CalcAddIns", group("AddInInfo", item(SERVICE, group("AddInFunctions", entries))))


def _function_entry(function: Function) -> str:
    summary = function.summary
    if function.shape in (Shape.COLUMN, Shape.TABLE):
        summary += f" Gives {function.shape.value}: enter it with Ctrl+Shift+Enter."
    parameters = "".join(
        item(
            _idl_name(parameter),
            translatable("DisplayName", parameter.name),
            translatable("Description", _help(parameter)),
        )
        for parameter in function.parameters
    )
    return item(
        function.name,
        translatable("DisplayName", function.name),
        translatable("CompatibilityName", function.name),
        translatable("Description", summary),
        value("Category", "Add-In"),
        group("Parameters", parameters),
    )


def _help(parameter: Parameter) -> str:
    return parameter.help if parameter.default is None else f"{parameter.help} Default: {quote(parameter.default)}."


def _jobs() -> str:
    events = "".join(
        f'<node oor:name="{event}" oor:op="fuse">{group("JobList", item(_JOB))}</node>\n' for event in _EVENTS
    )
    job = item(_JOB, value("Service", _JOB), value("Context", "com.sun.star.sheet.SpreadsheetDocument"))
    return configuration("Jobs", group("Jobs", job) + group("Events", events))
