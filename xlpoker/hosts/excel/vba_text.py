"""Names and text as VBA must have them."""

import re

from xlpoker.registry import Function

# The reserved identifiers of the VBA specification (MS-VBAL 3.3.5.2), and `Local`.
_RESERVED = """
    abs addressof and any array as attribute boolean byref byte byval call case cbool cbyte ccur cdate cdbl cdec cdecl
    cint circle clng clnglng clngptr close const csng cstr currency cvar cverr date debug decimal declare defbool
    defbyte defcur defdate defdbl defdec defint deflng deflnglng deflngptr defobj defsng defstr defvar dim do doevents
    double each else elseif empty end endif enum eqv erase event exit false fix for friend function get global gosub
    goto if imp implements in input inputb int integer is lbound len lenb let like lineinput local lock long longlong
    longptr loop lset me mod new next not nothing null on open option optional or paramarray preserve print private
    pset public put raiseevent redim rem resume return rset scale seek select set sgn shared single spc static stop
    string sub tab then to true type typeof ubound unlock until variant wend while with withevents write xor
"""
# An argument with one of these names would hide what our wrappers, or those that xlwings writes, rely on.
_IN_USE = "activeworkbook application callpython err guardedname range thisworkbook xlpy"
_TAKEN = frozenset(f"{_RESERVED} {_IN_USE}".split())

_PLAIN_RUN_OR_OTHER = re.compile(r"([ -~]{1,300})|(.)", re.DOTALL)
_LINE_WIDTH = 300  # A line holds 1,023 characters, and a statement 25 lines.


def argument_names(function: Function) -> list[str]:
    """The registry's names, with an underscore after each that VBA keeps for itself: `to` becomes `to_`."""
    taken = _TAKEN | {function.name.lower()}
    return [p.name + "_" if p.name in taken or p.name.startswith("vb_") else p.name for p in function.parameters]


def category_of(function: Function) -> str:
    return f"Poker: {function.category.value}"


def literal(text: str) -> str:
    """An expression for `text` in plain ASCII, since VBA source is read in the machine's own code page."""
    pieces = []
    for plain, other in _PLAIN_RUN_OR_OTHER.findall(text):
        if plain:
            pieces.append('"' + plain.replace('"', '""') + '"')
        else:
            units = other.encode("utf-16-be", "surrogatepass")
            pieces += [f"ChrW({int.from_bytes(units[i : i + 2])})" for i in range(0, len(units), 2)]
    lines = [pieces[0] if pieces else '""']
    for piece in pieces[1:]:
        if len(lines[-1]) > _LINE_WIDTH:
            lines.append(piece)
        else:
            lines[-1] += f" & {piece}"
    return " & _\n        ".join(lines)
