"""The figures' files, and the page and the number that each has been given."""

import base64
from pathlib import Path
from xml.etree import ElementTree

from markupsafe import Markup


class Gallery:
    def __init__(self, files: list[Path]) -> None:
        self.files = {file.stem: file for file in files}
        self.page = "report.html"  # the one that is being written
        self.placed: dict[str, tuple[str, str]] = {}  # each figure's page and label

    def place(self, name: str) -> str:
        """Its label: Figure 3, or in the appendix Figure A3."""
        number = 1 + sum(page == self.page for page, _ in self.placed.values())
        label = f"Figure {'A' if self.page == 'appendix.html' else ''}{number}"
        self.placed[name] = self.page, label
        return label

    def leave_out(self, name: str) -> str:
        """A figure that has nothing to show."""
        self.placed[name] = "", ""
        return ""

    def link(self, name: str) -> Markup:
        """To a figure that has been placed."""
        page, label = self.placed[name]
        return Markup('<a href="{}#figure-{}">{}</a>').format(page, name, label)

    def image(self, name: str) -> str:
        """As an image, an SVG cannot run scripts or clash with another's ids."""
        content = base64.b64encode(self.files[name].read_bytes()).decode()
        return f"data:image/svg+xml;base64,{content}"

    def footnote(self, name: str) -> str:
        return ElementTree.parse(self.files[name]).findtext(".//{*}description", "")
