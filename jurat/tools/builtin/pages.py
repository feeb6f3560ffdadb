"""Extracts a web page's text, a line for each block."""

from lxml import etree

_UNSHOWN = frozenset({"script", "style", "template", "noscript", "svg"})
_BLOCKS = frozenset(
    "title p div br hr li dt dd tr pre blockquote h1 h2 h3 h4 h5 h6 section article header footer nav".split()  # noqa: SIM905
)


class _Lines:
    """An lxml parser target that collects lines. Unlike a tree, events have no limit on depth."""

    def __init__(self) -> None:
        self._lines: list[list[str]] = [[]]
        self._unshown = 0

    def start(self, tag: str, _: object) -> None:
        self._unshown += tag in _UNSHOWN
        if tag in _BLOCKS:
            self._lines.append([])
        elif tag in ("td", "th") and any(map(str.strip, self._lines[-1])):
            self._lines[-1].append(" | ")

    def end(self, tag: str) -> None:
        self._unshown -= tag in _UNSHOWN
        if tag in _BLOCKS:
            self._lines.append([])

    def data(self, text: str) -> None:
        if not self._unshown:
            self._lines[-1].append(text)

    def close(self) -> str:
        return "\n".join(filter(None, (" ".join("".join(line).split()) for line in self._lines)))


def text_of(html: str) -> str:
    if not html.strip():
        return ""
    parser = etree.HTMLParser(target=_Lines(), encoding="utf-8")  # type: ignore[arg-type]
    parser.feed(html.encode())
    return str(parser.close())
