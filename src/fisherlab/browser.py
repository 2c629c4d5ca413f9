"""The Chromium that prints the handouts and runs the browser tests."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from .errors import BuildError

COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# Where the installers for macOS and Windows put it, off PATH.
INSTALLED = (
    *(
        f"{folder}/{name}.app/Contents/MacOS/{name}"
        for name in ("Google Chrome", "Chromium")
        for folder in ("/Applications", "~/Applications")
    ),
    *(
        f"${{{folder}}}/{name}/Application/chrome.exe"
        for name in ("Google/Chrome", "Chromium")
        for folder in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
    ),
)


def find_chromium() -> str | None:
    """The program that `CHROMIUM` names, or else the first on PATH or in a usual place."""
    installed = (os.path.expandvars(Path(place).expanduser()) for place in INSTALLED)
    commands = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else [*COMMANDS, *installed]
    return next(filter(None, map(shutil.which, commands)), None)


@contextmanager
def chromium(program: str | None = None) -> Iterator[Browser]:
    if (program := program or find_chromium()) is None:
        raise BuildError("Chromium was not found: install it or Chrome, or name it in CHROMIUM")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program) as browser,
    ):
        yield browser
