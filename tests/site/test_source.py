"""A lecturer who has only the site's address, and a new Python environment."""

import os
import subprocess
import venv
import zipfile

import pytest
from support import COURSE


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("王 老師")
    venv.create(folder / "python", with_pip=True)
    return folder


def run(desk, commands):
    ours = ("PYTHONPATH", "VIRTUAL_ENV", "FISHERLAB_CACHE")
    settings = {name: value for name, value in os.environ.items() if name not in ours}
    settings["PATH"] = f"{desk / 'python/bin'}:/usr/bin:/bin"
    settings["FISHERLAB_CACHE"] = str(desk / "cache")
    settings["PIP_COMPILE"] = "0"  # most of the time, and few of the modules are ever imported
    subprocess.run(["sh", "-ec", commands], cwd=desk, env=settings, check=True)


def after(page, heading, tag):
    return page.locator(f"xpath=//*[@id='{heading}']/following::{tag}")


def download(link, folder):
    with link.page.expect_download() as started:
        link.click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_the_printed_commands_redraw_a_figure_and_an_edit_to_its_script_shows(visit, desk):
    teaching = visit("teaching/")
    download(after(teaching, "redraw", "a[@download]").first, desk)
    for commands in after(teaching, "redraw", "pre/code").all()[:2]:
        run(desk, commands.text_content())
    drawn = {path.name for path in (desk / "build/figures/en").iterdir()}
    assert "five-cuts_seed=7_variance=4.pdf" in drawn
    assert any("poisson" in name and "slide" in name for name in drawn)

    figure = visit("information/").locator("#fig-coin-information")
    script = download(figure.get_by_role("link", name="Script"), desk)
    source = script.read_text(encoding="utf-8")
    pictures = []
    for text in (source, source.replace("color=colour", 'color="#237531"')):
        script.write_text(text, encoding="utf-8")
        run(desk, f"python {script.name}")
        [picture] = desk.glob("build/figures/**/coin-information*.svg")
        pictures.append(picture.read_text(encoding="utf-8"))
    assert pictures[0].count("#237531") < pictures[1].count("#237531")


def test_the_archive_holds_the_sources_and_nothing_else_from_the_folder(visit, tmp_path):
    archive = download(after(visit("zh-TW/teaching/"), "source", "a[@download]").first, tmp_path)
    with zipfile.ZipFile(archive) as zipped:
        files = {name.partition("/")[2]: zipped.read(name) for name in zipped.namelist()}
    for name in (
        "Makefile",
        "requirements/site.txt",
        "docs/zh-TW/score.md",
        "src/fisherlab/cli.py",
    ):
        assert files[name] == (COURSE.root / name).read_bytes()
    assert not [name for name in files if name.startswith((".", "build/", "site/"))]
