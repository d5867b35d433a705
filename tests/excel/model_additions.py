"""Settings of Excel's that pyOpenVBA's model lacks, written from Microsoft's reference."""

from pyopenvba.apps.excel import Application
from pyopenvba.interpreter import VBAErrorValue, VBAObject
from pyopenvba.interpreter._objects import MemberSpec

INTERRUPT, ERROR_HANDLER, DISABLED = 1, 2, 0  # XlEnableCancelKey


class Thing(VBAObject):
    """An object whose members are given as values, or as functions of its arguments."""

    def __init__(self, **members):
        self.members = {name.lower(): value for name, value in members.items()}

    def vba_get(self, name, args=(), named=None):
        value = self.members[name.lower()]
        return value(*args, **(named or {})) if callable(value) else value

    def vba_set(self, name, value, *_, **__):
        assert name.lower() in self.members
        self.members[name.lower()] = value


def _command_bars(application, name):
    assert name == "Standard"
    return Thing(Controls=lambda _: Thing(Enabled=not application.in_wizard))


def add_to(application):
    application.caller = VBAErrorValue(2023)  # As for a macro.
    vars(application).update(in_wizard=False, cancel_key=INTERRUPT, auto_correct=Thing(AutoFillFormulasInLists=True))
    for spec in (
        MemberSpec("CommandBars", "method", _command_bars, parameters=("Index",)),
        MemberSpec("Caller", "property", lambda app: app.caller),
        MemberSpec("AutoCorrect", "property", lambda app: app.auto_correct),
        MemberSpec(
            "EnableCancelKey",
            "property",
            lambda app: app.cancel_key,
            lambda app, key: setattr(app, "cancel_key", int(key)),
        ),
    ):
        Application._vba_members[spec.name.lower()] = spec
