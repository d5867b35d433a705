"""What an input cell may hold: its validation, and the same check as a formula, since pasting skips validation."""

from dataclasses import dataclass, replace

from openpyxl.worksheet.datavalidation import DataValidation

from xlpoker.formulas.text import literal
from xlpoker.registry.kinds import LARGEST_AMOUNT, Number

_LONGEST_MESSAGE = 255
_LONGEST_TITLE = 32
_LONGEST_TEXT = 32_767


@dataclass(frozen=True)
class Rule:
    wanted: str
    """Worded to follow "must be"."""
    bounds: Number | None = None
    options: tuple[str, ...] = ()
    may_be_blank: bool = False
    suggested: str = ""
    """A formula for a list to pick from. Any other text is taken as well, after a click on OK."""

    @staticmethod
    def number(low: float = 0, high: float = 1e12, *, whole: bool = False, above: bool = False) -> "Rule":
        """A number from `low` to `high`, or strictly `above` low."""
        bounds = Number(low, high, whole=whole, open_low=above)
        return Rule(bounds.describe(), bounds)

    @staticmethod
    def percent(low: float = 0, high: float = 1, *, above: bool = False, below: bool = False) -> "Rule":
        start = f"above {100 * low:g}% and" if above else f"from {100 * low:g}%"
        end = f"{'to ' * (not above)}below" if below else f"{'up ' * above}to"
        return Rule(f"a percentage {start} {end} {100 * high:g}%", Number(low, high, open_low=above, open_high=below))

    @staticmethod
    def choice(*options: str) -> "Rule":
        return Rule(f"{', '.join(options[:-1])} or {options[-1]}", options=options)

    @staticmethod
    def text(wanted: str = "text") -> "Rule":
        return Rule(wanted)

    def optional(self) -> "Rule":
        return replace(self, wanted=f"{self.wanted}, or blank", may_be_blank=True)

    def holds(self, cell: str) -> str:
        """A formula that is TRUE where `cell` is right, and never an error."""
        if self.bounds:
            test = f"IF(ISNUMBER({cell}),AND({','.join(_number_tests(self.bounds, cell))}),FALSE)"
        elif self.options:
            test = f"OR({','.join(f'{cell}={literal(option)}' for option in self.options)})"
        else:
            test = f'{cell}<>""'
        if self.may_be_blank:
            test = f'IF({cell}="",TRUE,{test})'
        return f"IFERROR({test},FALSE)" if self.may_be_blank or not self.bounds else test

    def validation(self, label: str, hint: str) -> DataValidation:
        if self.bounds:
            low, high = max(self.bounds.low, -LARGEST_AMOUNT), min(self.bounds.high, LARGEST_AMOUNT)
            check = DataValidation("whole" if self.bounds.whole else "decimal", literal(low), literal(high))
        elif self.options:
            check = DataValidation("list", literal(",".join(self.options)))
        elif self.suggested:
            check = DataValidation("list", self.suggested)
        else:
            check = DataValidation("textLength", "0", str(_LONGEST_TEXT))
        # No input tip: it would pop up over the results beside the cell, just when they change.
        # Always with a message: without one, LibreOffice 25.2 drops whatever isn't in a list, and says nothing.
        check.allowBlank = check.showErrorMessage = True
        check.errorTitle = label[:_LONGEST_TITLE]
        check.error = f"This must be {self.wanted}. {hint}".strip()
        if self.suggested:
            check.errorStyle, check.error = "information", "This isn't in the list. Click OK to enter it all the same."
        if len(check.error) > _LONGEST_MESSAGE:
            raise ValueError(f"the hint for {label} is too long for Excel")
        return check


def _number_tests(bounds: Number, cell: str) -> list[str]:
    tests = [
        f"{cell}{'>' if bounds.open_low else '>='}{literal(max(bounds.low, -LARGEST_AMOUNT))}",
        f"{cell}{'<' if bounds.open_high else '<='}{literal(min(bounds.high, LARGEST_AMOUNT))}",
    ]
    return [*tests, f"{cell}=INT({cell})"] if bounds.whole else tests
