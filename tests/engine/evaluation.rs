//! Win chances: against brute force, and the same on every run.
