"""The ribbon's XML against its schema, as Microsoft's Open XML SDK publishes it and openxml-audit carries it.

Excel shows no tab at all, and no message, for XML that it doesn't like.
"""

import re
from types import SimpleNamespace

import pytest
from lxml import etree
from openxml_audit.codegen.schema_loader import get_registry
from openxml_audit.context import ValidationContext
from openxml_audit.schema.validator import SchemaValidator

from tests.excel.ribbon_user import ribbon_in

pytestmark = pytest.mark.slow

_TYPES_IN_A_MENU = {"button": "CT_ButtonRegular", "menu": "CT_MenuRegular"}


def faults_in(xml):
    root = etree.fromstring(xml)
    part = SimpleNamespace(xml=root, uri="/customUI/customUI14.xml")
    faults = [error.description for error in SchemaValidator(True).validate_part(part, ValidationContext())]
    # That validator leaves out undeclared attributes and repeated ids.
    for element in root.iter():
        name, parent = etree.QName(element).localname, element.getparent()
        in_menu = parent is not None and parent.tag.endswith("}menu")
        kind = (in_menu and _TYPES_IN_A_MENU.get(name)) or {"customUI": "CT_CustomUI"}.get(name, f"CT_{name.title()}")
        declared = get_registry().get_type(f"mso14:{kind}/mso14:{name}")
        faults += set(element.attrib) - {
            attribute.local_name for attribute in (declared.attributes if declared else ())
        }
    ids = root.xpath("//@id")
    return faults + [each for each in ids if ids.count(each) > 1]


def test_the_ribbon_is_valid(content):
    assert faults_in(ribbon_in(content)) == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (b'size="large"', b'size="huge"'),
        (b"onAction", b"onClick"),
        (b'xlpoker5"', b'xlpoker4"'),
        (b"<tabs>", b'<tabs><button id="x"/>'),
        (b'label="Poker"', b'label=""'),
        (b'tag="', b'size="large" tag="'),
    ],
)
def test_a_fault_would_be_found(content, right, wrong):
    assert faults_in(ribbon_in(content).replace(right, wrong, 1))


def test_every_callback_is_a_public_procedure_that_takes_its_control(content, modules):
    [callback] = set(etree.fromstring(ribbon_in(content)).xpath("//@onAction"))
    assert len(re.findall(rf"Public Sub {callback}\(ByVal \w+ As Object\)", "".join(modules.values()))) == 1
