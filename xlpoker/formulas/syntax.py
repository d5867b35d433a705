"""A syntax tree for the formulas that ƒ functions declare."""

from typing import NamedTuple, TypeAlias

from openpyxl.formula.tokenizer import Token, Tokenizer


class Call(NamedTuple):
    name: str
    args: tuple["Node", ...]


class Operation(NamedTuple):
    operator: str
    left: "Node"
    right: "Node"


class Negation(NamedTuple):
    operand: "Node"


Node: TypeAlias = Call | Operation | Negation | str
"""A plain string is a name, a literal or any other text that needs no brackets."""

_BINDING = {"=": 1, "<>": 1, "<": 1, ">": 1, "<=": 1, ">=": 1, "&": 2, "+": 3, "-": 3, "*": 4, "/": 4, "^": 5}
_TIGHTEST = 6  # A spreadsheet's minus sign binds before ^, unlike Python's.


def parse(formula: str) -> Node:
    tokens = [token for token in reversed(Tokenizer(f"={formula}").items) if token.type != Token.WSPACE]
    node = _expression(tokens, 1)
    if tokens:
        raise ValueError(f"unexpected {tokens[-1].value!r} in {formula}")
    return node


def _expression(tokens: list[Token], loosest: int) -> Node:
    node = _operand(tokens)
    while tokens and tokens[-1].type == Token.OP_IN and _BINDING[tokens[-1].value] >= loosest:
        operator = tokens.pop().value
        node = Operation(operator, node, _expression(tokens, _BINDING[operator] + 1))
    return node


def _operand(tokens: list[Token]) -> Node:
    token = tokens.pop()
    if token.type == Token.OP_PRE:
        return Negation(_operand(tokens)) if token.value == "-" else _operand(tokens)
    if token.type == Token.PAREN:
        node = _expression(tokens, 1)
        tokens.pop()
        return node
    if token.type == Token.FUNC:
        args = []
        while tokens[-1].subtype != Token.CLOSE:
            args.append("" if tokens[-1].type == Token.SEP else _expression(tokens, 1))
            if tokens[-1].type == Token.SEP:
                tokens.pop()
        tokens.pop()
        return Call(token.value[:-1], tuple(args))
    text: str = token.value
    while token.type == Token.ARRAY and not text.endswith("}"):
        text += tokens.pop().value
    return text


def write(node: Node, loosest: int = 1) -> str:
    """The formula's text, with only the brackets that it needs."""
    if isinstance(node, str):
        return node
    if isinstance(node, Call):
        return f"{node.name}({','.join(map(write, node.args))})"
    if isinstance(node, Negation):
        # -x^2 means (-x)^2 to a spreadsheet, but not to every reader.
        text, binding = f"-{write(node.operand, _TIGHTEST)}", _BINDING["*"]
    else:
        binding = _BINDING[node.operator]
        text = write(node.left, binding) + node.operator + write(node.right, binding + 1)
    return text if binding >= loosest else f"({text})"
