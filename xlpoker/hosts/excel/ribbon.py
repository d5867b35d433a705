"""The Poker tab, as Office's ribbon XML."""

import itertools
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, tostring

from xlpoker.actions.menu import ACTIONS, TITLE, Action, MenuEntry

PART = "customUI/customUI14.xml"
RELATIONSHIP = "http://schemas.microsoft.com/office/2007/relationships/ui/extensibility"

_NAMESPACE = "http://schemas.microsoft.com/office/2009/07/customui"
_CALLBACK = "XlpokerRibbonClicked"


def ribbon_xml() -> str:
    ids = (f"xlpoker{number}" for number in itertools.count(1))
    root = Element("customUI", xmlns=_NAMESPACE)
    tab = SubElement(SubElement(SubElement(root, "ribbon"), "tabs"), "tab", id=next(ids), label=TITLE)
    group = SubElement(tab, "group", id=next(ids), label="xlpoker")
    for action in ACTIONS:
        control = _add(group, action, MenuEntry(action.label, action.tip, entries=action.entries()), ids)
        control.attrib |= {"size": "large", "imageMso": action.icon}
    return tostring(root, encoding="unicode")


def _add(parent: Element, action: Action, entry: MenuEntry, ids: Iterator[str]) -> Element:
    label = entry.label.replace("&", "&&")  # A single one would mark a shortcut key.
    control = SubElement(parent, "menu" if entry.entries else "button", id=next(ids), label=label)
    if entry.tip:
        control.attrib |= {"screentip": entry.label, "supertip": entry.tip}
    if not entry.entries:
        control.attrib |= {"tag": action.command(entry.argument), "onAction": _CALLBACK}
    for child in entry.entries:
        _add(control, action, child, ids)
    return control
