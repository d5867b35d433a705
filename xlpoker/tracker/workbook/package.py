"""An xlsx file as its parts. A part is unpacked only when asked for, and goes back as it was unless it was parsed."""

import io
import itertools
import posixpath
import zipfile
from collections.abc import Callable, Iterable, Iterator
from typing import IO
from urllib.parse import unquote

from lxml import etree

Element = etree._Element
_TYPES = "[Content_Types].xml"
_RELATIONS = "http://schemas.openxmlformats.org/package/2006/relationships"
# Sheets are so repetitive that harder packing costs time and saves almost nothing.
_COMPRESSION_LEVEL = 3


def namespace(element: Element) -> str:
    return str(element.tag).partition("}")[0] + "}"


def add(parent: Element, tag: str, text: str | None = None, **attributes: str) -> Element:
    """A new last child, in its parent's namespace."""
    child = etree.SubElement(parent, namespace(parent) + tag, attributes)
    child.text = text
    return child


def child(parent: Element, path: str) -> Element:
    """The element that the format says must be there."""
    found = parent.find("/".join(step if step in ("", ".") else f"{{*}}{step}" for step in path.split("/")))
    if found is None:
        raise ValueError(f"it has no {path}")
    return found


def remove(elements: Iterable[Element]) -> None:
    for element in list(elements):
        if (parent := element.getparent()) is not None:
            parent.remove(element)


def checked(root: Element) -> Element:
    if root.getroottree().docinfo.doctype:
        raise ValueError("a part of it declares entities")
    return root


def serialised(root: Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True)


class Package:
    def __init__(self, content: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(content))
        self.parts = self._archive.namelist()
        if len(set(self.parts)) < len(self.parts):
            raise ValueError("two of its parts have the same name")
        self.trees: dict[str, Element] = {}
        self.writers: dict[str, Callable[[], Iterator[bytes]]] = {}

    def open(self, part: str) -> IO[bytes]:
        return self._archive.open(part)

    def peek(self, part: str) -> Element:
        """A part's tree, for reading only."""
        if part in self.trees:
            return self.trees[part]
        return checked(etree.parse(self.open(part), etree.XMLParser(resolve_entities=False)).getroot())

    def tree(self, part: str) -> Element:
        """A part's tree, which is saved with whatever is done to it."""
        return self.trees.setdefault(part, self.peek(part))

    def chunks(self, part: str) -> Iterator[bytes]:
        if part in self.writers:
            yield from self.writers[part]()
        elif part in self.trees:
            yield serialised(self.trees[part])
        else:
            yield self._archive.read(part)

    def links(self, owner: str) -> dict[Element, str]:
        """Each relation of a part, and the part that it leads to. The package itself is the part ""."""
        links = self.tree(_relations_of(owner)) if _relations_of(owner) in self.parts else ()
        folder = f"/{posixpath.dirname(owner)}"
        return {link: posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", ""))))[1:] for link in links}

    def related(self, owner: str, kind: str) -> list[str]:
        links = self.links(owner).items()
        return [part for link, part in links if link.get("Type", "").endswith(f"/{kind}") and part in self.parts]

    def remove(self, part: str, owner: str) -> None:
        """Remove a part, with its content type and `owner`'s relation to it."""
        self.parts = [name for name in self.parts if name not in (part, _relations_of(part))]
        remove(link for link, target in self.links(owner).items() if target == part)
        remove(entry for entry in self.tree(_TYPES) if entry.get("PartName") == f"/{part}")

    def adopt(self, source: "Package", link: Element, part: str, owner: str, link_id: str = "") -> tuple[str, str]:
        """Copy a part of another package with all that it leads to. Give its new name, and `owner`'s id for it."""
        names = (f"{part.removesuffix('.xml').rstrip('0123456789')}{n}.xml" for n in itertools.count(1))
        name = next(name for name in names if name not in self.parts)
        self.parts.append(name)
        self.trees[name] = source.peek(part)
        self.trees.pop(_relations_of(name), None)
        (kind,) = (entry.attrib["ContentType"] for entry in source.peek(_TYPES) if entry.get("PartName") == f"/{part}")
        add(self.tree(_TYPES), "Override", PartName=f"/{name}", ContentType=kind)
        if _relations_of(owner) not in self.parts:
            self.parts.append(_relations_of(owner))
            self.trees[_relations_of(owner)] = etree.XML(f'<Relationships xmlns="{_RELATIONS}"/>')
        taken = {each.get("Id") for each in self.links(owner)}
        link_id = link_id or next(f"rId{n}" for n in itertools.count(1) if f"rId{n}" not in taken)
        add(self.tree(_relations_of(owner)), "Relationship", Id=link_id, Type=link.attrib["Type"], Target=f"/{name}")
        for onward, target in source.links(part).items():
            self.adopt(source, onward, target, name, onward.attrib["Id"])
        return name, link_id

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
