"""An explorer in Jupyter. The browser's own sliders have names that a screen reader can say."""

from pathlib import Path

import anywidget
import traitlets

from prlab.explorers.frame import Explorer


class ExplorerWidget(anywidget.AnyWidget):
    """The browser sends each slider's position, and gets back its reading and the picture."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    sliders = traitlets.List(traitlets.Dict()).tag(sync=True)
    positions = traitlets.List(traitlets.Int()).tag(sync=True)
    view = traitlets.Dict().tag(sync=True)

    def __init__(self, explorer: Explorer) -> None:
        self.explorer = explorer
        super().__init__(**explorer.controls())
        self.observe(self._redraw, "positions")
        self._redraw()

    def _redraw(self, _change: object = None) -> None:
        self.view = self.explorer.view(self.positions)
