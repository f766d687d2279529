"""One SQLite file a campaign. All but `files` is synchronous, and runs on that file's thread."""
