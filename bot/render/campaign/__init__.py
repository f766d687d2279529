"""Settings, the log, backups and privacy."""
