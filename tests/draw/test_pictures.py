"""The course's picture and the profile, for models of a user's own."""

import io

import matplotlib as mpl
import numpy as np
import pytest
from cut_checks import assert_curve
from matplotlib import pyplot as plt
from scipy import stats

from fisherlab import (
    Bernoulli,
    Exponential,
    InputError,
    Normal,
    NotRegularError,
    Poisson,
    Uniform,
    censored,
    fit,
    from_log_density,
    from_scipy,
    regression,
    reparameterise,
)
from fisherlab.draw.plotted import series_of
from fisherlab.pictures.crossings import average_scores
from fisherlab.pictures.cuts import plot_cuts
from fisherlab.pictures.profile import plot_profile

TIMES = np.linspace(0, 60, 12)


@pytest.fixture(autouse=True)
def no_windows():
    plt.switch_backend("agg")
    yield
    plt.close("all")


def rayleigh(x, width):
    return np.log(x / width**2) - x**2 / (2 * width**2)


def decay(x, life):
    return 20 * np.exp(-x / life)


@pytest.mark.parametrize(
    ("model", "truth", "n", "information"),
    [
        (from_log_density(rayleigh, {"width": (0, np.inf)}, support=(0, np.inf)), 3, 20, 4 / 9),
        (censored(Exponential(), above=1.5), {"rate": 2}, 30, (1 - np.exp(-3)) / 4),
        (
            regression(Poisson(), TIMES, rate=decay),
            30,
            12,
            np.mean(decay(TIMES, 30) * TIMES**2) / 30**4,
        ),
        (from_scipy(stats.genpareto, loc=0, c=-0.2), 2, 60, 1 / (4 * 0.6)),  # the support moves
    ],
)
def test_both_cuts_have_the_variances_that_the_information_gives(model, truth, n, information):
    data = series_of(plot_cuts(model, truth, n))
    at = truth["rate"] if isinstance(truth, dict) else truth
    for panel, order, law in (
        ("vertical", -1, stats.norm(0, (information / n) ** 0.5)),
        ("horizontal", 1, stats.norm(at, (information * n) ** -0.5)),
    ):
        places, density = data[panel, "normal"][0][:, ::order].T
        assert density == pytest.approx(law.pdf(places), rel=1e-3)
        places, heights = data[panel, "simulated"][0][:, ::order].T
        assert heights == pytest.approx(law.pdf(places), abs=0.3 * law.pdf(law.mean()))
    assert len(data["curves", "average_scores"]) == 25


def test_the_picture_keeps_its_style_and_leaves_the_users_alone():
    before = dict(mpl.rcParams)
    model = from_log_density(lambda x, **at: stats.norm.logpdf(x, at["ш$1"]), {"ш$1": (-9, 9)})
    figure = plot_cuts(model, 0, lang="zh_tw")
    assert dict(mpl.rcParams) == before
    assert figure.axes[0].get_ylabel() == "平均分數"
    figure.savefig(pdf := io.BytesIO(), format="pdf")
    assert b"/CIDFontType2" in pdf.getvalue() and b"/Type3" not in pdf.getvalue()


@pytest.mark.parametrize(
    ("arguments", "options", "error", "message"),
    [
        ((Normal(), 0), {}, InputError, r"one free parameter.*given"),
        ((stats.norm, 0), {}, InputError, "must be a family"),
        ((Uniform(), 1), {}, NotRegularError, "support moves"),
        ((Bernoulli(), 1), {}, InputError, "inside the range"),
        ((Poisson(), {"mean": 1}), {}, InputError, "unknown Poisson parameter"),
        ((Poisson(), 1, 10**6), {}, InputError, "100,000"),
        ((Poisson(), 1), {"lang": "fr"}, InputError, "'en' or 'zh-TW'"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_no_figure(arguments, options, error, message):
    with pytest.raises(error, match=message):
        plot_cuts(*arguments, **options)
    assert not plt.get_fignums()


def test_a_profile_meets_its_line_at_the_ends_of_students_interval():
    x = np.array([4.1, 5.3, 6.2])
    data = series_of(plot_profile(fit(Normal(), x), "mean"))

    def profile(mean):
        return -1.5 * np.log1p((mean - x.mean()) ** 2 / x.var())

    assert_curve(data["profile", "profile"][0], profile)
    assert_curve(data["profile", "parabola"][0], lambda m: -1.5 * (m - x.mean()) ** 2 / x.var())
    ends, drops = data["profile", "interval"][0].T
    assert ends == pytest.approx(stats.t.interval(0.95, 2, x.mean(), stats.sem(x)))
    assert drops == pytest.approx(profile(ends))


def test_a_peak_on_the_boundary_has_no_parabola():
    data = series_of(plot_profile(fit(Bernoulli(), [1] * 10), "p"))
    assert ("profile", "parabola") not in data
    assert_curve(data["profile", "profile"][0], lambda p: 10 * np.log(p))


def test_a_curve_may_run_to_log_odds_that_a_probability_cannot_carry():
    coin = reparameterise(Bernoulli(), "p", "t", "logit")
    scores = average_scores(coin, np.array([[1.0, 1, 0]]), [np.log(4), 25])
    assert scores[0] == pytest.approx([2 / 3 - 4 / 5, 2 / 3 - 1], rel=1e-4)
