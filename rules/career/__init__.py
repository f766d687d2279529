"""Careers: one plain function a stage, shared by players, `auto` and NPCs."""
