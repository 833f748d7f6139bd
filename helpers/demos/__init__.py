"""The course's demos. Each function returns a widget, and works with no argument."""

from helpers.demos.adaboost import adaboost_steps, be_the_weak_learner, choose_alpha
from helpers.demos.closure import kernel_algebra, lift
from helpers.demos.generalisation import fit_the_noise, perceptron_steps, resample
from helpers.demos.margin import beat_the_svm, svm_playground
from helpers.demos.project import tune
from helpers.demos.reproducing import kernel_tester, rkhs_builder
from helpers.demos.substrings import shared_substrings, string_counterexample
from helpers.demos.supports import active_set_steps, pick_the_supports

__all__ = [
    "active_set_steps",
    "adaboost_steps",
    "be_the_weak_learner",
    "beat_the_svm",
    "choose_alpha",
    "fit_the_noise",
    "kernel_algebra",
    "kernel_tester",
    "lift",
    "perceptron_steps",
    "pick_the_supports",
    "resample",
    "rkhs_builder",
    "shared_substrings",
    "string_counterexample",
    "svm_playground",
    "tune",
]
