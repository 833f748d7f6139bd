"""Kernels, and the rules that build new kernels from old ones.

Each class states its kernel twice: `matrix` is the formula for k(x, z), and `feature_map` is the
φ from the proof, with k(x, z) = ⟨φ(x), φ(z)⟩.
"""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations_with_replacement
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from helpers import inputs
from helpers.exact import DIGITS, as_decimals, digits
from helpers.inputs import Array

SAFE_RANGE = 1e-280, 1e280  # a k(x, x) outside it may have underflowed or overflowed
ONE_PAIR_AT_A_TIME = (
    "If the caller is scikit-learn's KernelRidge or KernelPCA, your X is not at fault: they call a "
    'kernel on one pair at a time. Give them kernel="precomputed", then k(X) to fit, and '
    "k(X_new, X) to predict or transform."
)


class NotAKernelError(ValueError):
    """A function that was used as a kernel has been caught out."""


class UnderflowError(ValueError, ArithmeticError):
    """Features are too small or too large for floats. The solver then turns to decimals."""


class Traits(NamedTuple):
    """What is proved of a kernel, on any points. False means only that it is not proved."""

    psd: bool = False  # its Gram matrices are PSD
    positive: bool = False  # and k(x, x) > 0
    strict: bool = False  # and on distinct points they are invertible, so any labels are separable
    exact: bool = False  # the values of this basic kernel can be had to any precision


class Kernel(ABC):
    """A function k(x, z). Combine kernels with `c * k`, `c + k`, `k + k2`, `k * k2`, `k ** d`."""

    __array_ufunc__ = None  # so that a numpy number times a kernel reaches __rmul__

    def __init_subclass__(cls) -> None:
        """What was known of a parent's formula says nothing about a new `matrix`."""
        line = cls.__mro__[: cls.__mro__.index(Kernel)]
        authors = [i for i, parent in enumerate(line) if "matrix" in vars(parent)]
        derived = "traits", "diagonal", "dimension", "in_decimals", "up_to_a_factor", "blocks"
        for name in derived if len(authors) > 1 else ():
            if not any(name in vars(parent) for parent in line[: authors[0] + 1]):
                setattr(cls, name, vars(Kernel)[name])

    def __call__(self, X: Any, Z: Any = None) -> Array:
        """The matrix of k(X[i], Z[j]), of shape (len(X), len(Z)). Z defaults to X."""
        columns = inputs.column_names(X)
        try:
            X = self.read(X)
        except ValueError as error:
            if all(isinstance(point, np.ndarray) and point.ndim == 1 for point in (X, Z)):
                raise ValueError(f"{error} {ONE_PAIR_AT_A_TIME}") from None
            raise
        Z = X if Z is None else self.like(self.read(inputs.in_order(Z, columns), name="Z"), X)
        return self.gram(X, Z)

    def features(self, X: Any) -> Array:
        """The matrix Φ whose rows are φ(X[i]), so that Φ @ Φ.T equals k(X)."""
        X = self.read(X)
        dimension = self.dimension(X)
        if dimension is None:
            raise ValueError(f"{self!r} has no known finite feature map. Use its Gram matrix k(X).")
        inputs.check_size(len(X), dimension, "The feature map")
        return self.finite(self.feature_map, X)

    def normalized(self) -> "Kernel":
        """k(x, z) / √(k(x, x) k(z, z)): the cosine in feature space, or 0 where φ is 0."""
        return Normalized(self)

    def __add__(self, other: "Kernel | float") -> "Kernel":
        return Sum(self, _as_kernel(other))

    def __radd__(self, other: float) -> "Kernel":
        return Sum(_as_kernel(other), self)

    def __mul__(self, other: "Kernel | float") -> "Kernel":
        return Product(self, _as_kernel(other))

    def __rmul__(self, other: float) -> "Kernel":
        return Product(_as_kernel(other), self)

    def __pow__(self, exponent: int) -> "Kernel":
        return Power(self, _as_degree(exponent))

    def __sub__(self, other: object) -> "Kernel":
        raise ValueError("A difference of kernels need not be a kernel: k(x, x) can be negative.")

    __rsub__ = __sub__

    def __neg__(self) -> "Kernel":
        return -1 * self

    # The methods below serve the rest of the package. After `read`, they trust their input.

    def read(self, X: Any, *, name: str = "X", flat_is_column: bool = False) -> Array:
        """Validate X as a sample of what this kernel compares."""
        return inputs.points(X, name=name, flat_is_column=flat_is_column)

    def read_like(self, X: Any, sample: Array, columns: inputs.Columns = None) -> Array:
        """Validate new points X that will be compared with `sample`, which had these columns."""
        X = self.read(inputs.in_order(X, columns), flat_is_column=sample.shape[1:] == (1,))
        return self.like(X, sample)

    def like(self, X: Array, sample: Array) -> Array:
        """X in the form of `sample`. For `Pairwise`, numbers can be items, or make up one row."""
        if sample.ndim == 2 and _holds_numbers(X):
            X = inputs.points(X, flat_is_column=sample.shape[1] == 1)
        if X.ndim == 2 and _holds_numbers(sample):
            inputs.check_width(X, 1)
            return X[:, 0].astype(object)
        if X.ndim == sample.ndim == 2:
            inputs.check_width(X, sample.shape[1])
        return X

    def gram(self, X: Array, Z: Array) -> Array:
        """`matrix`, checked, and made tile by tile so that no part needs a table of its own."""
        inputs.check_size(len(X), len(Z), "The Gram matrix")
        for part in self.parts():
            part.check_work(X, Z)
        side = self.tile(X)
        if len(X) * len(Z) <= side**2:
            return self.finite(self.matrix, X, Z)
        K, mirrored = np.empty((len(X), len(Z))), Z is X and self.traits.psd
        for i in range(0, len(X), side):
            for j in range(i if mirrored else 0, len(Z), side):
                rows, columns = slice(i, i + side), slice(j, j + side)
                K[rows, columns] = tile = self.finite(self.matrix, X[rows], Z[columns])
                if mirrored:
                    K[columns, rows] = tile.T
        return K

    def tile(self, X: Array) -> int:
        """The side of a tile. Rows of numbers gain from the cache; other items are slow to read."""
        return 256 if X.ndim == 2 else 2000

    def check_work(self, X: Array, Z: Array) -> None:  # noqa: B027 (most kernels have no limit)
        """Refuse a matrix that would take too long."""

    def finite(self, compute: Callable[..., Array], *samples: Array) -> Array:
        """Call one of this kernel's methods, and refuse a result that overflowed."""
        with np.errstate(over="ignore", invalid="ignore"):
            values = compute(*samples)
        if not (math.isfinite(values.min(initial=0)) and math.isfinite(values.max(initial=0))):
            raise ValueError(
                f"{self!r} gives NaN or inf on these points. Rescale them, or keep to its domain."
            )
        return values

    @property
    def traits(self) -> Traits:
        return Traits()

    def parts(self) -> list["Kernel"]:
        """The basic kernels from which this one is built."""
        return [self]

    @abstractmethod
    def matrix(self, X: Array, Z: Array) -> Array:
        """k(X[i], Z[j]) for every i and j."""

    def diagonal(self, X: Array) -> Array:
        """k(X[i], X[i]) for every i."""
        return np.array([self.matrix(row, row)[0, 0] for row in X[:, None]])

    def blocks(self, X: Array, Z: Array) -> list[Array]:
        """`matrix` and the diagonals on X and on Z, in one pass through the parts."""
        K = self.matrix(X, Z)
        return [K, K.diagonal(), K.diagonal()] if Z is X else [K, *map(self.diagonal, (X, Z))]

    def in_decimals(self, X: Array, Z: Array) -> Array:
        """`matrix` in Decimals. It has more digits than in floats only if `is_exact`."""
        return as_decimals(self.matrix(X, Z))

    def is_exact(self, X: Array, Z: Array) -> bool:
        """Whether each part is known to any precision, or gives whole numbers on these points."""
        others = (part.matrix(X, Z) for part in self.parts() if not part.traits.exact)
        return all((K.round() == K).all() and np.abs(K).max() < 2**53 for K in others)

    def decimal_cost(self, X: Array) -> float:
        """About how many multiplications one value of this basic kernel takes in Decimals."""
        return 20 + 2 * X[:1].size

    def up_to_a_factor(self) -> "Kernel":
        """A positive multiple of this kernel that is safer from underflow."""
        return self

    def dimension(self, X: Array) -> int | None:
        """The number of columns of the feature map, or None if no finite one is known."""
        return None

    def feature_map(self, X: Array) -> Array:
        """φ(X[i]) for every i. Only defined where `dimension` is."""
        raise NotImplementedError


@dataclass(frozen=True)
class Linear(Kernel):
    """k(x, z) = ⟨x, z⟩, with φ(x) = x."""

    traits = Traits(psd=True, exact=True)

    def matrix(self, X: Array, Z: Array) -> Array:
        return X @ Z.T

    def in_decimals(self, X: Array, Z: Array) -> Array:
        return as_decimals(X) @ as_decimals(Z).T

    def diagonal(self, X: Array) -> Array:
        return (X**2).sum(axis=1)

    def dimension(self, X: Array) -> int:
        return X.shape[1]

    def feature_map(self, X: Array) -> Array:
        return X


@dataclass(frozen=True, kw_only=True)
class Polynomial(Kernel):
    """k(x, z) = (coef0 + ⟨x, z⟩)^degree, with one feature per monomial, lowest degree first."""

    degree: int = 3
    coef0: float = 1.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "degree", _as_degree(self.degree))
        object.__setattr__(self, "coef0", inputs.positive(self.coef0, "coef0", zero=True))

    @property
    def traits(self) -> Traits:
        return Traits(psd=True, positive=self.coef0 > 0 or self.degree == 0, exact=True)

    def matrix(self, X: Array, Z: Array) -> Array:
        return (self.coef0 + X @ Z.T) ** self.degree

    def in_decimals(self, X: Array, Z: Array) -> Array:
        return ((self.coef0 + Linear()) ** self.degree).in_decimals(X, Z)

    def diagonal(self, X: Array) -> Array:
        return (self.coef0 + (X**2).sum(axis=1)) ** self.degree

    def dimension(self, X: Array) -> int:
        return math.comb(X.shape[1] + self.degree, self.degree)

    def feature_map(self, X: Array) -> Array:
        extended = np.column_stack([np.full(len(X), math.sqrt(self.coef0)), X])
        monomials = combinations_with_replacement(range(extended.shape[1]), self.degree)
        features = np.empty((len(X), self.dimension(X)))
        for column, factors in enumerate(monomials):
            repeats = math.prod(map(math.factorial, Counter(factors).values()))
            orderings = math.factorial(self.degree) // repeats
            features[:, column] = math.sqrt(orderings) * extended[:, list(factors)].prod(axis=1)
        return features


@dataclass(frozen=True, kw_only=True)
class Gaussian(Kernel):
    """k(x, z) = exp(−gamma ‖x − z‖²). Its feature space has infinite dimension."""

    gamma: float = 1.0
    traits = Traits(psd=True, positive=True, strict=True, exact=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "gamma", inputs.positive(self.gamma, "gamma"))

    def matrix(self, X: Array, Z: Array) -> Array:
        # ‖x‖² + ‖z‖² − 2⟨x, z⟩ is quicker than cdist, but loses every digit far from the origin.
        exponents = cdist(X, Z, "sqeuclidean")
        exponents *= -self.gamma
        return np.exp(exponents, out=exponents)

    def in_decimals(self, X: Array, Z: Array) -> Array:
        others = as_decimals(Z)
        squares = np.array([((x - others) ** 2).sum(axis=1) for x in as_decimals(X)])
        return np.exp(-as_decimals(self.gamma) * squares)

    def decimal_cost(self, X: Array) -> float:
        return 400 + super().decimal_cost(X)

    def diagonal(self, X: Array) -> Array:
        return np.ones(len(X))


@dataclass(frozen=True)
class Pairwise(Kernel):
    """Any f(x, z), kernel or not, called on each pair of items: numbers, rows, strings, sets."""

    f: Callable[[Any, Any], float]

    def __post_init__(self) -> None:
        if not callable(self.f):
            raise ValueError(f"Pairwise needs a function f(x, z), not {self.f!r}.")

    def __repr__(self) -> str:
        return f"Pairwise({getattr(self.f, '__name__', type(self.f).__name__)})"

    def read(self, X: Any, *, name: str = "X", flat_is_column: bool = False) -> Array:
        return inputs.items(X, name=name)

    def matrix(self, X: Array, Z: Array) -> Array:
        K = np.empty((len(X), len(Z)))
        for i, x in enumerate(X):
            values = [self.f(inputs.own(x), inputs.own(z)) for z in Z]  # f may alter its arguments
            try:
                row = inputs.numbers(values, "f(x, Z)")
            except ValueError as error:
                raise ValueError(f"For x = {x!r:.40}: {error}") from None
            if row.size != len(Z):
                raise ValueError("f(x, z) must return one number, not an array.")
            K[i] = row.ravel()
        return K


@dataclass(frozen=True)
class Constant(Kernel):
    """k(x, z) = c, with φ(x) = √c. It is what a number becomes in `c * k` and `c + k`."""

    c: float

    def __repr__(self) -> str:
        return f"{self.c:g}"

    @property
    def traits(self) -> Traits:
        return Traits(psd=True, positive=self.c > 0, exact=True)

    def read(self, X: Any, *, name: str = "X", flat_is_column: bool = False) -> Array:
        return X  # any input will do; the other operand validates it

    def matrix(self, X: Array, Z: Array) -> Array:
        return np.broadcast_to(self.c, (len(X), len(Z)))

    def in_decimals(self, X: Array, Z: Array) -> Array:
        return np.full((len(X), len(Z)), as_decimals(self.c))

    def diagonal(self, X: Array) -> Array:
        return np.full(len(X), self.c)

    def dimension(self, X: Array) -> int:
        return 1

    def feature_map(self, X: Array) -> Array:
        return np.full((len(X), 1), math.sqrt(self.c))


@dataclass(frozen=True)
class Combination(Kernel):
    """Two kernels joined, value by value, by `join`."""

    left: Kernel
    right: Kernel

    @abstractmethod
    def join(self, a: Any, b: Any) -> Any:
        """The operation on values, which is also the operation on dimensions."""

    def parts(self) -> list[Kernel]:
        return self.left.parts() + self.right.parts()

    def read(self, X: Any, *, name: str = "X", flat_is_column: bool = False) -> Array:
        for kernel in (self.left, self.right):
            X = kernel.read(X, name=name, flat_is_column=flat_is_column)
        return X

    def matrix(self, X: Array, Z: Array) -> Array:
        return self.join(self.left.matrix(X, Z), self.right.matrix(X, Z))

    def blocks(self, X: Array, Z: Array) -> list[Array]:
        return list(map(self.join, self.left.blocks(X, Z), self.right.blocks(X, Z)))

    def in_decimals(self, X: Array, Z: Array) -> Array:
        return self.join(self.left.in_decimals(X, Z), self.right.in_decimals(X, Z))

    def diagonal(self, X: Array) -> Array:
        return self.join(self.left.diagonal(X), self.right.diagonal(X))

    def dimension(self, X: Array) -> int | None:
        left, right = self.left.dimension(X), self.right.dimension(X)
        return None if left is None or right is None else self.join(left, right)


class Sum(Combination):
    """k + k′, whose feature map puts φ and φ′ end to end."""

    def __repr__(self) -> str:
        return f"{self.left!r} + {self.right!r}"

    def join(self, a: Any, b: Any) -> Any:
        return a + b

    @property
    def traits(self) -> Traits:
        a, b = self.left.traits, self.right.traits
        known = Traits(psd=True, positive=a.positive or b.positive, strict=a.strict or b.strict)
        return known if a.psd and b.psd else Traits()

    def feature_map(self, X: Array) -> Array:
        return np.hstack([self.left.feature_map(X), self.right.feature_map(X)])


class Product(Combination):
    """k k′, whose feature map is the tensor product: every φ_a times every φ′_b."""

    def __repr__(self) -> str:
        return f"{_bracketed(self.left, Sum)} * {_bracketed(self.right, Sum)}"

    def join(self, a: Any, b: Any) -> Any:
        return a * b

    @property
    def traits(self) -> Traits:
        a, b = self.left.traits, self.right.traits
        positive = a.positive and b.positive
        return Traits(a.psd and b.psd, positive, strict=positive and (a.strict or b.strict))

    def feature_map(self, X: Array) -> Array:
        return _tensor(self.left.feature_map(X), self.right.feature_map(X))


@dataclass(frozen=True)
class Transformed(Kernel):
    """A kernel made from one other, on the same inputs."""

    base: Kernel

    def parts(self) -> list[Kernel]:
        return self.base.parts()

    def read(self, X: Any, *, name: str = "X", flat_is_column: bool = False) -> Array:
        return self.base.read(X, name=name, flat_is_column=flat_is_column)


@dataclass(frozen=True)
class Power(Transformed):
    """k^d: the product rule, d times over."""

    exponent: int

    def __repr__(self) -> str:
        return f"{_bracketed(self.base, Combination, Power)} ** {self.exponent}"

    @property
    def traits(self) -> Traits:
        return self.base.traits if self.exponent else Traits(psd=True, positive=True)

    def matrix(self, X: Array, Z: Array) -> Array:
        return self.base.matrix(X, Z) ** self.exponent

    def blocks(self, X: Array, Z: Array) -> list[Array]:
        return [block**self.exponent for block in self.base.blocks(X, Z)]

    def in_decimals(self, X: Array, Z: Array) -> Array:
        if self.exponent == 0:  # Decimals refuse 0 ** 0
            return Constant(1.0).in_decimals(X, Z)
        return self.base.in_decimals(X, Z) ** self.exponent

    def diagonal(self, X: Array) -> Array:
        return self.base.diagonal(X) ** self.exponent

    def dimension(self, X: Array) -> int | None:
        dimension = self.base.dimension(X) if self.exponent else 1
        return None if dimension is None else dimension**self.exponent

    def feature_map(self, X: Array) -> Array:
        features = np.ones((len(X), 1))
        for _ in range(self.exponent):
            features = _tensor(features, self.base.feature_map(X))
        return features


class Normalized(Transformed):
    """The kernel of φ(x) / ‖φ(x)‖, where a zero vector stays zero."""

    def __repr__(self) -> str:
        return f"{_bracketed(self.base, Combination, Power)}.normalized()"

    @property
    def traits(self) -> Traits:
        return self.base.traits

    def matrix(self, X: Array, Z: Array) -> Array:
        return self.blocks(X, Z)[0]

    def blocks(self, X: Array, Z: Array) -> list[Array]:
        base = self.base.up_to_a_factor()
        K, on_x, on_z = base.blocks(X, Z)
        lost_x, lost_z = _out_of_range(base, X, on_x), _out_of_range(base, Z, on_z)
        if lost_x.any() or lost_z.any():
            with digits(DIGITS[0]):
                cosines = self.in_decimals(X, Z).astype(float)
        else:
            cosines = _cosines(K, on_x, on_z)
        return [cosines, ((on_x > 0) | lost_x) * 1.0, ((on_z > 0) | lost_z) * 1.0]

    def in_decimals(self, X: Array, Z: Array) -> Array:
        K = self.base.in_decimals(X, Z)
        if Z is X:
            return _cosines(K, K.diagonal(), K.diagonal())
        return _cosines(K, decimal_diagonal(self.base, X), decimal_diagonal(self.base, Z))

    def dimension(self, X: Array) -> int | None:
        return self.base.dimension(X)

    def feature_map(self, X: Array) -> Array:
        features = self.base.feature_map(X)
        largest = np.abs(features).max(axis=1, initial=0)
        if _out_of_range(self.base, X, largest).any():
            raise UnderflowError(f"The features of {self.base!r} do not fit in floats. Rescale X.")
        features = features / np.where(largest > 0, largest, 1)[:, None]
        return features / np.linalg.norm(features, axis=1, keepdims=True).clip(1)


def decimal_diagonal(kernel: Kernel, X: Array) -> Array:
    return np.array([kernel.in_decimals(x, x)[0, 0] for x in X[:, None]])


def _out_of_range(kernel: Kernel, X: Array, squares: Array) -> Array:
    """Where k(x, x) is too small or too large for a float, as opposed to truly 0."""
    if (squares < 0).any():
        raise NotAKernelError(f"{kernel!r} gives k(x, x) < 0, so it cannot be normalised.")
    suspect = ~((SAFE_RANGE[0] < squares) & (squares < SAFE_RANGE[1]))
    if suspect.any():
        with digits(DIGITS[0]):
            suspect[suspect] = decimal_diagonal(kernel, X[suspect]) != 0
    return suspect


def _cosines(K: Array, row_squares: Array, column_squares: Array) -> Array:
    scales = np.outer(np.sqrt(row_squares), np.sqrt(column_squares))
    return K / np.where(scales > 0, scales, 1) * (scales > 0)


def checked(kernel: Any) -> Kernel:
    """The argument itself, if it is a kernel of this package."""
    if not isinstance(kernel, Kernel):
        raise ValueError(
            f"{kernel!r} is not a kernel object. Write for example kernels.Gaussian(gamma=1.0), "
            "or wrap a function f(x, z) as kernels.Pairwise(f)."
        )
    return kernel


def _holds_numbers(items: Array) -> bool:
    return items.ndim == 1 and all(isinstance(item, Real) for item in items)


def _tensor(A: Array, B: Array) -> Array:
    return (A[:, :, None] * B[:, None, :]).reshape(len(A), -1)


def _as_kernel(operand: Any) -> Kernel:
    if not isinstance(operand, Real):
        return checked(operand)
    if operand < 0:
        raise ValueError(
            f"The constant {operand} is negative. That can make k(x, x) negative, "
            "whereas a kernel has k(x, x) = ‖φ(x)‖² ≥ 0."
        )
    return Constant(inputs.positive(operand, "The constant", zero=True))


def _as_degree(exponent: Any) -> int:
    try:
        return inputs.whole(exponent, "The exponent", least=0)
    except ValueError as error:
        reason = "A negative or fractional power of a kernel need not be a kernel."
        raise ValueError(f"{error} {reason}") from None


def _bracketed(kernel: Kernel, *looser: type) -> str:
    return f"({kernel!r})" if isinstance(kernel, looser) else repr(kernel)
