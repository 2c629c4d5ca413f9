import os
from pathlib import Path

import pytest
from support import COURSE

from benchmarks.serving import serve


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built site. FISHERLAB_TEST_SITE names one that is built already."""
    if built := os.environ.get("FISHERLAB_TEST_SITE"):
        return Path(built).resolve()
    from fisherlab.site.build import build_site

    folder = tmp_path_factory.mktemp("site")
    build_site(COURSE, folder)
    return folder


@pytest.fixture(scope="session")
def site_url(site):
    with serve(site) as url:
        yield url


@pytest.fixture(scope="session")
def chromium_program():
    from fisherlab.browser import find_chromium

    if program := find_chromium():
        return program
    reason = "no Chromium on PATH or in CHROMIUM, so the site was not tried in a browser"
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


# Playwright allows one driver in a thread, so a module that starts its own must find none running.
@pytest.fixture(scope="module")
def browser(chromium_program):
    from fisherlab.browser import chromium

    with chromium() as running:
        yield running
