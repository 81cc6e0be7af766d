//! The sentence that explains a guess.

use crate::solver::guess::GuessKind;

pub fn for_guess(kind: GuessKind, risk: f64, exact: bool) -> String {
    let risk = format!("{:.1}%", (100.0 * risk).clamp(0.1, 99.9));
    let why = match kind {
        _ if !exact => {
            return format!("The budget ran out. This cell looks safest, at about {risk}.");
        }
        GuessKind::FiftyFifty => "no count will ever settle it, so it is best tried now".into(),
        GuessKind::Sealed => {
            "it is the best start in an area that the rest of the board cannot help with".into()
        }
        GuessKind::Endgame { wins, layouts } => {
            format!("good play from it wins {wins} of the {layouts} layouts that still fit")
        }
        GuessKind::Lookahead => "it has the best chance of leading to a win".into(),
        GuessKind::Safest => "no cell has less".into(),
    };
    format!("No cell is certain. The risk here is {risk}, and {why}.")
}
