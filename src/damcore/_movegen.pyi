# Only C functions are exported; see _movegen.pxd.
