//! Groups the cells whose glyphs look alike, so that each glyph is named once from all its copies.

use super::glyph::{Glyph, OUTLINE, Shape};
use super::patch::{SIDE, distance};
use super::sample::{Chances, Sample, likeliest};
use crate::board::{Cell, Grid};

/// Two glyphs are alike if their outlines differ by less than this share of their ink.
const MAX_OUTLINE_DIFFERENCE: f32 = 0.17;
/// The inks of two glyphs that are alike are at most this far apart.
const MAX_INK_DISTANCE: f32 = 60.0;
/// A glyph is compared with only this many groups, which bounds the work on a picture of noise.
const MAX_GROUPS_COMPARED: usize = 100;

/// Cells that show the same glyph.
#[derive(Clone, Debug)]
pub struct Group {
    pub cells: Vec<Cell>,
    /// The mean of the cells' chances.
    pub chances: Chances,
}

impl Group {
    pub fn chance(&self, shape: Shape) -> f32 {
        Shape::ALL.iter().position(|&other| other == shape).map_or(0.0, |index| self.chances[index])
    }

    /// The chance that it is something that only a covered cell shows.
    pub fn chance_of_marker(&self) -> f32 {
        self.chance(Shape::Flag) + self.chance(Shape::Mine) + self.chance(Shape::Mark)
    }
}

/// The groups of the cells that are not blank, the largest first.
pub fn group(samples: &Grid<&Sample>) -> Vec<Group> {
    let mut found: Vec<(&Glyph, Vec<Cell>)> = Vec::new();
    let disagree = |a: Cell, b: Cell| {
        let [(a, a_chance), (b, b_chance)] = [a, b].map(|cell| likeliest(&samples[cell].chances));
        a != b && a_chance.min(b_chance) > 0.5
    };
    for cell in samples.cells_where(|sample| sample.shape != Shape::Blank) {
        let Some(glyph) = &samples[cell].glyph else { continue };
        let leaders = found.iter_mut().take(MAX_GROUPS_COMPARED);
        let nearest = leaders
            .filter(|(leader, cells)| {
                distance(leader.ink, glyph.ink) < MAX_INK_DISTANCE && !disagree(cells[0], cell)
            })
            .map(|(leader, cells)| (difference(leader, glyph), cells))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        match nearest {
            Some((difference, cells)) if difference < MAX_OUTLINE_DIFFERENCE => cells.push(cell),
            _ => found.push((glyph, vec![cell])),
        }
    }
    found.sort_by_key(|(_, cells)| std::cmp::Reverse(cells.len()));
    let with_chances = |(_, cells): (_, Vec<Cell>)| {
        let total =
            |shape: usize| cells.iter().map(|&cell| samples[cell].chances[shape]).sum::<f32>();
        Group { chances: std::array::from_fn(|shape| total(shape) / cells.len() as f32), cells }
    };
    found.into_iter().map(with_chances).collect()
}

/// From 0 for equal outlines to 1 for outlines that share no ink.
fn difference(a: &Glyph, b: &Glyph) -> f32 {
    let pairs = a.features[..OUTLINE].iter().zip(&b.features[..OUTLINE]);
    let (apart, ink) =
        pairs.fold((0.0, 0.0), |(apart, ink), (a, b)| (apart + (a - b).abs(), ink + a + b));
    apart / f32::max(ink, 1.0)
}

/// Whether `sample` could be `model` with something, such as a mouse pointer, over a part of it:
/// it shows much of the model's ink, and has hardly any of that colour elsewhere.
pub fn could_be_partly_hidden(sample: &Sample, model: &Sample) -> bool {
    let Some(glyph) = &model.glyph else { return false };
    let reach = distance(glyph.ink, model.background);
    let is_ink = |sample: &Sample, (x, y), share: f32| {
        distance(sample.patch.colour(x, y), glyph.ink) < share * reach
    };
    let (mut ink, mut shown, mut stray) = (0, 0, 0);
    for at in (4..SIDE - 4).flat_map(|y| (4..SIDE - 4).map(move |x| (x, y))) {
        ink += usize::from(is_ink(model, at, 0.35));
        shown += usize::from(is_ink(model, at, 0.35) && is_ink(sample, at, 0.5));
        stray += usize::from(!is_ink(model, at, 0.75) && is_ink(sample, at, 0.35));
    }
    2 * shown > ink && 8 * stray < shown
}
