"""Practice problems for lesson 2."""

from helpers.practice.kit.problem import Kind

KINDS: list[Kind] = []
