"""What the results' plots share."""

from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plain(text: str) -> str:
    """Keep a name from being read as mathematics, or left out of the legend."""
    return text.replace("$", r"\$").replace("_", " _", int(text.startswith("_")))


def axes(ax: "Axes | None", x: str, y: str) -> "Axes":
    if ax is None:
        import matplotlib.pyplot

        ax = matplotlib.pyplot.subplots(layout="constrained")[1]
    ax.set(xlabel=plain(x), ylabel=plain(y))
    return ax


def line(ax: "Axes", x: Any, y: Any, low: Any, high: Any, label: str, marker: str = "") -> None:
    """Draw a line in a band."""
    x, y, low, high = (np.asarray(values, float) for values in (x, y, low, high))
    style = ("-", "--", ":", "-.")[len(ax.lines) // 10 % 4]  # There are ten colours.
    (drawn,) = ax.plot(x, y, marker=marker or ("o" if len(x) == 1 else ""), linestyle=style, label=plain(label))
    ax.fill_between(x, low, high, color=drawn.get_color(), alpha=0.2, linewidth=0)


def use_logarithms(ax: "Axes", x: Any, y: Any) -> None:
    """Make an axis logarithmic if its values are positive, and span a factor of ten."""
    for values, set_scale in ((x, ax.set_xscale), (y, ax.set_yscale)):
        if np.min(values) > 0 and np.max(values) >= 10 * np.min(values):
            set_scale("log")


def finish(ax: "Axes", title: str) -> "Axes":
    ax.set_title(plain(title))
    ax.legend(frameon=False, fontsize="small")
    return ax
