"""Practice problems for lesson 4."""

from helpers.practice.kit.problem import Kind

KINDS: list[Kind] = []
