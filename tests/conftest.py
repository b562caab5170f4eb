"""Slow tests are marked `full`, and run only with `--all`."""

import os
import signal
import tempfile

import pytest

from p2p_ttr.catalogues import ENGLISH
from p2p_ttr.client.language import set_laptop_language

# Where every tool has been installed, a slow test that lacks one must not pass unseen.
NO_SKIPS = "TTR_TEST_NO_SKIPS"
# No test asks this machine's desktop to stay awake.
os.environ["WAKEPY_FORCE_FAILURE"] = "1"


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the slow tests, marked `full`")


def pytest_configure(config):
    config.addinivalue_line("markers", "full: slow, or needs a large tool; runs only with --all")
    config.option.reportchars += "s"  # say what was skipped, and why
    # Whoever runs the tests may read another language, by their system or their settings.
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        os.environ.pop(name, None)
    os.environ["LANG"] = "C.UTF-8"
    # Under nohup, or in the background, every child would ignore these.
    for name, usual in (("SIGHUP", signal.SIG_DFL), ("SIGINT", signal.default_int_handler)):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) is signal.SIG_IGN:
            signal.signal(number, usual)
    home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(home.cleanup)
    os.environ["TTR_PEER_HOME"] = home.name


@pytest.fixture(autouse=True)
def _english_again():
    yield
    set_laptop_language(ENGLISH)


def pytest_collection_modifyitems(config, items):
    if config.getoption("--all"):
        return
    for item in items:
        if item.get_closest_marker("full"):
            item.add_marker(pytest.mark.skip(reason="slow; runs with --all"), append=False)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    required = os.environ.get(NO_SKIPS) and item.config.getoption("--all")
    if report.skipped and required and item.get_closest_marker("full"):
        report.outcome = "failed"
        report.longrepr = f"{report.longrepr[-1]}, and {NO_SKIPS} forbids that."
    return report
