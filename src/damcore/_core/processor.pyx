"""What this processor can do. Compiled without any optional instruction, so it always loads."""

cdef extern from "processor.h":
    bint dc_has_avx2()


def has_avx2():
    """Whether every instruction of the tuned x86-64 build is available."""
    return dc_has_avx2()
