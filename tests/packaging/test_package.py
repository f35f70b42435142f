"""What a newcomer meets first: the import and the README."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_import_loads_no_heavy_package():
    code = "import sys; before = set(sys.modules); import zombicide; print(*before); print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    before, loaded = (set(line.split()) for line in output.splitlines())
    assert "zcore.state" in loaded
    assert not loaded & {"numpy", "click", "rich", "gymnasium", "pettingzoo", "pyspiel", "dask", "starlette"}
    assert "pathlib" not in loaded - before  # with the urllib that it brings, a twentieth of the import's time


def test_subpackages_load_on_first_use():
    code = "import zombicide as z; z.eaten.Game, z.ai.simulate, z.envs.Batch, z.render.svg; assert not hasattr(z, 'no')"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_readme_s_first_example_prints_what_it_shows():
    failed, tried = doctest.testfile(ROOT / "README.md", module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_the_readme_s_search_runs():
    names = {}
    exec(re.search(r"```python\n(.*?)```", README, re.DOTALL)[1], names)
    assert names["result"].actions.shape == (256,)


@pytest.mark.parametrize("target", re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]+)', README))
def test_the_readme_s_links_lead_somewhere(target):
    assert (ROOT / target).exists()
