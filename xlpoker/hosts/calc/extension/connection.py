"""The extension's settings, and the one Python process that answers both its cells and its menu."""

import json
from pathlib import Path

from .child import Child

SETTINGS = json.loads(Path(__file__).with_name("settings.json").read_text(encoding="utf-8"))

child = Child(SETTINGS["command"], SETTINGS["timeout"])
