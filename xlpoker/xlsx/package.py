"""An xlsx file as its parts. A part is unpacked only when asked for, and goes back as it was unless it was changed."""

import io
import itertools
import posixpath
import zipfile
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import IO
from urllib.parse import unquote

from lxml import etree

Element = etree._Element
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_NO_LINKS = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'
_TYPES = "[Content_Types].xml"
_LARGEST_TREE = 50_000_000
_COMPRESSION_LEVEL = 2  # Sheets are so repetitive that harder packing costs time and saves almost nothing.


def add(parent: Element, tag: str, text: str | None = None, **attributes: str) -> Element:
    """A new last child, in its parent's namespace."""
    element = etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, tag), attributes)
    element.text = text
    return element


def child(parent: Element, path: str) -> Element:
    """The element that the format says must be there."""
    found = parent.find("/".join(f"{{*}}{step}" for step in path.split("/")))
    if found is None:
        raise ValueError(f"it has no {path}")
    return found


def remove(elements: Iterable[Element]) -> None:
    for element in list(elements):
        if (parent := element.getparent()) is not None:
            parent.remove(element)


def checked(element: Element) -> Element:
    if element.getroottree().docinfo.doctype:
        raise ValueError("a part of it declares entities")
    return element


def serialised(root: Element) -> bytes:
    for counted in root.iterfind(".//*[@count]"):
        counted.set("count", str(len(counted.findall("*"))))
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True)


def first_free(name: str, taken: Iterable[str], pattern: str = "{} {}") -> str:
    """`name`, with a number from 2 if it is taken."""
    lowered, numbered = set(map(str.lower, taken)), (pattern.format(name, n) for n in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if each.lower() not in lowered)


class Package:
    def __init__(self, content: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(content))
        self.parts = self._archive.namelist()
        self.sizes = {entry.filename: entry.file_size for entry in self._archive.infolist()}
        """Unpacked. They can be trusted: `zipfile` never reads past them."""
        if len(self.sizes) < len(self.parts):
            raise ValueError("two of its parts have the same name")
        self.trees: dict[str, Element] = {}
        self.writers: dict[str, Callable[[], Iterable[bytes]]] = {}
        """For parts that are too large to be held as trees."""

    def open(self, part: str) -> IO[bytes]:
        return io.BytesIO(serialised(self.trees[part])) if part in self.trees else self._archive.open(part)

    def peek(self, part: str) -> Element:
        """A part's tree, for reading only."""
        if part in self.trees:
            return self.trees[part]
        if self.sizes[part] > _LARGEST_TREE:
            raise ValueError(f"its part {part} is over {_LARGEST_TREE:,} bytes")
        return checked(etree.parse(self.open(part), etree.XMLParser(resolve_entities=False)).getroot())

    def tree(self, part: str) -> Element:
        """A part's tree, which is saved with whatever is done to it."""
        return self.trees.setdefault(part, self.peek(part))

    def chunks(self, part: str) -> Iterable[bytes]:
        return self.writers[part]() if part in self.writers else iter(partial(self.open(part).read, 2**20), b"")

    def links(self, owner: str) -> dict[Element, str]:
        """Each relation of a part, and the part that it leads to. The package itself is the part ""."""
        links = self.tree(_relations_of(owner)) if _relations_of(owner) in self.parts else ()
        folder = f"/{posixpath.dirname(owner)}"
        return {link: posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", ""))))[1:] for link in links}

    def related(self, owner: str, kind: str) -> list[str]:
        links = self.links(owner).items()
        return [part for link, part in links if link.get("Type", "").endswith(f"/{kind}") and part in self.parts]

    def remove(self, part: str, owner: str) -> None:
        """Remove a part and `owner`'s relation to it, with its drawings and charts. Pictures may be shared."""
        for onward in self.related(part, "drawing") + self.related(part, "chart"):
            self.remove(onward, part)
        self.parts = [name for name in self.parts if name not in (part, _relations_of(part))]
        self.writers.pop(part, None)
        remove(link for link, target in self.links(owner).items() if target == part)
        remove(entry for entry in self.tree(_TYPES) if entry.get("PartName") == f"/{part}")

    def put(self, root: Element, like: str, content_type: str, owner: str, link: Mapping[str, str]) -> str:
        """Add a part with a name `like` the one given, and `owner`'s relation to it. Give its name."""
        stem = like.removesuffix(".xml").rstrip("0123456789")
        self.parts.append(part := first_free(f"{stem}1.xml", self.parts, f"{stem}{{1}}.xml"))
        self.trees[part] = root
        add(self.tree(_TYPES), "Override", PartName=f"/{part}", ContentType=content_type)
        if _relations_of(owner) not in self.parts:
            self.parts.append(_relations_of(owner))
            self.trees[_relations_of(owner)] = etree.XML(_NO_LINKS)
        add(self.tree(_relations_of(owner)), "Relationship", **{**link, "Target": f"/{part}"})
        return part

    def content_type(self, part: str) -> str:
        return next(each.attrib["ContentType"] for each in self.peek(_TYPES) if each.get("PartName") == f"/{part}")

    def zipped(self) -> bytes:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=_COMPRESSION_LEVEL) as archive:
            for part in self.parts:
                with archive.open(part, "w") as entry:
                    entry.writelines(self.chunks(part))
        return buffer.getvalue()


def _relations_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")
