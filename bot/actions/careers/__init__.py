"""Rolling a character up."""
