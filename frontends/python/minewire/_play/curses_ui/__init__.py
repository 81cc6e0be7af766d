"""The full-screen terminal frontend."""
