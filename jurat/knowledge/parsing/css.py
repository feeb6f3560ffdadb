"""The style that a page's own sheets give to an element, as far as its tag, classes and id tell."""

import re

_SHEET = re.compile(r"<style[^>]*>(.*?)</style", re.I | re.S)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->|@(?:import|charset)[^;]*;", re.S)
# Rules for paper or for a narrow screen say nothing of what a reader usually sees.
_CONDITIONAL = re.compile(r"@(?!media\s+(?:screen|all)\s*\{)[^{}]*+\{(?:[^{}]++|\{[^{}]*+\})*+\}")
_SELECTOR = re.compile(r"([\w-]*)((?:[.#][\w-]+)*)")
_MATTERS = re.compile(r"display|visibility|opacity|vertical-align|position|top|bottom|text-decoration.*")

_Settings = dict[str, str]


class StyleSheet:
    def __init__(self, html: str) -> None:
        self._rules: dict[str, list[tuple[tuple[int, int, int], set[str], _Settings]]] = {}
        """By one of the names that a rule asks for: its rank, all those names, and what it sets."""
        sheets = _CONDITIONAL.sub("", _COMMENT.sub("", "".join(_SHEET.findall(html))))
        for order, rule in enumerate(sheets.split("}")):
            selectors, _, block = rule.rpartition("{")
            if settings := {name: to for name, to in _settings(block).items() if _MATTERS.fullmatch(name)}:
                for selector in selectors.rpartition("{")[2].split(","):
                    self._add(re.split(r"[\s>+~]+", selector.strip()), order, settings)

    def style(self, tag: str, attributes: dict[str, str]) -> str:
        """Returns an element's style in lower case, with no spaces and a semicolon after each setting."""
        names = {tag, f"#{attributes.get('id', '')}", *(f".{n}" for n in attributes.get("class", "").split())}
        rules = [rule for name in names for rule in self._rules.get(name, ()) if rule[1] <= names]
        settings: _Settings = {}
        for _, _, declared in sorted(rules, key=lambda rule: rule[0]):
            settings |= declared
        for name, to in _settings(attributes.get("style", "")).items():
            if not settings.get(name, "").endswith("!important"):
                settings[name] = to
        return "".join(f"{name}:{to.removesuffix('!important')};" for name, to in settings.items())

    def _add(self, steps: list[str], order: int, settings: _Settings) -> None:
        """Adds a rule. Ancestors are not checked, so one that names them must end in a class or an id."""
        if (last := _SELECTOR.fullmatch(steps[-1])) and (last[2] or (last[1] and len(steps) == 1)):
            names = {*re.findall(r"[.#][\w-]+", last[2]), last[1].lower()} - {""}
            rank = (last[2].count("#"), last[2].count("."), order)
            self._rules.setdefault(min(names), []).append((rank, names, settings))


def _settings(block: str) -> _Settings:
    pairs = (setting.partition(":") for setting in "".join(block.lower().split()).split(";"))
    return {name: to for name, _, to in pairs if to}
