"""Is this matrix positive semi-definite (PSD), up to rounding? If not, what shows it?"""

from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal

import numpy as np

from helpers import inputs, kernels
from helpers.exact import EPS, NEGLIGIBLE
from helpers.inputs import Array
from helpers.language import say

ROUNDINGS = 10  # for each row: forming K and finding its eigenvalues each cost a few
# Rounding shows only where a step is longer than it.
PROBING_STEPS = (1e-11, 1e-9, 1e-7, 1e-5, 1e-3)
MOST_PROBED = 16  # points; with more, the worst error among these stands for all
COARSEST = 2e-3  # roughness above this, relative to the values, is the function's own shape


class NotSymmetricError(ValueError):
    """K[i, j] and K[j, i] differ by more than rounding."""


@dataclass(frozen=True, eq=False)
class Report(inputs.ReadOnly):
    """The verdict on K: its eigenvalues, increasing, and a c with c @ K @ c < 0 if there is one."""

    is_psd: bool
    eigenvalues: Array
    witness: Array | None

    def __repr__(self) -> str:
        n = len(self.eigenvalues)
        if self.is_psd:
            return say("PSD: this {n} × {n} matrix has no witness against it", n=n)
        return say("Not PSD: this {n} × {n} matrix has a witness c, with cᵀKc < 0", n=n)


def check_psd(K: Any) -> Report:
    """Decide whether the symmetric matrix K is PSD, allowing for rounding and nothing more.

    K is scaled to a unit diagonal, so that a small faulty block cannot hide behind a large one.
    It passes if then λmin ≥ −10 n eps max|λ|. If K came as float32, each entry may also be off by
    10 times that type's eps, so it passes too if λmin ≥ −10 n eps₃₂.
    """
    if hasattr(K, "shape") and len(K.shape) == 2:
        inputs.check_size(K.shape[0], K.shape[1], "K")
    matrix = inputs.numbers(K, "K")
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or matrix.size == 0:
        raise ValueError(f"K must be a square, non-empty matrix, but has shape {matrix.shape}.")
    in_entry = ROUNDINGS * float(np.finfo(np.float32).eps) * (np.asarray(K).dtype == np.float32)
    in_arithmetic = ROUNDINGS * len(matrix) * EPS

    norms = np.sqrt(np.abs(matrix.diagonal()))
    _check_symmetry(matrix, norms, max(in_arithmetic, 2 * in_entry))
    witness = _diagonal_witness(matrix)
    if witness is None:
        norms = np.where(norms > 0, norms, 1)
        scaled = matrix / norms / norms[:, None]
        spectrum = np.linalg.eigvalsh(scaled)
        if spectrum[0] < -max(in_arithmetic * np.abs(spectrum).max(), len(matrix) * in_entry):
            witness = np.linalg.eigh(scaled).eigenvectors[:, 0] / norms
    eigenvalues = inputs.frozen(np.linalg.eigvalsh(matrix))
    return Report(witness is None, eigenvalues, None if witness is None else _tidy(witness))


def _check_symmetry(K: Array, norms: Array, tolerance: float) -> None:
    """This comes first because eigh reads one triangle and takes the other on trust."""
    for i, row in enumerate(K):
        uneven = np.abs(row - K[:, i]) > tolerance * np.maximum(norms[i] * norms, np.abs(row))
        if uneven.any():
            j = uneven.argmax()
            raise NotSymmetricError(
                f"K is not symmetric: K[{i}, {j}] = {K[i, j]} but K[{j}, {i}] = {K[j, i]}. "
                "A kernel has k(x, z) = k(z, x), so check how K was computed."
            )


def _diagonal_witness(K: Array) -> Array | None:
    """‖φ(x)‖² cannot be negative, and if it is 0 then so is every ⟨φ(x), φ(z)⟩."""
    c = np.zeros(len(K))
    diagonal = K.diagonal()
    if diagonal.min() < 0:
        c[diagonal.argmin()] = 1
        return c
    for i in np.flatnonzero(diagonal == 0):
        j = np.abs(K[i]).argmax()
        if K[i, j] != 0:
            c[i], c[j] = K[j, j] + abs(K[i, j]), -K[i, j]
            return c
    return None


def _tidy(c: Array) -> Array:
    """Fix the scale and the sign, which an eigenvector leaves open."""
    c = c / np.abs(c).max()
    return inputs.frozen(c * np.sign(c[np.abs(c) > NEGLIGIBLE**0.5][0]) + 0.0)


@dataclass(frozen=True, eq=False)
class Finding:
    """What some points show of a function. "unsure" is a fault that its own rounding could explain.

    K is its Gram matrix, made symmetric unless it clearly is not. `rounding` estimates the error of
    each entry. Only "not_psd" has a witness, which would stay one with all those errors against it.
    """

    status: Literal["psd", "not_psd", "not_symmetric", "unsure"]
    K: Array
    eigenvalues: Array
    witness: Array | None
    rounding: Array


def examine(kernel: kernels.Kernel, X: Any) -> Finding:
    """Test a function on points. `check_psd` takes the entries on trust; this does not."""
    X = kernel.read(X, flat_is_column=True)
    raw = kernel.gram(X, X)
    K, rounding = raw / 2 + raw.T / 2, ROUNDINGS * EPS * np.abs(raw)
    report = check_psd(K)
    if kernel.traits.psd or (report.is_psd and (np.abs(raw - K) <= rounding).all()):
        return Finding("psd", K, report.eigenvalues, None, rounding)
    rounding = rounding_in(kernel, X, raw)
    if (np.abs(raw - K) > rounding).any():
        return Finding("not_symmetric", raw, report.eigenvalues, None, rounding)
    if report.is_psd:
        return Finding("psd", K, report.eigenvalues, None, rounding)
    for c in (report.witness, check_psd(K + np.diag(rounding.sum(axis=1))).witness):
        if c is not None and c @ K @ c < -np.abs(c) @ rounding @ np.abs(c):
            return Finding("not_psd", K, report.eigenvalues, c, rounding)
    return Finding("unsure", K, report.eigenvalues, None, rounding)


def rounding_in(kernel: kernels.Kernel, X: Array, K: Array) -> Array:
    """An estimate of the error in each entry of K, for a function whose inside we cannot see.

    In (1 + xz)² − 1 it is that of the 1, however small the result. So we measure it: along a short
    path a smooth function is a polynomial, and whatever the values hold besides is rounding.
    """
    errors = ROUNDINGS * EPS * np.abs(K)
    if not all(isinstance(value, Real) for value in X.flat):
        return np.full_like(K, errors.max())
    few = X[np.linspace(0, len(X) - 1, min(len(X), MOST_PROBED)).astype(int)].astype(float)
    noise = np.max([_roughness(kernel, few, step) for step in PROBING_STEPS], axis=0)
    errors = errors + 2 * ROUNDINGS * (noise if len(few) == len(X) else noise.max())
    return np.maximum(errors, errors.T)


def _roughness(kernel: kernels.Kernel, X: Array, step: float) -> Array:
    """The typical sixth difference of each entry, as the points creep upwards."""
    rng = np.random.default_rng(0)
    times = np.cumsum(rng.uniform(0.5, 1.5, 21))  # uneven, lest they keep pace with the rounding
    velocity = step * rng.uniform(0.5, 1, X.shape) * (1 + np.abs(X) / 1000)
    try:
        with np.errstate(all="ignore"):
            path = [(X + t * velocity).astype(float if X.ndim == 2 else object) for t in times]
            values = np.array([kernel.finite(kernel.matrix, points, points) for points in path])
    except Exception:  # the path has left the function's domain, such as the integers
        return np.zeros((len(X), len(X)))
    differences = []
    for at in range(len(times) - 6):
        window = times[at : at + 7]
        weights = 1 / (window[:, None] - window + np.eye(7)).prod(axis=1)
        rises = values[at : at + 7] - values[at]
        differences.append(np.tensordot(weights / np.linalg.norm(weights), rises, 1))
    typical = np.median(np.abs(differences), axis=0)  # one jump or kink leaves the median alone
    return np.where(typical < COARSEST * np.abs(values).max(), typical, 0)
