"""Practice problems for lesson 3."""

from helpers.practice.kit.problem import Kind

KINDS: list[Kind] = []
