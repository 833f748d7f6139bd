"""Practice problems for lesson 5."""

from helpers.practice.kit.problem import Kind

KINDS: list[Kind] = []
