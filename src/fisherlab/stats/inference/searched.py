"""One sample's likelihood for a model with no solver: climbed from many starts."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from ..checks import Array
from ..errors import NotRegularError, PrecisionError
from ..family import Family
from ..numerics.climb import LEVEL, End
from ..numerics.covariance import Expansion
from ..numerics.differences import derivative
from ..numerics.search import Summits, Surface
from . import diagnosis
from .likelihood import Likelihood

ROUGH = 400  # so many observations are enough to find the peaks of a longer sample


class Searched(Likelihood):
    searched = True

    def __init__(
        self, model: Family, data: Array, counts: Array | None, hints: Mapping[str, float]
    ) -> None:
        super().__init__(model, data.copy(), counts)
        model._require_regular()
        self._places = [*model._places.values()]
        starts, ends = self._search(model, hints)
        diagnosis.discount_false_plateaus(model, ends)
        if not ends.best().found[0]:
            raise diagnosis.refusal(model, self.data, starts, ends)

        peaks = ends[ends.found]
        level = (ends.end > End.CLIFF) & (ends.height > peaks.height.max() - LEVEL / 10)
        diagnosis.require_unique(model, self.data, ends.theta[level])
        peaks = peaks[np.argsort(-peaks.height, kind="stable")]
        top, aliased = self._one_of(peaks[peaks.height > peaks.height[0] - LEVEL / 10], hints)
        self.theta, self._frame, self.kinked = top.theta, top.frame, top.end == End.CORNER
        self._rivals = peaks[np.append(False, np.diff(peaks.height) < -10 * LEVEL)]
        if model._on_boundary(self.theta):  # which a ridge also reaches
            diagnosis.require_identified(model, self.data, starts)
        try:
            model._require_theory(self.theta)
        except NotRegularError as error:
            where = model._describe(self.theta)
            raise NotRegularError(f"at the highest peak ({where}), {error}") from None
        surpassed = ends.height.max() > top.height + 1e-3
        self.note = diagnosis.caveat(self._rivals.height.size, surpassed, aliased)
        if not (self.kinked or model._on_boundary(self.theta)):  # a last step, on finer differences
            slope = np.array([self._along(self.theta, [i], True) for i in range(len(model.free))])
            self.theta[self._places] += self._frame @ np.where(np.abs(slope) < 0.05, slope, 0)

    def heights(self, theta: Array) -> Array:
        """A user's formula may well give NaN for data that θ rules out."""
        heights = super().heights(theta)
        return heights if np.isnan(theta).any() else np.where(np.isnan(heights), -np.inf, heights)

    def _ascend(self, model: Family, starts: Array, alike: bool = False) -> Summits:
        surface = Surface(model, self.data, self.counts)
        return surface.ascend(starts, np.zeros(len(starts), int), alike)

    def _search(self, model: Family, hints: Mapping[str, float]) -> tuple[Array, Summits]:
        """Starts, and where they lead. A long or censored sample first tries a cheap stand-in."""
        complete, values, seen = model._complete(self.data)
        if values.size > ROUGH or not seen.all() or complete.support != model.support:
            order = np.arange(values.size) if model.rows else np.argsort(values)
            ranks = np.cumsum(np.ones(values.size) if self.counts is None else self.counts[order])
            rows = order[np.searchsorted(ranks, np.linspace(0.5, self.n - 0.5, min(self.n, ROUGH)))]
            rough = Surface(complete._take(rows, roughly=True), values[rows])
            starts, ends = rough.survey(hints)
            ends = ends[ends.end >= min(ends.end.max(), End.FLAT)]
            _, distinct = np.unique(np.round(-ends.height, 2), return_index=True)
            ends = self._ascend(model, ends.theta[distinct[:5]])
            if ends.best().found[0] or values.size > 25 * ROUGH:
                return starts, ends
        return Surface(model, self.data, self.counts).survey(hints)

    def _one_of(self, tops: Summits, hints: Mapping[str, float]) -> tuple[Summits, bool]:
        """One of several peaks that are the same distribution, and whether there were several.

        Take the nearest to any start, or else to 0; then the positive, or the rising, one.
        """
        values, errors = tops.theta[:, self._places], np.linalg.norm(tops.frame, axis=2).max(axis=0)
        if (np.abs(values - values[0]) <= 0.05 * errors).all() or tops.end[0] == End.CORNER:
            return tops[0], False
        wanted = np.array([hints.get(name, 0) for name in self.model.free])
        distances = np.abs(values - wanted) - 0.01 * values * np.linspace(1, 2, len(wanted))
        return tops[int(distances.sum(axis=1).argmin())], True

    def _refit(self, name: str, value: float) -> Array:
        """Set out from where the parabola puts the others, and try harder only if that fails."""
        model, axis = self.model.given(**{name: value}), self.model.free.index(name)
        covariance, ahead = self._frame @ self._frame[axis], self.theta.copy()
        shift = value - self.theta[self._places[axis]]
        ahead[self._places] += shift * np.nan_to_num(covariance / covariance[axis])
        best = self._ascend(model, ahead[None], alike=True)
        rivals = self._rivals.theta[self._rivals.height > best.height]  # no other can beat it
        if rivals.size or not best.found[0]:
            further = 4 * ahead - 3 * self.theta  # in case a moving support has left the data out
            starts = np.array([ahead, self.theta, further, *rivals[:4]])
            best = self._ascend(model, starts).best()
        if best.end[0] == End.CLIFF:
            best = self._search(model, {})[1].best()
        return best.theta[0]

    def peaks(self, name: str, depth: float) -> list[float]:
        high = self._rivals.height > self.top().sum() - depth
        return self._rivals.theta[high, self.model._place(name)].tolist()

    def _exact_frame(self, theta: Array) -> Array:
        """The frame, rounded so that floats can take exact steps along it."""
        centre = theta[self._places, None]
        return 256 * ((centre + self._frame / 256) - centre)

    def _along(self, theta: Array, axes: list[int], total: bool) -> Array:
        """A derivative along columns of the frame, of ℓ or of each of its terms."""
        moves = np.zeros((len(axes), theta.size))
        moves[:, self._places] = self._exact_frame(theta).T[axes]

        def height(*steps: float) -> Array:
            heights = self.model._height(self.data, *theta + steps @ moves)
            return self.total(heights) if total else heights

        value, error = derivative(height, len(axes))
        return np.where(error < 1e-4 * np.maximum(np.abs(value), 1), value, np.nan)

    def expansion(self, theta: Array) -> Expansion:
        frame, axes = self._exact_frame(theta), range(len(self._places))

        def scores() -> Array:
            return np.column_stack([self._along(theta, [i], total=False) for i in axes])

        def expected() -> Array:
            information = self.model._full_information(theta)
            if (np.abs(frame).T @ np.abs(information) @ np.abs(frame)).max() * self.n > 1e9:
                raise PrecisionError("the information is too nearly singular for double precision")
            return self.n * frame.T @ information @ frame

        def observed() -> Array:
            bend = cache(lambda i, j: -self._along(theta, [i, j], total=True))
            return np.array([[bend(min(i, j), max(i, j)) for j in axes] for i in axes])

        return Expansion(frame, expected, scores, observed)
