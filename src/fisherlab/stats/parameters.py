"""A model's parameters: their names and ranges, and which of them are known."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from . import checks
from .checks import Array, Domain
from .errors import InputError

Vector = Sequence[Any] | Array
Matrix = Sequence[Vector] | Array
Shape = tuple[int, ...]


class Parameterised:
    """Users name the free parameters. Inside, `theta` lists every parameter, in order."""

    parameters: Mapping[str, Domain]

    def __init__(self, *_unnamed: float, **known: float) -> None:
        if _unnamed:
            pairs = zip(self.parameters, _unnamed, strict=False)
            example = ", ".join(f"{name}={value!r}" for name, value in pairs)
            raise InputError(
                f"give each known parameter by name, as in {self.name}({example}); leave out "
                "those that are to be estimated"
            )
        self.known: dict[str, float] = {}
        for name, value in known.items():
            checks.choice(name, self.parameters, f"{self.name} parameter")
            self.known[name] = checks.number(value, name, self.parameters[name])

    def __repr__(self) -> str:
        return f"{self.name}({', '.join(f'{k}={v:.12g}' for k, v in self.known.items())})"

    @property
    def name(self) -> str:
        return type(self).__name__

    @property
    def free(self) -> tuple[str, ...]:
        """The names of the parameters that are not known."""
        return tuple([name for name in self.parameters if name not in self.known])

    def given(self, /, **known: float) -> Self:
        """The same model with more parameters known."""
        model = copy.copy(self)
        Parameterised.__init__(model, **self.known | known)
        return model

    def _theta(self, params: Mapping[str, Any]) -> tuple[Array, ...]:
        """Every parameter, checked."""
        if not isinstance(params, Mapping):
            raise InputError(f"expected a dict with the keys {self.free}, not {params!r}")
        for name in params:
            checks.choice(name, self.parameters, f"{self.name} parameter")
            if name in self.known:
                raise InputError(f"{name} is already known in {self!r}")
        if missing := [name for name in self.free if name not in params]:
            raise InputError(f"{self!r} needs a value for {' and '.join(missing)}")
        values = {**self.known, **params}
        theta = tuple(checks.numbers(values[k], k, domain) for k, domain in self.parameters.items())
        checks.shape_of(*theta)
        return theta

    def _point(self, params: Mapping[str, Any]) -> tuple[Any, ...]:
        """Like `_theta`, where arrays make no sense."""
        pairs = zip(self._theta(params), self.parameters, strict=True)
        return tuple(np.float64(checks.number(value, name)) for value, name in pairs)

    def _describe(self, theta: Vector) -> str:
        return ", ".join(f"{k} = {v:.6g}" for k, v in zip(self.parameters, theta, strict=True))

    def _allows(self, theta: Vector) -> Any:
        allowed: Any = True
        for value, domain in zip(theta, self.parameters.values(), strict=True):
            allowed = allowed & domain.contains(value)
        return allowed

    def _on_boundary(self, theta: Vector) -> bool:
        domains = list(self.parameters.values())
        return any(theta[i] in (domains[i].low, domains[i].high) for i in self._places.values())

    def _place(self, name: str) -> int:
        return list(self.parameters).index(name)

    @property
    def _places(self) -> dict[str, int]:
        """Where each free parameter is in `theta`."""
        return {name: i for i, name in enumerate(self.parameters) if name not in self.known}

    def _free_only(self, entries: Vector) -> list[Any]:
        if not (places := self._places):
            raise InputError(f"{self!r} has no free parameter")
        return [entries[i] for i in places.values()]

    def _vector(self, entries: Vector, shape: Shape) -> Array:
        """The entries of the free parameters, along a last axis."""
        entries = self._free_only(entries)
        vector = np.empty((*shape, len(entries)))
        for axis, entry in enumerate(entries):
            vector[..., axis] = entry
        return vector

    def _matrix(self, rows: Matrix, shape: Shape) -> Array:
        return np.stack([self._vector(row, shape) for row in self._free_only(rows)], axis=-2)
