"""Draws with matplotlib into SVG that can sit inside a page, next to other charts."""

import io
import warnings
from collections.abc import Callable
from xml.etree import ElementTree

import attrs
import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lrc_core.ruleset.parsing.mistakes import printable

# Okabe and Ito's colours, which stay distinct for the colour-blind, and three more.
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#222222"]
COLOURS += ["#8c564b", "#6a4c93", "#a6a600"]
GREY = "#7a828c"

_STYLE = {
    "svg.fonttype": "none",  # Real text, so that the browser finds a font for any script.
    "text.parse_math": False,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.formatter.useoffset": False,
    "legend.frameon": False,
    "legend.fontsize": 9,
}
_XLINK = "{http://www.w3.org/1999/xlink}href"


@attrs.frozen
class Chart:
    """A chart to be drawn. The caption says how to read it."""

    title: str
    caption: str
    draw: Callable[[Axes], None]
    inches: tuple[float, float] = (4.8, 3.3)

    @property
    def wide(self) -> bool:
        return self.inches[0] > 6


def short(text: str, longest: int = 18) -> str:
    """A user's text, fit to be a label."""
    text = printable(text)
    return text if len(text) <= longest else text[: longest - 1] + "…"


def inline_svg(chart: Chart, key: str) -> str:
    """The `<svg>` element. Its ids are made from `key`, which must be unique in the page."""
    style = {**_STYLE, "svg.hashsalt": key}
    with matplotlib.style.context(["default", style]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure = Figure(figsize=chart.inches, layout="constrained")
        chart.draw(figure.subplots())
        document = io.StringIO()
        figure.savefig(document, format="svg", transparent=True)
    return _for_a_page(ElementTree.fromstring(document.getvalue()), chart.title)


def _for_a_page(root: ElementTree.Element, title: str) -> str:
    """Drop what would clash or leak in a page: numbered ids, a global style and namespaces."""
    for element in root.iter():
        element.tag = element.tag.partition("}")[2]
        element[:] = [child for child in element if not child.tag.endswith(("metadata", "style"))]
        if element.tag == "g":
            element.attrib.pop("id", None)
        if _XLINK in element.attrib:
            element.set("href", element.attrib.pop(_XLINK))
    root.attrib = {"viewBox": root.attrib["viewBox"], "role": "img", "aria-label": printable(title)}
    return ElementTree.tostring(root, encoding="unicode")
