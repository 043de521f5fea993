import numpy as np
from numpy.typing import NDArray

def forward(
    samples: NDArray[np.uint64],
    weights: NDArray[np.float32],
    factors: NDArray[np.float32],
    products: NDArray[np.float32],
) -> None: ...
def backward(
    samples: NDArray[np.uint64],
    gradient: NDArray[np.float32],
    factors: NDArray[np.float32],
    product_gradient: NDArray[np.float32],
) -> None: ...
def add_patterns(
    samples: NDArray[np.uint64], rows: NDArray[np.float32], sums: NDArray[np.float32]
) -> None: ...
def correct_patterns(
    samples: NDArray[np.uint64],
    rows: NDArray[np.float32],
    errors: NDArray[np.float32],
    squares: NDArray[np.float32],
    rate: float,
    limit: float,
) -> None: ...
