"""Limits on use. Each lies well above what a real table needs."""

CHARACTERS_A_PLAYER = 100
CHARACTERS_A_SERVER = 5000
SHIPS = 100
CREW = 20
MINIMUMS = 20
OPEN_APPROACHES = 5  # a character
REASON_LENGTH = 200
COSTLY_A_MINUTE = 60  # a user's pictures, uploads and NPCs
BACKUP_BYTES = 100 * 2**20
BACKUP_UNPACKED_BYTES = 500 * 2**20
KEEP_DAYS = 30  # a removed server's file, and copies set aside
