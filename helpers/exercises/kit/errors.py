"""What an exception means, for a student who does not read its English."""

import re

from helpers.language import ENGLISH, current, say, to_say

# A pattern in "Type: message", and its meaning. The first that matches is used, so the types that
# quote a student's own names come before the patterns that such a name could match.
MEANINGS = {
    "^(Name|UnboundLocal)": to_say("This name is not defined. Check it, and run the cells above."),
    "'NoneType'": to_say("A value is None. Is a `return` missing?"),
    "^(Attribute|NoWeights)": to_say("This object has no attribute or method of that name."),
    "^(Import|ModuleNotFound)": to_say("What is to be imported cannot be found."),
    "^(Index|Key)Error|indices must": to_say("An index is out of range, or of the wrong kind."),
    "^Assertion": to_say("The condition of an `assert` is false."),
    "^NotImplemented": to_say("A part of the answer is still to be written."),
    "^ZeroDivision": to_say("There is a division by zero."),
    "^(Precision|Underflow|Overflow)": to_say("The calculation is beyond the reach of floats."),
    "^NotSeparable": to_say("No hard margin separates these two classes."),
    "^Guess": to_say("These points cannot be the support vectors."),
    "^NotAKernel|not a kernel object": to_say("What was given as a kernel is not one."),
    r"^Type.*\(\) (takes|missing|got)": to_say("The arguments of a call do not fit its function."),
    "not callable": to_say("Something that is not a function was called."),
    "Python scalars|truth value": to_say("A whole array was used in the place of a single value."),
    "(to|cannot) unpack": to_say("An assignment does not have as many values as names."),
    "^TypeError|holds text|string was": to_say("A value is of the wrong type for this operation."),
    "symmetric|be (a )?square": to_say("A matrix that has to be square, or symmetric, is not."),
    "Singular matrix": to_say("The matrix has no inverse."),
    "lengths differ|one value per point": to_say("There must be one value for each point."),
    "one row per point": to_say("The points must form a table, with one row for each."),
    "columns were expected|more columns": to_say("The points have the wrong number of columns."),
    "exactly two classes": to_say("The labels must hold exactly two classes."),
    "weights must be|No stump beats": to_say("No stump can be chosen with these weights."),
    "is empty|empty sequence|zero-size": to_say("A list or an array is empty."),
    "Drop or fill|NaN": to_say("A value is missing or infinite."),
    "must be .* [>≥] [0-9]": to_say("An argument is not among the values that are allowed."),
    "math domain|(posi|nega)tive input": to_say("A logarithm or a root is outside its domain."),
    "shape|dimension|different lengths": to_say("The arrays' shapes do not suit this operation."),
    "^ValueError": to_say("A function refused the value that it was given."),
    "": to_say("The function was stopped by this exception."),
}


def meaning(error: str) -> str:
    """Nothing in English, where the exception speaks for itself."""
    if not error or current() == ENGLISH:
        return ""
    return say(next(text for pattern, text in MEANINGS.items() if re.search(pattern, error)))
