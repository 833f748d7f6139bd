"""The code behind the course. Import the modules that you need:

    from helpers import kernels, svm

Imports run one way: demos → plots → mathematics → inputs. The mathematics (kernels, gram, rkhs,
strings, svm, boosting) needs only numpy and scipy.
"""
