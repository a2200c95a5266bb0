"""What a process says that a cell printed, made into well-formed notebook outputs."""

from itertools import groupby
from typing import Any

from nbformat import NotebookNode, from_dict

from prlab_teach.running.process import Ended


def checked_outputs(outputs: Any) -> list[NotebookNode]:
    try:
        kept: list[dict[str, Any]] = []
        for stream, group in groupby(outputs, key=lambda output: output.get("name")):
            if stream:
                name = "stderr" if stream == "stderr" else "stdout"
                text = "".join(output["text"] for output in group)
                kept += [{"output_type": "stream", "name": name, "text": text}] if text else []
            else:
                kept += map(_one_output, group)
        return [from_dict(output) for output in kept]
    except (TypeError, LookupError, AttributeError):
        raise Ended from None


def _one_output(output: dict[str, Any]) -> dict[str, Any]:
    if output["output_type"] == "error":
        texts = {key: str(output[key]) for key in ("ename", "evalue")}
        return {"output_type": "error", **texts, "traceback": list(map(str, output["traceback"]))}
    shown = {"data": {kind: str(form) for kind, form in output["data"].items()}, "metadata": {}}
    if output["output_type"] == "execute_result":
        return {"output_type": "execute_result", "execution_count": None, **shown}
    return {"output_type": "display_data", **shown}
