"""Uses an installed package as a newcomer would. Run it with the environment's Python, outside the checkout.

The arguments are folders of the machine that built the wheel, which none of its files may name.
"""

import json
import subprocess
import sys
import sysconfig
from importlib.metadata import distribution, version
from importlib.resources import files
from pathlib import Path

import zombicide as z
from zombicide import capi, eaten

assert Path(z.__file__).is_relative_to(sys.prefix), f"{z.__file__} is not an installed copy"
assert version("zombicide") == z.__version__
for package, name in [("zombicide", "py.typed"), ("zcore", "py.typed"), ("zcore", "state.pyi"), ("zcore", "api.pxd")]:
    assert (files(package) / name).is_file(), f"{package}/{name} is missing"
assert Path(capi.get_include(), "zcore.h").is_file(), "zcore.h is missing"
assert z.Words("zh").title("shotgun") != z.Words().title("shotgun")
for file in (each for each in distribution("zombicide").files if each.parts[0] in ("zcore", "zombicide")):
    for folder in sys.argv[1:] if file.suffix != ".pyc" else ():
        assert folder.encode() not in file.read_binary(), f"{file} names {folder}"

for game in [*(z.Game(mission, seed=1) for mission in z.mission_names()), eaten.Game(players=3, seed=1)]:
    state = type(game).loads(game.dumps()).state
    state.rollout()
    assert state.is_over

command = Path(sysconfig.get_path("scripts"), "zombicide")
for name in ["downtown", "eaten"]:
    arguments = ["simulate", name, "--games", "200", "--agent", "random", "--seed", "1", "--json"]
    report = json.loads(subprocess.check_output([command, *arguments]))
    assert report["games"] == 200
    print(f"{name}: 200 games, {report['decisions']} decisions")
