"""Practice problems for lesson 6."""

from helpers.practice.kit.problem import Kind

KINDS: list[Kind] = []
