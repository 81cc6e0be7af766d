//! Boards in links: the ZiNi Calculator's, and our page's.

use minewire::formats::{self, Format, ReadOptions};

use super::inspect::inspect;
use super::pasted::read_as;
use crate::support::*;

#[test]
fn a_zini_link_is_written_as_the_calculator_writes_it() {
    let query = |rows: usize, cols: usize| {
        let grid =
            format!("*{}\n", ".".repeat(cols - 1)) + &(".".repeat(cols) + "\n").repeat(rows - 1);
        let link = read_as(Format::Zini, grid.as_bytes(), None).unwrap();
        link.split_once('?').unwrap().1.trim_end_matches('0').to_owned()
    };
    let expected = ["b=1&m=g", "b=2&m=g", "b=3&m=g", "b=88&m=g", "b=1205&m=g", "b=0512&m=g"];
    assert_eq!(
        [(9, 9), (16, 16), (16, 30), (8, 8), (5, 12), (12, 5)].map(|(r, c)| query(r, c)),
        expected
    );
}

#[test]
fn a_link_is_found_wherever_it_is() {
    let zini = [
        "b=43&m=808",
        "See (https://example.org/#/game/zini-explorer?m=808&b=43&c=1).",
        "<a href=\"https://example.org/?b=43&amp;m=808\">",
    ];
    for file in zini {
        assert_eq!(read_as(Format::Grid, file.as_bytes(), None).unwrap(), ".*../..../...*");
    }
    for file in
        ["Look: http://localhost/#position=3x2x2/HFH/121, thanks", "#position=3x2x2%2FHFH%2F121"]
    {
        assert_eq!(inspect(file)["board"], serde_json::json!(["#F#", "121"]), "{file}");
    }
    assert_eq!(run(&["convert", "?b=43&m=808", "--to", "tatham"], ""), (0, "4x3:mf81\n".into()));
}

#[test]
fn a_damaged_link_is_told_why() {
    let cases = [
        ("?b=43&m=80", "takes 3 characters after m=, but there are 2"),
        ("?b=43&m=80w", "\"80w\" is not the mines of a board"),
        ("?b=43&m=801", "\"801\" is not the mines of a board"),
        ("?b=7&m=0", "b=7 is no size"),
        ("?b=43&m=808\n?b=43&m=008", "line 2: a second board's link"),
        ("#position=3x2x2/HHH/12", "line 1: this link is cut short"),
        ("https://example.org/game/123", "this link holds no board"),
    ];
    for (file, words) in cases {
        assert_refused(&Client::frozen().import(file), "bad_data", words);
    }
}

#[test]
fn a_link_to_our_page_carries_the_promise() {
    let no_guess = |end: &str| {
        let link = format!("Try http://localhost/#board=5x3:0,2,u5000{end}.");
        formats::read(link.as_bytes(), &ReadOptions::default())
            .unwrap()
            .into_game()
            .unwrap()
            .no_guess()
    };
    assert_eq!(
        ["&no_guess", "&no_guess=1", "&no_guess=0", ""].map(no_guess),
        [true, true, false, false]
    );
}
