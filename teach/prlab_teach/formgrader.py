"""What a course's nbgrader_config.py plugs into nbgrader, and so into Formgrader's buttons."""

from typing import Any
from urllib.parse import unquote

from nbconvert import NotebookExporter
from nbformat import NotebookNode
from nbgrader.converters import NbGraderException
from nbgrader.preprocessors import NbGraderPreprocessor


class RefuseToAutograde(NotebookExporter):
    """nbgrader makes its exporter first, before it deletes an earlier result or runs anything."""

    def __init__(self, **options: Any) -> None:
        message = (
            "Nothing was run or changed.\n"
            "This would run students' code without isolation.\n"
            "In a terminal, run `prlab grade SUBMISSIONS` instead,\n"
            "or `prlab grade --force` to run everything again."
        )
        options["parent"].log.error(message)
        raise NbGraderException(message)


class ClearPrivateExtras(NbGraderPreprocessor):
    """nbgrader removes the text of a model answer, but leaves its pictures and its widgets."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        nb.metadata.pop("widgets", None)
        for cell in nb.cells:
            pictures, text = cell.pop("attachments", {}), cell.source + unquote(cell.source)
            if kept := {
                name: each for name, each in pictures.items() if f"attachment:{name}" in text
            }:
                cell.attachments = kept
        return nb, resources
