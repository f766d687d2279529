"""The side that faces Discord: the client, dispatch, and all that is sent."""
