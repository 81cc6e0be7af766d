//! Game IDs, to and from the real Mines.

use crate::support::*;

/// Runs Simon Tatham's Mines. Gives what it printed, if it succeeded.
fn mines(arguments: &[&str]) -> Result<String, String> {
    let program = "/usr/games/sgt-mines";
    let output = run_program(program, arguments, "");
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
#[ignore = "needs sgt-mines"]
fn ids_fresh_from_the_real_mines_are_cleared_without_a_guess() {
    for parameters in ["9x9n10", "9x9n35", "16x16n40", "30x16n99", "7x13n20"] {
        let ids = mines(&["--generate", "40", parameters]);
        let cleared = ids
            .unwrap()
            .lines()
            .inspect(|id| {
                let mut client = Client::frozen();
                client.import(id);
                assert_eq!(client.open_proved_cells(), "won", "{id}");
            })
            .count();
        assert_eq!(cleared, 40);
    }
}

#[test]
#[ignore = "needs sgt-mines"]
fn the_real_mines_accepts_our_ids() {
    for (rows, cols, count) in [("9", "9", "10"), ("16", "30", "99"), ("7", "5", "6")] {
        let (_, id) = run(
            &[
                "generate",
                "-r",
                rows,
                "-c",
                cols,
                "-m",
                count,
                "--no-guess",
                "--seed",
                "1",
                "--to",
                "tatham",
            ],
            "",
        );
        let echoed = mines(&["--generate", "1", id.trim()]);
        assert_eq!(echoed, Ok(id.clone()));
        assert!(mines(&["--generate", "1", &id[..id.len() - 2]]).is_err());
    }
}
