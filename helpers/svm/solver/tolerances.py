"""Every threshold of the solver. Those that count roundings are multiples of the precision."""

# Errors in y f(x), whose scale is 1 whatever the units of the data.
TRUSTED = 1e-7  # an answer that may be further off than this is improved if possible
TOLERATED = 1e-6  # and past this it is refused
ON_MARGIN = 1e-9  # a point this near the margin is reported as on it
ROUGH = 1e-3  # SMO stops here, as libsvm does: the exact method is quicker from then on

# Counts of roundings.
ONE_SUM = 4  # a score. It decides when to stop, so any more would cost accuracy
ONE_STEP = 8  # a projection or a move: a few sums in a row
MANY_STEPS = 256  # what a whole run gathers in one β
DEPENDENT = 1000  # a pivot this small is no dimension; a wrong "independent" would wreck R
