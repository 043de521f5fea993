# Compressing an endgame table into the blocks of runs that endgames.pxi reads.
#
# Uses: endgames, retrograde.

from libc.stdint cimport uint8_t, uint16_t, uint64_t


cdef inline int run_length(const uint8_t* entries, int count, int* entry) noexcept nogil:
    """How many of these entries can pass for one and the same, and which that is."""
    cdef int length = 0
    while length < count and entries[length] == ANY_ENTRY:
        length += 1
    if length < count:
        entry[0] = entries[length]
    while length < count and (entries[length] == entry[0] or entries[length] == ANY_ENTRY):
        length += 1
    return length


def encode_table(const uint8_t[::1] entries not None, int block_bits, list codes not None):
    """The offsets and the runs. `codes` lists (entry, length), sorted, with every (entry, 1)."""
    cdef uint16_t lengths[CODES]
    cdef int first_code[CODES]
    cdef int last_code[CODES]
    cdef int code, entry, length, left, byte
    cdef uint64_t size = entries.shape[0], at = 0, written = 0
    if not (0 <= block_bits <= 15 and 0 < len(codes) <= CODES and size):
        raise ValueError("the blocks or the codes are out of range")
    for entry in range(CODES):
        first_code[entry] = last_code[entry] = -1
    for code, (entry, length) in enumerate(codes):
        if not (0 <= entry < ANY_ENTRY and 0 < length <= MAX_BLOCK):
            raise ValueError("a code is out of range")
        lengths[code], last_code[entry] = length, code
        first_code[entry] = code if first_code[entry] < 0 else first_code[entry]
    offsets, runs = bytearray(OFFSET_BYTES * (((size - 1) >> block_bits) + 1)), bytearray(size)
    cdef uint8_t* offset = offsets
    cdef uint8_t* out = runs
    code, entry = 0, codes[0][0]
    with nogil:
        while at < size and code >= 0:
            for byte in range(OFFSET_BYTES):
                offset[byte] = <uint8_t>(written >> 8 * byte)
            offset += OFFSET_BYTES
            left = <int>min(<uint64_t>1 << block_bits, size - at)
            while left:
                length = run_length(&entries[at], left, &entry)
                code = first_code[entry]
                if code < 0:
                    break
                # A run may overshoot the end of its block, and no other.
                while code < last_code[entry] and (
                    lengths[code] < length if length == left else lengths[code + 1] <= length
                ):
                    code += 1
                out[written] = code
                written += 1
                length = min(left, lengths[code])
                at += length
                left -= length
    if at < size:
        raise ValueError("an entry has no code")
    return bytes(offsets), bytes(memoryview(runs)[:written])
