# cython: language_level=3, cdivision=True
"""The exponential, from the four operations alone. The C library's differs between platforms in its last bits."""


cdef inline double exponential(double x) noexcept nogil:
    """Within a part in a million, between -30 and 30, where it stops."""
    cdef double small = min(max(x, -30.0), 30.0) / 256
    cdef double power = 1 + small * (1 + small * (1 / 2.0 + small * (1 / 6.0 + small * (1 / 24.0 + small / 120))))
    for _ in range(8):
        power *= power
    return power


cdef inline double logistic(double x) noexcept nogil:
    return 1 / (1 + exponential(-x))
