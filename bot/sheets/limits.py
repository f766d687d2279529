"""How much the readers take before they refuse."""

MAX_FILE_BYTES = 4 * 2**20  # a well-equipped Foundry actor is a few hundred kilobytes
MAX_UNPACKED_BYTES = 8 * 2**20  # the XML inside a workbook
MAX_TEXT = 400_000  # letters in stat blocks, a crew list or hand-written JSON
MAX_CHARACTERS = 1000
MAX_LINES = 30_000  # of stat blocks
MAX_LINE = 10_000  # also a cell, a JSON value or a typed field
MAX_ROWS = 5000
MAX_COLUMNS = 256
MAX_SHEETS = 20
MAX_NOTES = 20  # corrections, and unread parts, for each character
MAX_NOTE = 160
