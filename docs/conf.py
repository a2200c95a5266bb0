"""The book: the committed notebooks and these pages as a website. Build it with run.py book."""

import pkgutil
from importlib import import_module

from docutils import nodes
from latex2mathml.converter import convert
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

import tools.site

project = "prlab"
author = "the prlab developers"
copyright = "2027, the prlab developers"
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
_modules = [each.name for each in pkgutil.iter_modules(tools.site.__path__, "tools.site.")]
extensions += [name for name in _modules if hasattr(import_module(name), "setup")]

# The source folder is the checkout, so that links work both there and in the book.
root_doc = "docs/index"
include_patterns = ["docs/*.md", "notebooks/*.ipynb", "data/*.md", "CHANGELOG.md"]
exclude_patterns = [".*", "build", "node_modules", "prlab-course", "teach"]

nb_execution_mode = "off"
myst_enable_extensions = ["deflist", "dollarmath"]
myst_heading_anchors = 3
myst_dmath_double_inline = True
autodoc_typehints = "none"
napoleon_use_param = napoleon_use_rtype = False

html_theme = "sphinx_book_theme"
html_title = "prlab: precision, recall and AP"
html_favicon = "static/icon.svg"
html_extra_path = ["site_root"]
html_static_path = ["static"]
html_css_files = ["book.css"]
html_theme_options = {"navbar_persistent": [], "use_fullscreen_button": False}
html_theme_options["back_to_top_button"] = False  # on a phone it covers the answer boxes
html_math_renderer = "mathml"


def write_mathml(translator: HTML5Translator, node: nodes.Element) -> None:
    """Browsers draw MathML themselves, so formulas need no script and no network."""
    display = "block" if isinstance(node, nodes.math_block) else "inline"
    translator.body.append(convert(node.astext(), display=display))
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (write_mathml, None), (write_mathml, None))
