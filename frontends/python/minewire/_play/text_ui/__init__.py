"""The classic prompt game: plain lines in and out, for screen readers and pipes."""
