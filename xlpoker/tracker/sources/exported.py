"""xlpoker's own CSV, which gives every field back unchanged."""

import re
from typing import Any

from xlpoker.tracker import export
from xlpoker.tracker.fields import KINDS, SESSIONS, TRANSFERS, Field, Record
from xlpoker.tracker.sources.cells import BadRowError, Row, plain, show, written
from xlpoker.tracker.sources.numbers import tidy
from xlpoker.tracker.sources.values import Values

_AS_WE_WRITE = re.compile(r"-?\d+\.\d\d[1-9]")


def read_exported(values: Values, row: Row) -> list[Record]:
    kind = plain(values.cell(row, "kind")).title()
    if kind not in (*KINDS, export.TRANSFER):
        raise BadRowError(f"kind is {show(kind)}, but it must be {', '.join(KINDS)} or {export.TRANSFER}")
    log = TRANSFERS if kind == export.TRANSFER else SESSIONS
    fields = {name: _read(values, row, field) for name, field in log.fields.items()}
    for name in fields.keys() & {"date", "profit", "amount"}:
        if fields[name] is None:
            raise BadRowError(f"{log.fields[name].export_name} is empty")
    if fields.get("buy_in") and (fields["rebuys"] or fields["entries"]):  # The export's is the whole cost.
        fields["buy_in"] = tidy((fields["buy_in"] - (fields["rebuys"] or 0)) / (fields["entries"] or 1))
    fields |= {"rate": fields["rate"] or 1.0} | ({"kind": kind} if log is SESSIONS else {})
    return [log.record(**fields)]


def _read(values: Values, row: Row, field: Field) -> Any:
    name, text = field.export_name, written(values.cell(row, field.export_name))
    if field.holds == "text":
        return export.unprotect(text)
    if field.holds in ("date", "time"):
        moment = values.moment(row, name, None if field.holds == "date" else values.began(row).date)
        return moment and (moment.date if field.holds == "date" else moment.time)
    # 1.125 is what we wrote, but 1.200 or 1,125 comes from a spreadsheet that saved the file again.
    is_as_written = values.table.sheet.separator == "," and _AS_WE_WRITE.fullmatch(text)
    number = float(text) if is_as_written else values.number(row, name)
    return round(number) if number is not None and field.holds == "count" else number
