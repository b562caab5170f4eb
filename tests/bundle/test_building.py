"""The build, on small wheels that pip takes from a folder."""

import io
import json
import os
from zipfile import ZipFile

import pytest
from bundling import build
from bundling.targets import TARGETS
from bundling.wheels import BuildError

from tests.bundle.stand_ins import wheel

PLATFORMS = {
    "win32-amd64": "win_amd64",
    "win32-arm64": "win_arm64",
    "darwin-x86_64": "macosx_10_9_x86_64",
    "darwin-arm64": "macosx_11_0_arm64",
    "linux-x86_64": "manylinux2014_x86_64",
    "linux-aarch64": "manylinux_2_28_aarch64",
}


@pytest.fixture
def downloads(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", (tmp_path / "index").as_uri())
    (tmp_path / "index").mkdir()
    return tmp_path / "downloads"


def make(downloads, needs, pins):
    project, output = wheel(downloads.parent, "game", needs=needs), downloads.parent / "game.pyz"
    build.build(project, pins, downloads, output)
    return output


def files_for(bundle, target):
    with ZipFile(bundle) as outer:
        names = json.loads(outer.read("contents.json"))[target]
        parts = [ZipFile(io.BytesIO(outer.read(name))) for name in names]
    files = {name: part.read(name) for part in parts for name in part.namelist()}
    return {name: data for name, data in files.items() if ".dist-info/" not in name}


def compiled_for_all(folder, name):
    for system, platform in PLATFORMS.items():
        wheel(folder, name, tag=f"cp311-abi3-{platform}", files={f"{name}.so": system})


def test_every_target_gets_its_own_compiled_files(downloads):
    compiled_for_all(downloads, "fast")
    bundle = make(downloads, ["fast"], "fast==1")
    for system in PLATFORMS:
        for minor in range(11, 16):
            assert files_for(bundle, f"{system}-3.{minor}") == {"fast.so": system.encode()}


def test_a_new_library_brings_its_data_and_what_it_needs_on_each_target(downloads):
    needs = ["Old.Python; python_version < '3.13'", "colour; os_name == 'nt'", "web"]
    needs += ["forms; extra == 'forms'", "docs; extra == 'docs'"]
    files = {"web/page.html": "", "web-1.data/purelib/more.py": "", "web-1.data/scripts/tool": ""}
    wheel(downloads.parent / "index", "web", needs=needs, files=files)
    for name in ("old_python", "colour", "forms", "docs"):
        wheel(downloads, name, files={name: ""})
    pins = "# Pins\nweb==1\n\nold-python==1  # why\nColour==1\nforms==1\ndocs==1\n"
    bundle = make(downloads, ["web[forms]", "docs; extra == 'dev'"], pins)
    always = {"web/page.html", "more.py", "forms"}
    assert set(files_for(bundle, "darwin-arm64-3.13")) == always
    assert set(files_for(bundle, "win32-arm64-3.12")) == always | {"old_python", "colour"}


def test_a_pin_may_depend_on_the_target(downloads):
    for version in "12":
        wheel(downloads, "lib", version, files={"version": version})
    pins = "lib==1; sys_platform == 'darwin'\nlib==2; sys_platform != 'darwin'"
    bundle = make(downloads, ["lib"], pins)
    assert files_for(bundle, "darwin-x86_64-3.11") == {"version": b"1"}
    assert files_for(bundle, "linux-x86_64-3.11") == {"version": b"2"}


def test_zeroconf_goes_everywhere_as_pure_python(downloads):
    files = {"zeroconf/_dns.py": "", "zeroconf/_dns.cpython-311-x86_64-linux-gnu.so": ""}
    wheel(downloads, "zeroconf", tag="cp311-cp311-manylinux2014_x86_64", files=files)
    bundle = make(downloads, ["zeroconf"], "zeroconf==1")
    assert {name for target in TARGETS for name in files_for(bundle, target.name)} == {
        "zeroconf/_dns.py"
    }


@pytest.mark.parametrize(
    ("system", "in_its_place", "lacking"),
    [
        ("win32-arm64", "cp311-cp311-win_arm64", "win32-arm64-3.12"),
        ("darwin-x86_64", "cp311-abi3-macosx_14_0_x86_64", "darwin-x86_64-3.11"),
        ("linux-aarch64", "cp311-abi3-manylinux_2_34_aarch64", "linux-aarch64-3.11"),
    ],
)
def test_a_missing_wheel_is_named_and_the_last_bundle_kept(
    downloads, system, in_its_place, lacking
):
    compiled_for_all(downloads, "fast")
    bundle = make(downloads, ["fast"], "fast==1")
    before = bundle.read_bytes()
    (downloads / f"fast-1-cp311-abi3-{PLATFORMS[system]}.whl").unlink()
    wheel(downloads, "fast", tag=in_its_place)
    with pytest.raises(BuildError, match=f"fast==1 has no wheel for {lacking}"):
        make(downloads, ["fast"], "fast==1")
    assert bundle.read_bytes() == before


@pytest.mark.parametrize(
    ("need", "pins", "complaint"),
    [
        ("lib", "", "needs lib; pin"),
        ("lib>=2", "lib==1", "needs lib>=2; pin"),
        ("lib", "lib==1", "does not run on Python 3.11"),
        ("torn", "torn==1", "torn-1-py3-none-any.whl is damaged"),
    ],
)
def test_a_library_that_cannot_be_used_is_named(downloads, need, pins, complaint):
    wheel(downloads, "lib", python=">=3.12")
    wheel(downloads, "torn").write_bytes(b"PK")
    with pytest.raises(BuildError, match=complaint):
        make(downloads, [need], pins)


def test_a_bundle_that_is_too_large_is_not_made(downloads, monkeypatch):
    monkeypatch.setattr(build, "MAX_BYTES", 1000)
    with pytest.raises(BuildError, match="must stay under"):
        make(downloads, [], "")
    assert list(downloads.parent.glob("*game.pyz*")) == []


def test_the_same_wheels_give_the_same_bytes(downloads):
    compiled_for_all(downloads, "fast")
    first, second = (make(downloads, ["fast"], "fast==1").read_bytes() for _ in range(2))
    assert first == second
