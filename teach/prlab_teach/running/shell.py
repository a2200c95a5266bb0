"""IPython without a Jupyter kernel around it, collecting a cell's outputs in a list."""

import base64
import contextlib
import io
from collections.abc import Iterator
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets import Type
from traitlets.config import Config

MAX_OUTPUT_CHARACTERS = 10**7
_SHOWN = ["text/plain", "text/html", "text/markdown", "image/png", "image/jpeg"]


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, shell: "Shell", name: str) -> None:
        self.shell, self.name = shell, name

    def write(self, text: str) -> int:
        self.shell.keep(len(text), output_type="stream", name=self.name, text=text)
        return len(text)


class _Displays(DisplayPublisher):
    def publish(self, data: Any, *_: Any, **__: Any) -> None:
        self.shell.keep_display("display_data", data)

    def clear_output(self, wait: bool = False) -> None:
        pass


class _LastValue(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        self.shell.keep_display("execute_result", format_dict)  # type: ignore[union-attr]


class Shell(InteractiveShell):
    displayhook_class = Type(_LastValue)
    display_pub_class = Type(_Displays)

    def __init__(self) -> None:
        config = Config(HistoryManager={"enabled": False}, InteractiveShell={"xmode": "Plain"})
        super().__init__(config=config)
        self.display_formatter.active_types = _SHOWN  # type: ignore[union-attr]
        self.outputs: list[dict[str, Any]] = []
        self.room = MAX_OUTPUT_CHARACTERS

    def outputs_of(self, source: str) -> list[dict[str, Any]]:
        with self.listening() as outputs:
            self.run_cell(source)
        return outputs

    @contextlib.contextmanager
    def listening(self) -> Iterator[list[dict[str, Any]]]:
        earlier, self.outputs = self.outputs, []
        try:
            with (
                contextlib.redirect_stdout(_Stream(self, "stdout")),
                contextlib.redirect_stderr(_Stream(self, "stderr")),
            ):
                yield self.outputs
        finally:
            self.outputs = earlier

    def keep(self, size: int, **output: Any) -> None:
        # A loop that prints would otherwise fill the memory. What decides a mark is always kept.
        self.room -= size + 50
        if self.room > 0 or output["output_type"] in ("error", "execute_result"):
            self.outputs.append(output)

    def keep_display(self, output_type: str, data: dict[str, Any]) -> None:
        forms = {
            kind: base64.b64encode(form).decode() if isinstance(form, bytes) else str(form)
            for kind, form in data.items()
            if kind in _SHOWN
        }
        self.keep(sum(map(len, forms.values())), output_type=output_type, data=forms)

    def _showtraceback(self, etype: Any, evalue: Any, stb: list[str]) -> None:
        stb = [entry for entry in stb if "peer.py" not in entry]  # the grader's own frames
        self.keep(0, output_type="error", ename=etype.__name__, evalue=str(evalue), traceback=stb)

    def show_usage_error(self, exc: Exception) -> None:
        self._showtraceback(type(exc), exc, [f"UsageError: {exc}"])

    def enable_gui(self, gui: Any = None) -> None:
        """``%matplotlib inline`` calls this. There is no window to open."""
