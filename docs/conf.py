"""Sphinx settings."""

import sys
from pathlib import Path

import zombicide

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "zombicide"
author = "the zombicide contributors"
copyright = f"{author}. MIT licence. An unofficial project"
release = zombicide.__version__

extensions = [
    "sphinx.ext.autodoc",
    "sphinx.ext.doctest",
    "complete_reference",
    "environment_tables",
    "language_tables",
    "pack_tables",
    "plain_types",
]
exclude_patterns = ["_build"]

html_theme = "furo"
html_title = f"zombicide {release}"
html_static_path = ["_static"]
html_css_files = ["wide.css"]
toc_object_entries_show_parents = "hide"

autodoc_member_order = "bysource"
autodoc_typehints_format = "short"
python_maximum_signature_line_length = 120
