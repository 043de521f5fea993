"""A review laid out: as a table, as notes in PDN, as HTML, and as a season's summary."""
