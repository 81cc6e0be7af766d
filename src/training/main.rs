//! The `minewire-train` program.

fn main() -> std::process::ExitCode {
    minewire::training::run()
}
