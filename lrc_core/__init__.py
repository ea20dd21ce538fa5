"""Narrate, simulate and exactly solve variants of Left Center Right.

The names in `__init__.pyi` and in `lrc_core.testing` are the whole public API.
"""

import lazy_loader as _lazy_loader

from lrc_core.analysis.results.display import display_with as _display_with

# Each is imported on first use, so that a rule or `lrc --help` does not wait for numba.
__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)


def _notebook_html(outcome: object) -> str:
    from lrc_core.report.html.notebook import notebook_html

    return notebook_html(outcome)


_display_with(_notebook_html)
