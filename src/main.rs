//! The `minewire` program.

fn main() -> std::process::ExitCode {
    minewire::run()
}
