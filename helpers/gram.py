"""Is this matrix positive semi-definite (PSD), up to rounding? If not, what shows it?"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers import inputs
from helpers.exact import NEGLIGIBLE
from helpers.inputs import Array

ROUNDINGS = 10  # for each row: forming K and finding its eigenvalues each cost a few


class NotSymmetricError(ValueError):
    """K[i, j] and K[j, i] differ by more than rounding."""


@dataclass(frozen=True, eq=False)
class Report:
    """The verdict on K: its eigenvalues, increasing, and a c with c @ K @ c < 0 if there is one."""

    is_psd: bool
    eigenvalues: Array
    witness: Array | None

    def __repr__(self) -> str:
        n = len(self.eigenvalues)
        if self.is_psd:
            return f"PSD: this {n} × {n} matrix has no witness against it"
        return f"Not PSD: this {n} × {n} matrix has a witness c, with cᵀKc < 0"


def check_psd(K: Any) -> Report:
    """Decide whether the symmetric matrix K is PSD, allowing for rounding and nothing more.

    K is scaled to a unit diagonal, so that a small faulty block cannot hide behind a large one.
    It passes if then λmin ≥ −10 n eps max|λ|, with float32's eps if K came as float32.
    """
    if hasattr(K, "shape") and len(K.shape) == 2:
        inputs.check_size(K.shape[0], K.shape[1], "K")
    matrix = inputs.numbers(K, "K")
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or matrix.size == 0:
        raise ValueError(f"K must be a square, non-empty matrix, but has shape {matrix.shape}.")
    eps = np.finfo(np.float32 if np.asarray(K).dtype == np.float32 else np.float64).eps
    tolerance = ROUNDINGS * len(matrix) * float(eps)

    norms = np.sqrt(np.abs(matrix.diagonal()))
    _check_symmetry(matrix, norms, tolerance)
    witness = _diagonal_witness(matrix)
    if witness is None:
        witness = _spectral_witness(matrix, np.where(norms > 0, norms, 1), tolerance)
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


def _spectral_witness(K: Array, norms: Array, tolerance: float) -> Array | None:
    scaled = K / norms / norms[:, None]
    eigenvalues = np.linalg.eigvalsh(scaled)
    if eigenvalues[0] >= -tolerance * np.abs(eigenvalues).max():
        return None
    return np.linalg.eigh(scaled).eigenvectors[:, 0] / norms


def _tidy(c: Array) -> Array:
    """Fix the scale and the sign, which an eigenvector leaves open."""
    c = c / np.abs(c).max()
    return inputs.frozen(c * np.sign(c[np.abs(c) > NEGLIGIBLE**0.5][0]) + 0.0)
