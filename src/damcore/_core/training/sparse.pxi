# The first layer of the network in floating point, forwards and backwards, for training.
#
# A position has about 25 of 216 inputs set, so summing rows beats a matrix product. Samples go
# in blocks and columns in tiles, so that the rows in use stay in the fastest cache.
#
# Uses: nothing.

from libc.stdint cimport uint8_t, uint64_t

from damcore._core.position cimport LAST_BIT, NO_SWITCHES, PLAYABLE, WHITE, Bitboard
from native_platform cimport lowest_bit


cdef extern from "row_sums.h" nogil:
    enum:
        TILE "DC_TILE"
    void add_rows "dc_add_rows"(
        const float* start, const float* rows, const uint8_t* chosen, int count, float* total
    ) noexcept

cdef enum:
    INPUTS = 4 * (LAST_BIT + 1)
    MAX_ACTIVE = 2 * 50
    BLOCK = 64


cdef inline int active_inputs(const uint64_t* sample, uint8_t* inputs) noexcept nogil:
    """`sample` is own, opp and kings, then a word with the side to move in its top byte."""
    cdef Bitboard pieces
    cdef int count = 0, plane, square
    for plane in range(4):
        pieces = sample[plane % 2] & (sample[2] if plane >= 2 else ~sample[2])
        pieces &= PLAYABLE[NO_SWITCHES]
        while pieces:
            square = lowest_bit(pieces)
            pieces &= pieces - 1
            if sample[3] >> 56 != WHITE:
                square = LAST_BIT - square
            inputs[count] = plane * (LAST_BIT + 1) + square
            count += 1
    return count


cdef inline float clipped(float value) noexcept nogil:
    value = value if value > 0 else 0
    return value if value < 1 else 1


cdef int check_shapes(
    const uint64_t[:, ::1] samples, const float[:, :, ::1] weights,
    const float[:, ::1] factors, const float[:, ::1] products,
) except -1:
    cdef Py_ssize_t count = samples.shape[0], width = weights.shape[0] * TILE
    if (
        samples.shape[1] != 4 or weights.shape[0] % 2 or weights.shape[1] != INPUTS + 1
        or weights.shape[2] != TILE or factors.shape[0] != count or factors.shape[1] != width
        or products.shape[0] != count or products.shape[1] != width // 2
    ):
        raise ValueError("the arrays do not fit together")
    return 0


def forward(
    const uint64_t[:, ::1] samples not None, const float[:, :, ::1] weights not None,
    float[:, ::1] factors not None, float[:, ::1] products not None,
):
    """Fill in the clipped sums and the products of their two halves.

    `weights` is by tile, input and column; its last input is the bias.
    """
    check_shapes(samples, weights, factors, products)
    cdef uint8_t inputs[BLOCK][MAX_ACTIVE]
    cdef int counts[BLOCK]
    cdef float first[TILE]
    cdef Py_ssize_t half = products.shape[1], number, block, size, n, tile, i
    cdef float* row
    cdef float* product
    with nogil:
        for number in range((samples.shape[0] + BLOCK - 1) // BLOCK):
            block = number * BLOCK
            size = min(BLOCK, samples.shape[0] - block)
            for n in range(size):
                counts[n] = active_inputs(&samples[block + n, 0], inputs[n])
            for tile in range(weights.shape[0]):
                for n in range(size):
                    add_rows(
                        &weights[tile, INPUTS, 0], &weights[tile, 0, 0],
                        inputs[n], counts[n], first,
                    )
                    row = &factors[block + n, tile * TILE]
                    for i in range(TILE):
                        row[i] = clipped(first[i])
            for n in range(block, block + size):
                row, product = &factors[n, 0], &products[n, 0]
                for i in range(half):
                    product[i] = row[i] * row[half + i]


def backward(
    const uint64_t[:, ::1] samples not None, float[:, :, ::1] gradient not None,
    const float[:, ::1] factors not None, const float[:, ::1] product_gradient not None,
):
    """Add to `gradient`, which has the shape of the weights of `forward`."""
    check_shapes(samples, gradient, factors, product_gradient)
    cdef uint8_t inputs[MAX_ACTIVE]
    cdef uint8_t users[INPUTS + 1][BLOCK]  # for each input, the samples that have it
    cdef int counts[INPUTS + 1]
    cdef float errors[BLOCK][TILE]
    cdef Py_ssize_t half = product_gradient.shape[1], number, block, size, n, tile, i, column
    cdef const float* own
    cdef const float* other
    cdef const float* above
    cdef float* total
    cdef float error
    with nogil:
        for number in range((samples.shape[0] + BLOCK - 1) // BLOCK):
            block = number * BLOCK
            size = min(BLOCK, samples.shape[0] - block)
            for i in range(INPUTS):
                counts[i] = 0
            counts[INPUTS] = size
            for n in range(size):
                users[INPUTS][n] = n
                for i in range(active_inputs(&samples[block + n, 0], inputs)):
                    users[inputs[i]][counts[inputs[i]]] = n
                    counts[inputs[i]] += 1
            for tile in range(gradient.shape[0]):
                column = tile * TILE
                for n in range(size):
                    own = &factors[block + n, column]
                    other = &factors[block + n, (column + half) % (2 * half)]
                    above = &product_gradient[block + n, column % half]
                    for i in range(TILE):
                        error = above[i] * other[i]
                        errors[n][i] = error if own[i] * (1 - own[i]) > 0 else 0
                for i in range(INPUTS + 1):
                    if counts[i]:
                        total = &gradient[tile, i, 0]
                        add_rows(total, errors[0], users[i], counts[i], total)
