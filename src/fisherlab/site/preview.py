"""A built site that follows its sources, redoing only what an edit can have changed.

| What was edited                              | What is redone                                  |
| Prose, figures, statistics, styles           | Stale jobs, and the pages that depend on it     |
| Numbered parts, or any other source          | Stale jobs and every article; changed pages     |
| Titles, the list of pages, settings, theme   | The whole build                                 |

Every link is checked each time, and nothing is written until all is well.
"""

import os
import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ..course import LANGUAGES, PACKAGE, Course, language_prefix
from ..workers import complete
from . import assets, search, source
from .build import run_mkdocs, scratch_folder
from .hooks import LOGO, FisherLab
from .page import Site
from .sources import read_pages, render_pages

FOLDERS, SETTINGS = ("docs", "figures", "notebooks"), ("mkdocs.yml", "CITATION.cff")
# Seldom wanted, and changed by every edit, so they are made when they are asked for.
ARCHIVES, INDEXES = "source/", {f"{language_prefix(lang)}search/": lang for lang in LANGUAGES}

Stamp = tuple[int, int, int]


def _stamp(status: os.stat_result) -> Stamp:
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def _stamps(folder: str) -> Iterator[tuple[str, Stamp]]:
    for entry in list(os.scandir(folder)):
        if entry.name.startswith(".") or entry.name == "__pycache__":
            continue
        if entry.is_dir():
            yield from _stamps(entry.path)
        elif entry.is_file():
            yield entry.path, _stamp(entry.stat())


def _frames(site: Site) -> object:
    """What the menu and the templates take from the pages, beside their articles."""
    pages = (page for pages in site.pages.values() for page in pages.values())
    return [(page.lang, page.path, page.title, page.meta) for page in pages]


def _numbers(site: Site) -> object:
    places = (places for labels in site.labels.values() for places in labels.values())
    return [(label.page.name, label.id, label.number) for each in places for label in each]


class Preview:
    def __init__(self, course: Course, folder: Path) -> None:
        course = Course(course.root.resolve())  # as the plugin has it, so that paths compare
        self.course, self.folder = course, folder
        named = (PACKAGE, *(course.root / name for name in (*FOLDERS, *SETTINGS)))
        self.sources = [path for path in named if path.exists()]
        self._plugin: FisherLab | None = None
        self._stamps: dict[str, Stamp] = {}
        self._written: dict[str, object] = {}

    def update(self) -> None:
        """Take in every edit since the last update that succeeded."""
        stamps: dict[str, Stamp] = {}
        for path in self.sources:
            stamps.update(_stamps(str(path)) if path.is_dir() else {str(path): _stamp(path.stat())})
        edited = {Path(path) for path, _ in stamps.items() ^ self._stamps.items()}
        same_files = stamps.keys() == self._stamps.keys()
        if not (self._plugin and self._patch(self._plugin, edited, same_files)):
            self._rebuild()
        self._stamps = stamps

    def _rebuild(self) -> None:
        with scratch_folder(self.course) as scratch:
            plugin = run_mkdocs(self.course, scratch / "new", previews=True, copies=False)
            self._plugin, self._written = None, {}
            if self.folder.exists():
                self.folder.rename(scratch / "old")
            shutil.move(scratch / "new", self.folder)
        self._write(plugin.files)
        self._plugin = plugin

    def _patch(self, plugin: FisherLab, edited: set[Path], same_files: bool) -> bool:
        """Whether the edits could be taken in without MkDocs."""
        old = plugin.site
        pages = {page.path for pages in old.pages.values() for page in pages.values()}
        if any(map(self._is_for_mkdocs, edited - pages)):
            return False
        site = read_pages(old.emptied())
        if _frames(site) != _frames(old):
            return False
        traced = all(map(self._reaches_pages_through_jobs, edited - pages))
        keep = traced and same_files and _numbers(site) == _numbers(old)
        render_pages(site, old if keep else None, edited)
        texts = plugin.redo(site)
        self._write({page.built_file: text.encode() for page, text in texts.items()} | plugin.files)
        return True

    def _is_for_mkdocs(self, path: Path) -> bool:
        """Settings, templates with their words and logo, and the files that MkDocs copies."""
        places = (PACKAGE / "site", *(self.course.docs / name for name in (*LANGUAGES, LOGO)))
        return path.parent == self.course.root or any(map(path.is_relative_to, places))

    def _reaches_pages_through_jobs(self, path: Path) -> bool:
        """Or not at all. Other files, such as the glossary, are read as a page is rendered."""
        assets = self.course.docs / "assets"
        folders = (self.course.figures, PACKAGE / "stats", assets / "styles", assets / "scripts")
        return any(map(path.is_relative_to, folders))

    def _write(self, files: assets.Files) -> None:
        files = {name: content for name, content in files.items() if not self.waits(name)}
        states: dict[str, object] = {
            name: (content, _stamp(content.stat())) if isinstance(content, Path) else content
            for name, content in files.items()
        }
        new = {name: files[name] for name in files if self._written.get(name) != states[name]}
        gone, self._written = self._written.keys() - files.keys(), {}
        assets.write(new, self.folder)
        for name in gone:
            (self.folder / name).unlink(missing_ok=True)
        self._written = states

    def waits(self, name: str) -> bool:
        return name.startswith((ARCHIVES, *INDEXES))

    def make(self, name: str) -> None:
        """Bring a file that waits up to date."""
        if not self._plugin:
            return
        site = self._plugin.site
        for prefix, lang in INDEXES.items():
            if name.startswith(prefix):
                search.finish(site, lang, self.folder / language_prefix(lang))
        if name.startswith(ARCHIVES) and name in site.files:
            complete([job := source.job(replace(site, course=self.course))])  # as they are now
            assets.write({name: job.folder / name.removeprefix(ARCHIVES)}, self.folder)
