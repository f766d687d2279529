"""Words and controls, as plain data. Nothing here reads storage or knows Discord's types."""
