"""Support vector machines. Read `textbook` for the method of lesson 4, and call `fit` to use it."""

from helpers.svm.model import Guess, Model, NotSeparableError, Step, fit, solve_support, steps

__all__ = ["Guess", "Model", "NotSeparableError", "Step", "fit", "solve_support", "steps"]
