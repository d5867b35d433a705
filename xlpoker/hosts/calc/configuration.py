"""LibreOffice's configuration files, which is how an extension declares its functions, jobs and menu."""

from html import escape

XML = '<?xml version="1.0" encoding="UTF-8"?>\n'


def configuration(name: str, content: str) -> str:
    return (
        f'{XML}<oor:component-data xmlns:oor="http://openoffice.org/2001/registry" '
        f'oor:name="{name}" oor:package="org.openoffice.Office">\n{content}</oor:component-data>\n'
    )


def group(name: str, items: str) -> str:
    return f'<node oor:name="{name}">\n{items}</node>\n'


def item(name: str, *content: str) -> str:
    return f'<node oor:name="{name}" oor:op="replace">\n{"".join(content)}</node>\n'


def value(name: str, value: str) -> str:
    return f'<prop oor:name="{name}"><value>{escape(value)}</value></prop>\n'


def translatable(name: str, text: str) -> str:
    """English serves every language that has none of its own."""
    return f'<prop oor:name="{name}"><value xml:lang="en-US">{escape(text)}</value></prop>\n'
