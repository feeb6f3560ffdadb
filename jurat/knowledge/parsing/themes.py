"""The colours and fills of Office drawings, which name a theme's colours more often than their own."""

from contextlib import suppress

from PIL import ImageColor

from jurat.knowledge.parsing.appearance import BLACK, CLEAR, UNKNOWN, WHITE, Colour, Paint, from_hex, relit
from jurat.knowledge.parsing.package import Element, Part, child, name_of, number, value

_ROLES = {"bg1": "lt1", "tx1": "dk1", "bg2": "lt2", "tx2": "dk2"}
_WHOLE = 100_000
_FAINTEST = 0.05


class Theme:
    def __init__(self, owner: Part | None, roles: Element | None = None) -> None:
        """`roles` is a slide's map from roles such as the background to the theme's colours."""
        self._roles = _ROLES | ({} if roles is None else {str(key): str(to) for key, to in roles.items()})
        self._colours: dict[str, Colour | None] = {"lt1": WHITE, "dk1": BLACK}
        for part in owner.related("theme") if owner else ():
            for entry in part.xml().iterfind("{*}themeElements/{*}clrScheme/*"):
                self._colours[name_of(entry)] = next(iter(self.colour_in(entry)), None)

    def named(self, name: str) -> Colour | None:
        return self._colours.get(self._roles.get(name, name))

    def colour_in(self, holder: Element | None) -> Paint:
        """Returns the colour that an element such as `solidFill` holds."""
        if holder is None or not len(holder):
            return UNKNOWN
        choice = holder[0]
        kind, name = name_of(choice), value(choice) or ""
        colour = self.named(name) if kind == "schemeClr" else from_hex(choice.get("lastClr", name))
        if colour is None and kind in ("prstClr", "sysClr"):
            colour = named_colour({"window": "white", "windowText": "black"}.get(name, name))
        for change in choice:
            share = number(value(change), _WHOLE) / (100 if "%" in (value(change) or "") else _WHOLE)
            match name_of(change):
                case "lumMod":
                    colour = relit(colour, share)
                case "lumOff":
                    colour = relit(colour, 1, share)
                case "alpha" if (
                    "/word/" in change.tag
                ):  # Word's text effects store transparency by this name.
                    return CLEAR if share > 1 - _FAINTEST else (colour,)
                case "alpha" if share < _FAINTEST:
                    return CLEAR
                case _ if share != 1:
                    colour = None
        return (colour,)

    def fill(self, settings: Element | None) -> Paint | None:
        """Returns the fill among an element's settings, or None if they leave it to be inherited."""
        for setting in () if settings is None else settings:
            match name_of(setting):
                case "noFill":
                    return CLEAR
                case "solidFill":
                    return self.colour_in(setting)
                case "gradFill" | "blipFill" | "pattFill" | "grpFill":
                    return UNKNOWN
        return None

    def shape_fill(self, shape: Element) -> Paint | None:
        """Returns a shape's own fill, or its style's."""
        if name_of(shape) in ("pic", "graphicFrame"):
            return UNKNOWN
        if (own := self.fill(child(shape, "spPr"))) is not None:
            return own
        if (styled := child(shape, "style", "fillRef")) is None:
            return None
        # The theme's first fill is plain, and the others are gradients or textures.
        return {"0": CLEAR, "1": self.colour_in(styled)}.get(styled.get("idx", "0"), UNKNOWN)


def named_colour(name: str) -> Colour | None:
    """Returns a colour as CSS or VML writes it."""
    with suppress(ValueError):
        red, green, blue, *opacity = ImageColor.getrgb(name)
        return (red, green, blue) if opacity in ([], [255]) else None
    return None
