"""Fits an action's questions and messages to the two dialogs that VBA has without a form.

A message box doesn't scroll. An input box takes about 1,000 characters, and only those of Windows' ANSI code page.
"""

import locale
import textwrap
from collections.abc import Sequence

from xlpoker.actions.steps import CANCELLED, DONE, Reply, Step, Steps
from xlpoker.hosts.excel import windows

_MOST_LINES = 28
_LINE_WIDTH = 62
_LONGEST_PROMPT = 900


def in_message_boxes(steps: Steps[None]) -> Steps[None]:
    try:
        step = next(steps)
        while True:
            step = steps.send((yield from _show(step)))
    except StopIteration:
        return
    finally:
        steps.close()


def _show(step: Step) -> Steps[Reply]:
    match step:
        case ["tell" | "warn" as kind, text]:
            return (yield from _show_pages(text, kind, ""))
        case ["confirm", text, verb]:
            return (
                yield from _show_pages(text, "confirm", f"Click OK to {verb.lower()}, or Cancel to change nothing.")
            )
        case ["type", text]:
            return (yield from _ask(text, "Type your answer."))
        case ["choose", text, *labels]:
            return (yield from _choose(text, labels))
        case ["paste", text]:
            reply = yield from _show_pages(text, "confirm", "Copy it with Ctrl+C, if you haven't yet, and click OK.")
            return [DONE, windows.clipboard_text()] if reply[0] == DONE else reply
        case ["form", text, verb, table, *drop_downs]:
            return (yield from _form(text, verb, table, [each.split("\n") for each in drop_downs]))
    return (yield step)


def _form(text: str, verb: str, table: str, drop_downs: Sequence[Sequence[str]]) -> Steps[Reply]:
    """Yes accepts the choices, and No changes one. Each drop-down is its label, its position and its options."""
    positions = [position for _, position, *_ in drop_downs]
    chosen = [f"{label}: {options[int(position)]}" for label, position, *options in drop_downs]
    whole = "\n\n".join(filter(None, [text, table.replace("\t", "  |  "), "\n".join(chosen)]))
    if not drop_downs:
        return (yield from _show(["confirm", whole, verb]))
    closing = f"Click Yes to {verb.lower()}, No to change a choice, or Cancel to change nothing."
    while (reply := (yield from _show_pages(whole, "yes or no", closing))) == [DONE, "no"]:
        which = yield from _choose("Which choice do you want to change?", chosen)
        if which[0] == DONE:
            label, before, *options = drop_downs[int(which[1])]
            option = yield from _choose(label, options)
            if option[0] == DONE and option[1] != before:
                positions[int(which[1])] = option[1]
                return [DONE, *positions]
    return [DONE, *positions] if reply[0] == DONE else reply


def _show_pages(text: str, kind: str, closing: str) -> Steps[Reply]:
    *earlier, last = _pages(text)
    for number, page in enumerate(earlier, 1):
        reply = yield ["confirm", f"{page}\n\nThis is page {number} of {len(earlier) + 1}. Click OK for the next."]
        if reply[0] != DONE:
            return reply
    return (yield [kind, f"{last}\n\n{closing}".strip()])


def _pages(text: str) -> list[str]:
    pages: list[list[str]] = [[]]
    height = 0
    longest = _MOST_LINES * _LINE_WIDTH // 2
    for line in text.split("\n"):
        for piece in textwrap.wrap(line, longest) or [""]:
            lines = len(piece) // _LINE_WIDTH + 1
            if height + lines > _MOST_LINES and piece:
                pages.append([])
                height = 0
            pages[-1].append(piece)
            height += lines
    return ["\n".join(page).strip() for page in pages]


def _ask(text: str, request: str) -> Steps[Reply]:
    """A text that the input box can't show whole goes before it, in a message box."""
    prompt = f"{text}\n\n{request}"
    if len(prompt) > _LONGEST_PROMPT or len(_pages(prompt)) > 1 or not _is_ansi(prompt):
        reply = yield from _show_pages(text, "confirm", "Click OK to give your answer.")
        if reply[0] != DONE:
            return reply
        prompt = request
    reply = yield ["type", prompt]
    return [CANCELLED] if reply == [DONE, ""] else reply  # Cancel gives no text.


def _is_ansi(text: str) -> bool:
    return text.encode(locale.getencoding(), "replace").decode(locale.getencoding()) == text


def _choose(text: str, labels: Sequence[str]) -> Steps[Reply]:
    numbers = [str(number) for number in range(1, len(labels) + 1)]
    listed = "\n".join(f"{number}.  {label}" for number, label in zip(numbers, labels, strict=True))
    request = f"Type the number of your choice, from 1 to {len(labels)}."
    correction = ""
    while True:
        reply = yield from _ask(f"{text}\n\n{listed}", correction + request)
        if reply[0] != DONE:
            return reply
        if (typed := reply[1].strip(" .")) in numbers:
            return [DONE, str(numbers.index(typed))]
        correction = "That is not one of the numbers. "
