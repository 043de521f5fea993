# Compressing an endgame table into the blocks of runs that pages.pxi reads, and back.
#
# Uses: placements.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

cdef enum:
    BYTE_VALUES = 256


cdef inline int run_length(const uint8_t* entries, int count, int* entry) noexcept nogil:
    """How many of these entries can pass for one and the same, and which that is."""
    cdef uint64_t eight, any_bytes, ones = 0x0101010101010101ULL
    cdef int length = 0
    while length < count and entries[length] == ANY_ENTRY:
        length += 1
    if length < count:
        entry[0] = entries[length]
    # Eight at a time, for as long as all that differ are ANY_ENTRY.
    while length + 8 <= count:
        memcpy(&eight, entries + length, 8)
        any_bytes = (eight >> 7 & ones) * ANY_ENTRY
        if eight != any_bytes | entry[0] * ones:
            break
        length += 8
    while length < count and (entries[length] == entry[0] or entries[length] == ANY_ENTRY):
        length += 1
    return length


cdef inline int longest_fit(
    const uint16_t* lengths, int code, int last, int length, bint ends_block
) noexcept nogil:
    """A run may overshoot the end of its block, and no other."""
    while code < last and (lengths[code] < length if ends_block else lengths[code + 1] <= length):
        code += 1
    return code


def encode_pages(
    const uint8_t[::1] entries not None, int block_bits, int page_blocks, list codes not None
):
    """The runs of each page. `codes` lists (entry, length), sorted, with every (entry, 1)."""
    cdef uint16_t lengths[BYTE_VALUES]
    cdef int first_code[BYTE_VALUES]
    cdef int last_code[BYTE_VALUES]
    cdef int code, entry, length, left
    cdef uint64_t size = entries.shape[0], at = 0, written = 0
    if not (0 <= block_bits <= 15 and page_blocks > 0 and 0 < len(codes) <= BYTE_VALUES and size):
        raise ValueError("the blocks or the codes are out of range")
    for entry in range(BYTE_VALUES):
        first_code[entry] = last_code[entry] = -1
    for code, (entry, length) in enumerate(codes):
        if not (0 <= entry < ANY_ENTRY and 0 < length <= 1 << block_bits):
            raise ValueError("a code is out of range")
        lengths[code], last_code[entry] = length, code
        first_code[entry] = code if first_code[entry] < 0 else first_code[entry]
    cdef uint64_t end
    runs, pages = bytearray(page_blocks << block_bits), []
    cdef uint8_t* out = runs
    code, entry = 0, codes[0][0]
    while at < size:
        end, written = min(size, at + (<uint64_t>page_blocks << block_bits)), 0
        with nogil:
            while at < end and code >= 0:
                left = <int>min(<uint64_t>1 << block_bits, end - at)
                while left:
                    length = run_length(&entries[at], left, &entry)
                    code = first_code[entry]
                    if code < 0:
                        break
                    code = longest_fit(lengths, code, last_code[entry], length, length == left)
                    out[written] = code
                    written += 1
                    length = min(left, lengths[code])
                    at += length
                    left -= length
        if code < 0:
            raise ValueError("an entry has no code")
        pages.append(bytes(out[:written]))
    return pages


def decode_page(
    bytes runs not None, int block_bits, bytes results not None,
    const uint16_t[::1] lengths not None, uint8_t[::1] packed not None,
):
    """Into zeroed memory, four entries to a byte. `results` has the entry of each code."""
    cdef const uint8_t* run = runs
    cdef const uint8_t* result = results
    cdef uint64_t at = 0, end, size = 4 * packed.shape[0], whole
    cdef Py_ssize_t i, count = len(runs)
    cdef int pattern
    if len(results) != BYTE_VALUES or lengths.shape[0] != BYTE_VALUES or not 0 <= block_bits <= 15:
        raise ValueError("the blocks or the codes are out of range")
    with nogil:
        for i in range(count):
            end = min(at + lengths[run[i]], (at >> block_bits) + 1 << block_bits, size)
            pattern = result[run[i]] & 3
            while pattern and at < end:
                whole = 0 if at & 3 else (end - at) // 4
                if whole:
                    memset(&packed[at // 4], pattern * 0x55, whole)
                    at += 4 * whole
                else:
                    packed[at // 4] |= pattern << 2 * (at & 3)
                    at += 1
            at = end
