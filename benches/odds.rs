//! Times `Solver::analyze` on expert positions, one a line on stdin, for `benches/run`.
//!
//! Prints the seconds that each one took, one a line.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use minewire::{Position, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let mut solver = Solver::new();
    let mut times = Vec::new();
    for line in std::io::read_to_string(std::io::stdin())?.lines() {
        let rows: Vec<_> = line.as_bytes().chunks(30).map(String::from_utf8_lossy).collect();
        let position = Position::from_rows(&rows, 99)?;
        let started = Instant::now();
        black_box(solver.analyze(black_box(&position))?);
        times.push(started.elapsed().as_secs_f64());
    }
    times.iter().for_each(|seconds| println!("{seconds}"));
    Ok(())
}
