"""An installed copy plays on its own, far from the checkout."""

import json
import os
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

pytestmark = pytest.mark.full

ROOT = Path(__file__).resolve().parent.parent
PIP = [sys.executable, "-m", "pip"]
BUILD = ["--no-deps", "--no-build-isolation", "--no-index"]


def run(*command, cwd):
    env = {**os.environ, "TTR_PEER_HOME": str(cwd / "home")}
    env.pop("PYTHONPATH", None)
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def from_wheel(folder):
    run(*PIP, "wheel", *BUILD, "--wheel-dir", folder, ROOT, cwd=folder)
    [wheel] = folder.glob("*.whl")
    return wheel


def from_git(_):
    if not (ROOT / ".git").exists():
        pytest.skip("This copy is no git checkout, so pip can't install it by git+file.")
    return f"git+{ROOT.as_uri()}"


def data_files(root):
    files = (file for package in ("maps", "p2p_ttr") for file in (root / package).rglob("*"))
    kinds = (".toml", ".json", ".txt", ".html", ".css", ".js", ".svg", ".csv", ".mo")
    return {file.relative_to(root) for file in files if file.suffix in kinds}


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_an_installed_copy_plays_a_game_and_draws_its_maps(source, tmp_path):
    target = source(tmp_path)
    home = tmp_path / "env"
    venv.create(home)
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    tools, libraries = Path(paths["scripts"]), Path(paths["purelib"])
    # Lends our libraries. Their own .pth files, which lead to the checkout, are not followed.
    (libraries / "lent.pth").write_text("\n".join(site.getsitepackages()), encoding="utf-8")
    run(
        tools / "python",
        "-m",
        "pip",
        "install",
        *BUILD,
        "--ignore-installed",
        "--no-compile",
        target,
        cwd=tmp_path,
    )

    where = (
        "import engine, maps, p2p_ttr; print(*engine.__path__, *maps.__path__, *p2p_ttr.__path__)"
    )
    assert run(tools / "python", "-c", where, cwd=tmp_path).count(str(libraries)) == 3
    if source is from_wheel:
        assert data_files(libraries) == data_files(ROOT)
    program = tools / "ttr-peer"
    assert "Sea" in run(program, "maps", "show", "usa", cwd=tmp_path).title()
    assert "뮌헨" in run(program, "maps", "show", "europe", "--lang", "ko", cwd=tmp_path)
    game = ["solo", "--map", "new-york", "--auto", "easy", "--level", "easy", "--json"]
    result = json.loads(run(program, *game, cwd=tmp_path).splitlines()[-1])
    assert (result["event"], result["audit"]) == ("result", "ok")
