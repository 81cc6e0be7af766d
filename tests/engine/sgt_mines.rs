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
    for board in ["-r 9 -c 9 -m 10", "-r 16 -c 30 -m 99", "-r 7 -c 5 -m 6", "-r 3 -c 3 -m 8"] {
        let id = our_id(board);
        assert_eq!(mines(&["--generate", "1", id.trim()]), Ok(id.clone()));
        assert!(mines(&["--generate", "1", &id[..id.len() - 2]]).is_err());
    }
    assert!(mines(&["--generate", "1", our_id("-r 2 -c 4 -m 1").trim()]).is_err());
}

fn our_id(board: &str) -> String {
    run(&words(&format!("generate {board} --seed 1 --to tatham")), "").1
}
