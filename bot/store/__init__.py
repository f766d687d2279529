"""One SQLite file a guild. All but `guilds` is synchronous, and runs on that file's thread."""
