"""The same model in another parameter."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import expit

from .. import checks
from ..checks import EPSILON, POSITIVE, REAL, Array, Domain
from ..errors import InputError, PrecisionError
from ..family import Family, require_model
from .custom import Formula
from .derived import Linked

# The domain of the new parameter, and the old one as a function of it.
TRANSFORMS: dict[str, tuple[Domain, Callable[[Any], Any]]] = {
    "log": (REAL, np.exp),
    "logit": (REAL, expit),
    "sqrt": (POSITIVE, np.square),
    "reciprocal": (POSITIVE, lambda t: 1 / t),
    "arcsine": (Domain("strictly between 0 and π", 0, np.pi), lambda t: np.sin(t / 2) ** 2),
}


class Reparameterised(Linked):
    def __init__(
        self, base: Family, old: str, new: str, domain: Domain, transform: Callable[[Any], Any]
    ) -> None:
        def value(t: Array) -> Any:
            result = transform(t)
            return result[0] if isinstance(result, tuple | list) else result

        super().__init__(base)
        self.linked, self._new, self._formula = (old,), new, Formula(value, "the transform")
        self.parameters = dict((new, domain) if p[0] == old else p for p in base.parameters.items())

    @property
    def name(self) -> str:
        return f"{self._base.name} in {self._new}"

    def _links(self, params: dict[str, Any]) -> dict[str, Any]:
        new = np.float64(params[self._new])
        return {self.linked[0]: self._formula(new, {}, new.shape)}

    def _theta(self, params: Any) -> tuple[Array, ...]:
        theta = super()._theta(params)
        (name,), inner = self.linked, self._checked_inner(theta)
        old, domain = inner[self._base._place(name)], self._base.parameters[name]
        if (np.minimum(old - domain.low, domain.high - old) <= 1e7 * EPSILON * np.abs(old)).any():
            raise PrecisionError(f"{name} is too near its boundary for double precision")
        return theta


def reparameterise(
    model: Family, old: str, new: str, transform: str | Callable[[Any], Any]
) -> Family:
    """The model in a new parameter φ, with θ = g(φ): the score gains g′(φ), and I₁ gains g′(φ)².

    `transform` names φ as a function of θ: "log", "logit", "sqrt", "reciprocal" or "arcsine"
    (2 arcsin √θ). Or it is your own function g, from φ to θ. The MLE and its likelihood interval
    are those of the original model, carried over.

    >>> coin = reparameterise(Bernoulli(), "p", "log_odds", "logit")
    >>> coin.information(log_odds=0).round(9).tolist()
    [[0.25]]
    """
    require_model(model)
    checks.choice(old, model.free, "free parameter")
    if not isinstance(new, str) or (new != old and new in model.parameters):
        raise InputError(f"new = {new!r} must be a name that {model.name} does not already use")
    if callable(transform):
        return Reparameterised(model, old, new, REAL, transform)
    checks.choice(transform, TRANSFORMS, "transform")
    return Reparameterised(model, old, new, *TRANSFORMS[transform])
