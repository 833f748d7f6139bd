"""Practice problems for lesson 4."""

from helpers.practice.kit.problem import Kind
from helpers.practice.margin import canonical, certificate, hard, kernel, soft

KINDS = [
    Kind("canonical_form", 4, "A margin and the canonical form", canonical.canonical_form),
    Kind("hard_margin", 4, "The hard margin by hand", hard.hard_margin),
    Kind("kkt", 4, "Checking a proposed α", certificate.kkt),
    Kind("slacks", 4, "Slacks and the box", soft.slacks),
    Kind("kernel_score", 4, "A kernel SVM at a new point", kernel.kernel_score),
]
