"""What an exception means, for a student who does not read its English."""

import re

from helpers.language import ENGLISH, current, say, to_say

# A pattern in "Type: message", and its meaning. The first that matches is used.
MEANINGS = {
    "^NotSeparableError": to_say("No hard margin separates these two classes."),
    "^(Precision|Underflow|Overflow)Error": to_say(
        "The calculation is beyond the reach of floats."
    ),
    "^GuessError": to_say("These points cannot be the support vectors."),
    "^NotSymmetricError|Gram matrix, square|be a square|be square": to_say(
        "A matrix is not square, or not symmetric, where it has to be."
    ),
    "^NotAKernelError|not a kernel object": to_say("What was given as a kernel is not one."),
    "Singular matrix": to_say("The matrix has no inverse."),
    "The lengths differ|one value per point": to_say("There must be one value for each point."),
    "one row per point": to_say("The points must form a table, with one row for each."),
    "columns were expected|needs more columns": to_say(
        "The points have the wrong number of columns."
    ),
    "exactly two classes": to_say("The labels must hold exactly two classes."),
    "weights must be|No stump beats": to_say("No stump can be chosen with these weights."),
    r"is empty|empty (sequence|iterable)|zero-size": to_say("A list or an array is empty."),
    r"Drop or fill|\bNaN\b": to_say("A value is missing or infinite."),
    "must be .* [>≥] [0-9]": to_say("An argument is not among the values that are allowed."),
    "ellipsis": to_say("A ... was used as if it were a value."),
    "NoneType": to_say("A value is None. Is a `return` missing?"),
    "^ZeroDivisionError": to_say("There is a division by zero."),
    "math domain|(positive|nonnegative) input": to_say(
        "A logarithm or a root was given a number outside its domain."
    ),
    "^ValueError.*truth value": to_say("A whole array was used as one condition."),
    "to unpack|cannot unpack": to_say("An assignment does not have as many values as names."),
    "broadcast|matmul|not aligned|dimension(?!al)|shape|^AxisError|different lengths": to_say(
        "The shapes of the arrays do not suit this operation."
    ),
    "^(Index|Key)Error|indices must": to_say("An index is out of range, or of the wrong kind."),
    "^(Name|UnboundLocal)Error": to_say(
        "This name has no value yet. Check its spelling, and run the cells above."
    ),
    "^(Attribute|NoWeights)Error": to_say("This object has no attribute or method of that name."),
    "^(Import|ModuleNotFound)Error": to_say("What is to be imported cannot be found."),
    "^TypeError.*(positional|keyword|multiple values)": to_say(
        "A function was called with arguments that do not match its definition."
    ),
    "not callable": to_say("Something that is not a function was called."),
    "^TypeError|was expected|are expected|is needed": to_say(
        "A value is of the wrong type for this operation."
    ),
    "^AssertionError": to_say("The condition of an `assert` is false."),
    "^NotImplementedError": to_say("A part of the answer is still to be written."),
    "^ValueError": to_say("A function refused the value that it was given."),
    "": to_say("The function was stopped by this exception."),
}


def meaning(error: str) -> str:
    """Nothing in English, where the exception speaks for itself."""
    if current() == ENGLISH:
        return ""
    return say(next(text for pattern, text in MEANINGS.items() if re.search(pattern, error)))
