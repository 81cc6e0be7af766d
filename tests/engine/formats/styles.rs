//! Any position, in any mix of the styles that people paste, is read rightly or refused.

use minewire::formats::ErrorKind;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::json;

use super::pasted::position;
use crate::support::*;

/// One way to draw a position.
#[derive(Clone, Debug)]
struct Style {
    covered: &'static str,
    zero: &'static str,
    flag: &'static str,
    shape: Shape,
    labels: Labels,
    indent: &'static str,
    above_and_below: (&'static str, &'static str),
    states_size: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Plain(&'static str),
    Boxed,
    Markdown,
    TextGame,
    Spoilers,
    Strings,
    Lists,
    NumPy,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Labels {
    None,
    Rows,
    Columns,
    Both,
    Letters,
}

fn styles() -> impl Strategy<Value = Style> {
    use Shape::*;
    let frames = [
        ("", ""),
        ("Stuck here\n", "\nAny ideas?"),
        ("Look:\n\n```\n", "\n```\n\n10 left"),
        ("[code]", "[/code]"),
        ("Help\n----------------------------------------\n", "\n=====\n"),
    ];
    let plain = ["", " ", "  ", ",", ", ", ";", "\t"].map(Plain);
    let shapes =
        [&plain[..], &[Boxed, Markdown, TextGame, Spoilers, Strings, Lists, NumPy]].concat();
    let labels = [Labels::Rows, Labels::Columns, Labels::Both, Labels::Letters];
    let parts = (
        select(&["#", "?", "x", "H", ".", "-", "■", "⬜", "9", "-1", " "][..]),
        select(&["0", "0", ".", "-", "□", " "][..]),
        select(&["F", "*", "!", "🚩"][..]),
        select(shapes),
        select([&labels[..], &[Labels::None; 4]].concat()),
        select(&["", "", "    ", "> "][..]),
        select(frames.to_vec()),
        prop::bool::weighted(0.2),
    );
    let style = |(covered, zero, flag, shape, labels, indent, above_and_below, states_size)| {
        let labels =
            if matches!(shape, Spoilers | Strings | Lists | NumPy) { Labels::None } else { labels };
        Style { covered, zero, flag, shape, labels, indent, above_and_below, states_size }
    };
    parts.prop_map(style).prop_filter("a person could read it", Style::is_legible)
}

impl Style {
    fn has_separator(&self) -> bool {
        use Shape::*;
        matches!(self.shape, Plain("," | ", " | ";" | "\t") | Markdown | TextGame | Lists)
    }

    fn is_legible(&self) -> bool {
        use Shape::*;
        let is_compact = matches!(self.shape, Plain("") | Spoilers | Strings);
        self.covered != self.zero
            && (self.covered != " " || self.has_separator())
            && (self.covered != "-1" || !is_compact && (self.zero != " " || self.has_separator()))
            && (self.zero != " " || !matches!(self.shape, NumPy | Spoilers))
    }

    fn draw(&self, board: &[String], mines: usize) -> String {
        let cell = |symbol: char| match symbol {
            '#' => self.covered.into(),
            'F' => self.flag.into(),
            '0' => self.zero.into(),
            count => count.to_string(),
        };
        let rows: Vec<Vec<String>> =
            board.iter().map(|row| row.chars().map(cell).collect()).collect();
        let size = self.states_size.then(|| format!("{} {} {mines}", board.len(), board[0].len()));
        let lines = size.into_iter().chain(self.lay_out(self.labelled(rows)));
        let lines: Vec<_> = lines.map(|line| self.indent.to_owned() + &line).collect();
        let (above, below) = self.above_and_below;
        format!("{above}{}{below}", lines.join("\n"))
    }

    fn labelled(&self, mut rows: Vec<Vec<String>>) -> Vec<Vec<String>> {
        let is_lettered = self.labels == Labels::Letters;
        let column = |col: u8| char::from(col + if is_lettered { b'A' } else { b'0' }).to_string();
        let mut header: Vec<_> = (0..rows[0].len() as u8).map(column).collect();
        if !matches!(self.labels, Labels::None | Labels::Columns) {
            let space = if self.shape == Shape::Plain("") { " " } else { "" };
            for (number, row) in (usize::from(is_lettered)..).zip(&mut rows) {
                row.insert(0, format!("{number}{space}"));
            }
            header.insert(0, format!(" {space}"));
        }
        if !matches!(self.labels, Labels::None | Labels::Rows) {
            rows.insert(0, header);
        }
        rows
    }

    fn lay_out(&self, rows: Vec<Vec<String>>) -> Vec<String> {
        let cols = rows[0].len();
        let each = |before: &str, between: &str, after: &str| -> Vec<_> {
            rows.iter().map(|row| format!("{before}{}{after}", row.join(between))).collect()
        };
        let in_brackets = |lines: Vec<String>, comma: &str| {
            format!("[{}]", lines.join(&format!("{comma}\n "))).lines().map(String::from).collect()
        };
        match self.shape {
            Shape::Plain(separator) => each("", separator, ""),
            Shape::Boxed => {
                let edge = |left, right| vec![format!("{left}{}{right}", "──".repeat(cols))];
                [edge('┌', '┐'), each("│ ", " ", " │"), edge('└', '┘')].concat()
            }
            Shape::Markdown => {
                let mut lines = each("| ", " | ", " |");
                if matches!(self.labels, Labels::None | Labels::Rows) {
                    lines.insert(0, "|   ".repeat(cols) + "|");
                }
                lines.insert(1, "|---".repeat(cols) + "|");
                lines
            }
            Shape::TextGame => {
                let rule = "-".repeat(4 * cols + 1);
                let ruled = each("| ", " | ", " |").into_iter().flat_map(|row| [row, rule.clone()]);
                [rule.clone()].into_iter().chain(ruled).collect()
            }
            Shape::Spoilers => each("||", "||||", "||"),
            Shape::Strings => in_brackets(each("\"", "", "\""), ","),
            Shape::Lists => in_brackets(each("['", "', '", "']"), ","),
            Shape::NumPy => in_brackets(each("[", " ", "]"), ""),
        }
    }

    /// Returns whether the drawing could be read a second way, with blanks as covered cells or
    /// spaces as zeros.
    fn may_be_ambiguous(&self, board: &[String]) -> bool {
        let is_small = board.len().min(board[0].len()) < 5;
        let shows_a_zero = self.zero != " " && board.concat().contains('0');
        let is_blank = matches!(self.covered, "." | "-" | "■" | "⬜" | " ");
        is_small || is_blank || self.zero == "-" || !self.has_separator() && !shows_a_zero
    }
}

/// Plays on that layout, with a safe open or a true flag on each of those cells, and returns the
/// board.
fn play(layout: &[String], cells: &[Index]) -> Vec<String> {
    let mut client = Client::with(json!({ "layout": layout }));
    let places: Vec<_> = all_places(layout.len(), layout[0].len()).collect();
    for &(row, col) in cells.iter().map(|index| index.get(&places)) {
        let cmd = if layout[row].as_bytes()[col] == b'*' { "flag" } else { "open" };
        if client.ask(json!({ "cmd": cmd, "row": row, "col": col }))["status"] == "won" {
            client.cmd("undo");
        }
    }
    client.board()
}

proptest! {
    #![proptest_config(ProptestConfig { max_global_rejects: 1 << 20, max_local_rejects: 1 << 20, ..seeded(4000) })]

    #[test]
    fn a_real_position_in_any_style_is_read_rightly_or_refused(layout in layouts(8, 9), cells in prop::collection::vec(any::<Index>(), 1..12), style in styles()) {
        // Two labels count up as cells often do, and a list of one column looks like a row.
        let side = layout.len().min(layout[0].len());
        prop_assume!(side > 2 || style.labels == Labels::None && (side > 1 || matches!(style.shape, Shape::Plain(_)) && style.zero != " " && style.covered != " " && style.covered != "-1"));
        let (board, mines) = (play(&layout, &cells), layout.concat().matches('*').count());
        // With no count, a position drawn in stars and dots is a layout.
        prop_assume!(board.concat().contains(|symbol| matches!(symbol, '1'..='8')));
        let text = style.draw(&board, mines);
        match position(&text, mines) {
            Ok(found) => prop_assert_eq!(found, board.join("/"), "\n{}", text),
            Err(error) => {
                let is_fair = error.kind() == ErrorKind::Ambiguous && style.may_be_ambiguous(&board);
                prop_assert!(is_fair && error.line().is_some(), "{error}\n{text}");
            }
        }
    }
}
