"""The parts that every mode is built from, with no terminal and no window."""
