"""Fitting a level to Poisson bins: only the deviance's slope crosses zero at the mean."""

from typing import Annotated

import numpy as np

from fisherlab import Poisson, load_dataset
from fisherlab.draw import ESTIMATE, MUTED, SCORE, Between, Sheet, note, zero_line

from ._tests import level_fits, level_slopes

STYLES = {"pearson": (ESTIMATE, "--"), "deviance": (SCORE, "-"), "neyman": (MUTED, "-.")}
OFFSETS = {"pearson": (16, 30), "deviance": (63, -56), "neyman": (-8, -46)}


def draw(sheet: Sheet, largest: Annotated[float, Between(5, 100)] = 20) -> None:
    counts, level = load_dataset("rutherford_geiger").values, np.linspace(2, 5.5, 50)
    slopes = level_slopes(counts, level[:, None])
    fits = level_fits(counts, np.full(counts.size, 1 / counts.size))
    rates, possible = np.geomspace(0.2, largest, 70), np.arange(3 * int(largest) + 30)
    limits = level_fits(possible, Poisson().density(possible, rate=rates[:, None]))
    axes = sheet.panels([["slopes", "bias"]], height=3.1, narrow_height=5.8)

    for name, (colour, style) in STYLES.items():
        ax = axes["slopes"]
        ax.plot(level, slopes[name].mean(axis=1), style, color=colour, label=name)
        ax.plot(fits[name], 0, "o", color=colour)
        label = sheet.say(f"{name}_fit", level=fits[name])
        note(ax, label, (fits[name], 0), colour, offset=OFFSETS[name], ha="center", pointer=True)
        ax, bias = axes["bias"], limits[name] - rates
        ax.plot(rates, bias, style, color=colour, label=name)
        note(ax, sheet.say(name), (largest, bias[-1]), colour, offset=(0, 6), ha="right")

    zero_line(axes["slopes"])
    axes["slopes"].set(title=sheet.say("slopes"), xlabel=sheet.say("level"), ylim=(-0.7, 1))
    axes["slopes"].set_ylabel(sheet.say("pull"))
    axes["bias"].set(title=sheet.say("limit"), xlabel=sheet.say("rate"), ylim=(-1.5, 0.9))
    axes["bias"].set(ylabel=sheet.say("bias"), xlim=(0, largest))
    sheet.remember(bins=counts.size)
