"""SOAP (Vyas and others, 2024): Adam, along the principal axes of a matrix's gradients.

The networks' inputs are strongly correlated, and plain Adam learns slowly what lies in their differences.
"""

import numpy as np

STEPS_BETWEEN_AXES = 40
FORGETTING = 0.01  # of the gradients' squares


class Optimizer:
    """For one matrix of weights."""

    def __init__(self, shape):
        self.steps = 0
        self.mean, self.square = np.zeros((2, *shape), np.float32)
        self.covariances = [np.zeros((size, size), np.float32) for size in shape]
        self.axes = [np.eye(size, dtype=np.float32) for size in shape]

    def direction(self, gradient):
        """The step uphill at a rate of 1."""
        self.steps += 1
        left, right = self.axes
        self.mean += 0.1 * (gradient - self.mean)
        self.square += FORGETTING * ((left.T @ gradient @ right) ** 2 - self.square)
        size = np.sqrt(self.square / (1 - (1 - FORGETTING) ** self.steps)) + np.float32(1e-9)
        direction = left @ (left.T @ self.mean @ right / size) @ right.T
        for covariance, matrix in zip(self.covariances, (gradient, gradient.T), strict=True):
            covariance += FORGETTING * (matrix @ matrix.T - covariance)
        if self.steps % STEPS_BETWEEN_AXES == 0:
            self._find_axes()
        return direction

    def _find_axes(self):
        axes = [np.linalg.eigh(each.astype(np.float64))[1].astype(np.float32) for each in self.covariances]
        left, right = ((new.T @ old) ** 2 for new, old in zip(axes, self.axes, strict=True))
        self.axes, self.square = axes, left @ self.square @ right.T
