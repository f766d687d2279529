"""The commands and their controls: an extension a family."""
