"""The Poker menu, as LibreOffice's configuration."""

from xlpoker.actions.menu import ACTIONS, TITLE, Action, MenuEntry
from xlpoker.hosts.calc.configuration import configuration, group, item, translatable, value

MENU_SERVICE = "org.xlpoker.Menu"

_IN_CALC = value("Context", "com.sun.star.sheet.SpreadsheetDocument")


def menu_configuration() -> str:
    items = "".join(
        _item(position, action, MenuEntry(action.label, entries=entries_in_calc(action)))
        for position, action in enumerate(ACTIONS)
    )
    # The tilde marks Alt+K as the shortcut. Alt+P opens the sidebar.
    menu = item(MENU_SERVICE, translatable("Title", TITLE.replace("k", "~k")), _IN_CALC, group("Submenu", items))
    return configuration("Addons", group("AddonUI", group("OfficeMenuBar", menu)))


def entries_in_calc(action: Action) -> tuple[MenuEntry, ...]:
    return tuple(entry for entry in action.entries() if not entry.needs_excel)


def _item(position: int, action: Action, entry: MenuEntry) -> str:
    content = value("URL", f"service:{MENU_SERVICE}?{action.command(entry.argument)}")
    if entry.entries:
        content = group("Submenu", "".join(_item(i, action, child) for i, child in enumerate(entry.entries)))
    return item(f"item{position:03}", translatable("Title", entry.label), _IN_CALC, content)  # Sorted by name.
