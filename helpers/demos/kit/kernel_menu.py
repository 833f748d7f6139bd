"""The kernels that a demo may offer."""

from helpers.kernels import Gaussian, Kernel, Linear, Polynomial


def kernel_menu(wide: float, narrow: float) -> dict[str, tuple[str, Kernel]]:
    """The label and the kernel for each key, given γ for a wide Gaussian and for a narrow one."""
    return {
        "linear": ("linear", Linear()),
        "constant": ("constant 1", Linear() ** 0),
        "quadratic": ("quadratic", Polynomial(degree=2)),
        "degree_2": ("degree 2", Polynomial(degree=2)),
        "degree_3": ("degree 3", Polynomial(degree=3)),
        "gaussian": ("Gaussian", Gaussian(gamma=wide)),
        "wide": ("wide Gaussian", Gaussian(gamma=wide)),
        "narrow": ("narrow Gaussian", Gaussian(gamma=narrow)),
    }


def kernel_labels(*keys: str) -> dict[str, str]:
    return {key: kernel_menu(1, 1)[key][0] for key in keys}
