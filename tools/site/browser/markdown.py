"""Verdicts, hints and solutions as HTML. What a learner typed stays text."""

import mistune

as_html = mistune.create_markdown(escape=True)
