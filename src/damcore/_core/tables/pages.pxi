# The pages of the endgame tables that one thread has read lately.
#
# Files are never mapped into memory, so nothing that happens to them can hurt a search. Python
# reads and verifies each page. Pages go into a ring, in which the newest overwrite the oldest.
#
# Uses: scores.

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from damcore._core.position cimport scrambled

cdef enum:
    NOT_IN_TABLES = UNBOUNDED
    CODES = 256
    PAGE_BLOCK_BITS = 6
    PAGE_BLOCKS = 1 << PAGE_BLOCK_BITS
    MAX_BLOCK_BITS = 10
    MAX_PAGE_RUNS = PAGE_BLOCKS << MAX_BLOCK_BITS
    LEAST_RING_BYTES = 4 * MAX_PAGE_RUNS
    RING_BYTES_PER_SLOT = 512


cdef struct EndgameTable:
    # Each block of entries is a string of codes, and a code is a run of equal results.
    uint64_t serial  # no other table has it
    void* open_table  # of a reserved table: a Python function that adds it; otherwise NULL
    void* read_page  # a Python function from the number of a page to its runs, or None
    uint64_t strides[4]  # in the index: of the mover's men and kings, the other men and kings
    int block_bits
    bint has_distances
    uint16_t lengths[CODES]
    int16_t scores[CODES]

cdef struct Page:
    # Its runs follow it in the ring.
    uint32_t run_count  # 0 if it cannot be read
    uint16_t block_starts[PAGE_BLOCKS]

cdef struct PageSlot:
    uint64_t key
    uint64_t written_at

cdef struct PageCache:
    uint8_t* ring
    uint64_t size
    uint64_t written  # in all
    uint64_t loads  # since the search began
    PageSlot* slots  # in pairs
    uint64_t pairs


cdef int open_cache(PageCache* cache, uint64_t size) except -1:
    """It takes `size` bytes at most, but only as it fills."""
    cache.pairs = max(size, <uint64_t>LEAST_RING_BYTES) // (2 * RING_BYTES_PER_SLOT)
    cache.size = cache.pairs * 2 * (RING_BYTES_PER_SLOT - sizeof(PageSlot))
    cache.written = 0
    cache.ring = <uint8_t*>malloc(cache.size)
    cache.slots = <PageSlot*>calloc(2 * cache.pairs, sizeof(PageSlot))
    if cache.ring == NULL or cache.slots == NULL:
        raise MemoryError()
    return 0


cdef void empty_cache(PageCache* cache) noexcept:
    """As far as a search can tell, it is then new."""
    if cache.written:
        memset(cache.slots, 0, 2 * cache.pairs * sizeof(PageSlot))
        cache.written = 0


cdef void close_cache(PageCache* cache) noexcept:
    free(cache.ring)
    free(cache.slots)


cdef void index_blocks(Page* page, const EndgameTable* table) noexcept nogil:
    """A run may overshoot the end of its block."""
    cdef const uint8_t* runs = <const uint8_t*>(page + 1)
    cdef uint32_t at = 0
    cdef int block, left
    for block in range(PAGE_BLOCKS):
        page.block_starts[block], left = at, 1 << table.block_bits
        while left > 0 and at < page.run_count:
            left -= table.lengths[runs[at]]
            at += 1


cdef uint64_t load_page(
    PageCache* cache, const EndgameTable* table, uint64_t number
) noexcept with gil:
    """Returns where it is written."""
    cdef bytes runs
    try:
        runs = (<object>table.read_page)(number) or b""
    except Exception:  # such as a warning that the user has made an error
        runs = b""
    cdef uint32_t count = len(runs) if len(runs) <= MAX_PAGE_RUNS else 0
    cdef uint64_t size = (sizeof(Page) + count + 7) // 8 * 8, at = cache.written
    if at % cache.size + size > cache.size:
        at += cache.size - at % cache.size
    cdef Page* page = <Page*>(cache.ring + at % cache.size)
    page.run_count = count
    memcpy(page + 1, <const char*>runs, count)
    index_blocks(page, table)
    cache.written, cache.loads = at + size, cache.loads + 1
    return at


cdef inline const Page* page_of(
    PageCache* cache, const EndgameTable* table, uint64_t number, bint may_load
) noexcept nogil:
    """NULL if it would have to be read. The small tables with distances are always read."""
    cdef uint64_t key = table.serial << 32 | number
    cdef PageSlot* slot = cache.slots + 2 * ((scrambled(key) >> 32) * cache.pairs >> 32)
    if slot.key != key and (slot[1].key == key or slot[1].written_at < slot.written_at):
        slot += 1
    if slot.key != key or slot.written_at + cache.size < cache.written:
        if not may_load and not table.has_distances:
            return NULL
        slot[0] = PageSlot(key, load_page(cache, table, number))
    return <const Page*>(cache.ring + slot.written_at % cache.size)


cdef inline int stored_score(
    PageCache* cache, const EndgameTable* table, uint64_t index, bint may_load
) noexcept nogil:
    cdef uint64_t block = index >> table.block_bits
    cdef const Page* page = page_of(cache, table, block >> PAGE_BLOCK_BITS, may_load)
    if page == NULL:
        return NOT_IN_TABLES
    cdef const uint8_t* runs = <const uint8_t*>(page + 1)
    cdef uint32_t at = page.block_starts[block % PAGE_BLOCKS]
    cdef int rest = index & ((1 << table.block_bits) - 1)
    while at < page.run_count:
        rest -= table.lengths[runs[at]]
        if rest < 0:
            return table.scores[runs[at]]
        at += 1
    return NOT_IN_TABLES
