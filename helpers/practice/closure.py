"""Practice problems for lesson 1."""

from helpers.practice.kit.problem import Kind

KINDS: list[Kind] = []
