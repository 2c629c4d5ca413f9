"""The MkDocs plugin. It builds the first language, then the others with the same settings."""

import os
import re
from collections.abc import Sequence
from html import escape, unescape
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, Template
from markdown.extensions.toc import nest_toc_tokens
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page as MkDocsPage
from mkdocs.structure.toc import TableOfContents, get_toc

from ..cache import files_in
from ..course import LANGUAGES, Course, language_prefix
from . import assets, handouts, links, search
from .citation import Citation
from .page import Page, Site
from .parsed import parsed_in
from .sources import read_site

JUPYTER = "mkdocs-jupyter"
THEME = Path(__file__).parent / "theme"
LOGO = "assets/logo.svg"  # written into each page, which spares a request
HEADING = re.compile(r'<h([1-6])[^>]* id="([^"]*)"[^>]*>(.*?)<a class="headerlink"')


class FisherLab(BasePlugin):
    site: Site
    lang = LANGUAGES[0]
    only: Sequence[str] = ()
    handouts: Path | None = None
    offline = False
    previews = False
    copies = True
    """Whether to write `files`, which holds all but the pages, into the site's folder."""
    files: assets.Files

    def __init__(self) -> None:
        self._frames: dict[str, tuple[Template, Any]] = {}
        self._texts: dict[Page, str] = {}

    def _page(self, page: MkDocsPage) -> Page:
        return self.site.pages[self.lang][page.file.src_uri.rpartition(".")[0]]

    def on_config(self, config: MkDocsConfig) -> None:
        jupyter = config.plugins.get(JUPYTER)
        if self.lang == LANGUAGES[0]:
            course = Course(Path(config.config_file_path).resolve().parent)
            if made := os.environ.get("FISHERLAB_HANDOUTS"):
                self.handouts = Path(made).resolve()
            self.site = read_site(
                course,
                config.nav or [],
                self.only,
                handouts=self.handouts,
                offline=self.offline,
                previews=self.previews,
                jupyter=dict(jupyter.config) if jupyter else None,
                extensions={
                    name: config.mdx_configs.get(name, {})
                    for name in config.markdown_extensions
                    if name != "fenced_code"  # MkDocs adds it, and ours nest
                },
            )
            parsed_in(course.cache).save()
        elif config.site_url:  # by now mike has added its version
            config.site_url = f"{config.site_url.rstrip('/')}/{language_prefix(self.lang)}"
        say = self.site.words[self.lang]
        config.use_directory_urls = not self.site.offline
        config.site_description = say("description")
        config.theme.dirs.insert(0, str(THEME))
        config.theme["language"] = self.lang
        config.extra.update(say=say, logo=(self.site.course.docs / LOGO).read_text("utf-8"))
        if self.site.offline or not config.site_url:  # both need a host's address
            config.theme.static_templates -= {"404.html", "sitemap.xml"}
        if self.site.only:
            config.nav, config.strict = None, False

    @event_priority(50)  # before mkdocs-jupyter makes pages of the notebooks
    def on_files(self, files: Files, config: MkDocsConfig) -> None:
        built = {page.name + page.suffix: page for page in self.site.built_pages(self.lang)}
        for uri in built.keys() - files.src_uris:  # a notebook that both languages share
            files.append(File.generated(config, uri, abs_src_path=str(built[uri].path)))
        for file in list(files):
            draft = file.src_uri.endswith((".md", ".ipynb")) and file.src_uri not in built
            if draft or file.src_dir in config.theme.dirs:  # of the theme, only templates serve
                files.remove(file)

    def on_nav(self, nav: Navigation, config: MkDocsConfig, files: Files) -> None:
        if jupyter := config.plugins.get(JUPYTER):
            jupyter.config["ignore"] = ["*"]  # from here on: it has run them, in notebook_run.py
        self._nav_titles = {page.file.src_uri: page.title for page in nav.pages}
        items = list(nav.items)
        for item in items:
            if isinstance(item, Section) and not self.site.only:
                item.title = self.site.words[self.lang](item.title)
                items += item.children

    def on_page_read_source(self, page: MkDocsPage, config: MkDocsConfig) -> str:
        return ""  # it is rendered already

    def on_page_content(self, html: str, page: MkDocsPage, config: MkDocsConfig, **_: Any) -> str:
        source = self._page(page)
        title = escape(source.title, quote=False)
        page.meta = {"title": title} | source.meta
        name = self._nav_titles.get(page.file.src_uri) or page.meta.get("nav", title)
        page.title = f"{source.number}. {name}" if source.number else name
        page.toc = _contents(source, config)
        return source.html

    def on_env(self, env: Environment, config: MkDocsConfig, files: Files) -> None:
        (compiled := self.site.course.cache / "templates").mkdir(exist_ok=True)
        env.bytecode_cache = FileSystemBytecodeCache(str(compiled))
        self._env = env

    def on_page_context(self, context: Any, page: MkDocsPage, **_: Any) -> None:
        source = self._page(page)
        if self.site.offline and page.canonical_url:  # cite the page as it is published
            page.canonical_url = re.sub(r"(/index)?\.html$", "/", page.canonical_url)
        citation = Citation.of(source, page.canonical_url)
        context.update(source=source, other_language=source.other_lang, citation=citation)
        context.update(handout_links=handouts.links)
        template = self._env.get_template(page.meta.get("template", "main.html"))
        self._frames[source.built_file] = template, context

    def on_post_page(self, output: str, page: MkDocsPage, **_: Any) -> None:
        self._texts[self._page(page)] = output

    def on_post_build(self, config: MkDocsConfig) -> None:
        folder = Path(config.site_dir)
        search.finish(self.site, self.lang, folder)
        if self.lang == LANGUAGES[0]:
            for lang in LANGUAGES[1:]:
                self._build_language(lang, config)
            self._written = {path.relative_to(folder).as_posix() for path in files_in(folder)}
            self._finish(self.site, self._texts)
            if self.copies:
                assets.write(self.files, folder)

    def _build_language(self, lang: str, first: MkDocsConfig) -> None:
        config = load_config(
            first.config_file_path,
            docs_dir=str(self.site.course.docs / lang),
            site_dir=str(Path(first.site_dir, lang)),
        )
        plugin = plugin_of(config)
        plugin.site, plugin.lang = self.site, lang
        plugin._frames, plugin._texts = self._frames, self._texts
        build(config)

    def _finish(self, site: Site, texts: dict[Page, str]) -> None:
        files = assets.gather(site, texts)
        links.check(texts, self._written | files.keys())
        self.site, self._texts, self.files = site, texts, files

    def redo(self, site: Site) -> dict[Page, str]:
        """Move to a site that differs only in its articles and files, and return its pages."""
        texts = {}
        for old, text in self._texts.items():
            page = site.pages[old.lang][old.name]
            texts[page] = text if page.html == old.html else self._framed(page)
        self._finish(site, texts)
        return texts

    def _framed(self, source: Page) -> str:
        template, context = self._frames[source.built_file]
        page = context["page"]
        page.content, page.toc = source.html, _contents(source, context["config"])
        page.active = True
        try:
            return template.render(context | {"source": source})
        finally:
            page.active = False


def _contents(page: Page, config: MkDocsConfig) -> TableOfContents:
    """From the finished page, since directives add headings too."""
    deepest = int(str(config.mdx_configs.get("toc", {}).get("toc_depth", 6))[-1])
    tokens: list[Any] = [
        {"level": int(level), "id": unescape(name), "name": re.sub("<[^>]*>", "", text)}
        for level, name, text in HEADING.findall(page.html)
        if int(level) <= deepest
    ]
    nested: list[Any] = nest_toc_tokens(tokens)
    return get_toc(nested)


def plugin_of(config: MkDocsConfig) -> FisherLab:
    plugin = config.plugins["fisherlab"]
    assert isinstance(plugin, FisherLab)
    return plugin
