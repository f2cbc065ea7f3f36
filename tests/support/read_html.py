"""Exits 0 if the page is well nested and self-contained, and prints its drawings a row to a line.

A cell is its fate, its text and its bits in the row: `added:owner@32-64`.
"""

import sys
from html.parser import HTMLParser

ELEMENTS = """html head meta title style body header footer aside article figure figcaption details
    summary h1 h2 h3 p pre ul li table tr th td div span a b i br small""".split()
ATTRIBUTES = "lang charset http-equiv content name class id href style title open".split()


class Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open: list[str] = []
        self.ids: set[str] = set()
        self.links: set[str] = set()
        self.bits = ""

    def in_row(self) -> bool:
        return self.open.count("div") == 2

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {key: value or "" for key, value in attrs}
        assert tag in ELEMENTS and set(values) <= set(ATTRIBUTES), (tag, values)
        self.ids.add("#" + values.get("id", ""))
        self.links.add(values.get("href", "#"))
        if tag not in ("meta", "br"):
            self.open.append(tag)
        if tag in ("figcaption", "i"):
            print()
        elif tag == "br":
            print(end=" ")
        elif tag == "div" and self.in_row():
            print(end=" |")
        elif tag == "span" and self.in_row():
            start, end = values["style"].removeprefix("grid-column:").split("/")
            self.bits = f"@{int(start) - 1}-{int(end) - 1}"
            print(end=f" {values['class'].split()[0]}:")

    def handle_endtag(self, tag: str) -> None:
        assert self.open.pop() == tag, tag
        if tag == "span" and self.in_row():
            print(end=self.bits)

    def handle_data(self, data: str) -> None:
        assert "style" not in self.open or ("url(" not in data and "@import" not in data)
        if self.in_row() or {"figcaption", "i"} & set(self.open):
            print(end=data)


page = Page()
with open(sys.argv[1], encoding="utf-8") as file:
    page.feed(file.read())
print()
assert not page.open and page.links <= page.ids, page.links - page.ids
