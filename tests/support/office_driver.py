"""Runs in LibreOffice's own Python: starts one headless office, and works it as JSON lines on standard input say.

The office is stopped when that input ends, so it can't outlive the tests, however they end.
"""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
import uuid
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.lang import Locale
from com.sun.star.sheet.CellFlags import DATETIME, FORMULA, STRING, VALUE
from com.sun.star.util.NumberFormat import LOGICAL

MOST_ROWS_TYPED = 500
FILTERS = {".xlsx": "Calc MS Excel 2007 XML", ".xls": "MS Excel 97", ".ods": "calc8", ".pdf": "calc_pdf_Export"}


def properties(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def connect(office, pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    while office.poll() is None:
        try:
            return resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ServiceManager")
        except NoConnectException:
            time.sleep(0.05)
    raise RuntimeError(f"LibreOffice stopped with status {office.returncode} before it answered")


def find_cells(document, where):
    sheet, _, address = where.rpartition("!")
    if sheet:
        name = sheet[1:-1].replace("''", "'") if sheet.startswith("'") else sheet
        return document.Sheets.getByName(name).getCellRangeByName(address)
    if not document.NamedRanges.hasByName(where):
        raise KeyError(f"the workbook has no defined name {where}")
    return document.NamedRanges.getByName(where).ReferredCells


def as_data(value):
    return "" if value is None else value if isinstance(value, str) else float(value)


def paste(document, block, data):
    """As a user would: entering a cell tells every formula that reads its column, and a paste tells them once."""
    document.Sheets.insertNewByName("Clipboard", document.Sheets.Count)
    sheet = document.Sheets["Clipboard"]
    copy = sheet.getCellRangeByPosition(0, 0, len(data[0]) - 1, len(data) - 1)
    sheet.copyRange(copy.getCellByPosition(0, 0).CellAddress, block.RangeAddress)  # For its number formats.
    copy.setDataArray(data)
    sheet.copyRange(block.getCellByPosition(0, 0).CellAddress, copy.RangeAddress)
    document.Sheets.removeByName("Clipboard")


def change(document, where, value):
    cells = find_cells(document, where)
    cells.clearContents(VALUE | DATETIME | STRING | FORMULA)
    rows = value if isinstance(value, list) else [value]
    if rows and not isinstance(rows[0], list):
        rows = [rows] if cells.Columns.Count > 1 else [[item] for item in rows]
    width = max(map(len, rows), default=0)
    if width:
        data = tuple((*map(as_data, row), *[""] * (width - len(row))) for row in rows)
        block = cells.getCellRangeByPosition(0, 0, width - 1, len(rows) - 1)
        paste(document, block, data) if len(rows) > MOST_ROWS_TYPED else block.setDataArray(data)
    for y, row in enumerate(rows):
        for x, item in enumerate(row):
            if isinstance(item, bool):
                cells.getCellByPosition(x, y).NumberFormat = document.NumberFormats.getStandardFormat(LOGICAL, Locale())
            elif isinstance(item, str) and item.startswith("="):
                cells.getCellByPosition(x, y).setFormula(item)


def work(services, desktop, source, changes, script, target):
    """Open, change, run the script and save. Gives what the script left in `result`."""
    document = desktop.loadComponentFromURL(Path(source).as_uri(), "_blank", 0, properties(Hidden=True))
    if document is None:
        raise RuntimeError(f"LibreOffice can't open {source}")
    try:
        for where, value in changes.items():
            change(document, where, value)
        names = {"document": document, "cell": document.Sheets[0].getCellRangeByName, "services": services}
        names["change"] = lambda where, value: change(document, where, value)
        exec(script, names)
        if target:
            document.storeToURL(Path(target).as_uri(), properties(FilterName=FILTERS[Path(target).suffix]))
        return names.get("result")
    finally:
        document.close(True)


def work_in_window(services, desktop, script, source=None):
    """Run the script on the document in front, after opening `source` in a window if it is given."""
    if source:
        desktop.loadComponentFromURL(Path(source).as_uri(), "_default", 0, ())
    # When a window closes, the office has no current document until it hears which one has the focus.
    document = desktop.CurrentComponent or next(iter(desktop.Components), None)
    names = {"document": document, "services": services, "cells": lambda where: find_cells(document, where)}
    exec(script, names)
    return names.get("result")


def serve(office, pipe, requests):
    services = desktop = None
    while request := requests.get():
        try:
            services = services or connect(office, pipe)
            desktop = desktop or services.createInstance("com.sun.star.frame.Desktop")
            task = work_in_window if request.pop("in_window", False) else work
            reply = json.dumps({"result": task(services, desktop, **request)})
        except Exception as error:  # The traceback module itself fails on UNO's exceptions.
            reply = json.dumps({"error": f"{type(error).__name__}: {error}"})
        print(reply, flush=True)
    if desktop:
        with contextlib.suppress(Exception):  # It may close the connection before it answers.
            for document in list(desktop.Components):  # A changed one would ask to be saved.
                document.close(True)
            desktop.terminate()


def main(*command):
    pipe = f"xlpoker-{uuid.uuid4().hex[:12]}"
    office = subprocess.Popen(
        [*command, "--norestore", "--nologo", f"--accept=pipe,name={pipe};urp;"],
        stdin=subprocess.DEVNULL,
        stdout=sys.stderr,
        start_new_session=True,
    )
    requests = queue.Queue()
    threading.Thread(target=serve, args=(office, pipe, requests), daemon=True).start()
    try:
        for line in sys.stdin:
            requests.put(json.loads(line))
        requests.put(None)
        with contextlib.suppress(subprocess.TimeoutExpired):
            office.wait(5)  # Only an orderly exit clears the office's sockets away.
    finally:
        if office.poll() is None and os.name == "posix":
            os.killpg(office.pid, signal.SIGKILL)
        elif office.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(office.pid)], capture_output=True, check=False)
        office.wait()
        os._exit(0)  # UNO's threads can keep an ordinary exit waiting.


if __name__ == "__main__":
    main(*sys.argv[1:])
