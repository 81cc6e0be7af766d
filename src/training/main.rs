//! The `minewire-train` program.

fn main() {}
