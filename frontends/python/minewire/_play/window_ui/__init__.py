"""The Tk frontend."""
