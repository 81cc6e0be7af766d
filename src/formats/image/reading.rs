//! Turns a board's cells into a position. Shapes name what they can, and the counts settle the rest.

use super::glyph::Shape;
use super::patch::distance;
use super::sample::{self, Group, Sample, likeliest};
use crate::board::{Cell, Grid, Position, Side, Size};
use crate::solver::{Impossible, Solver};

/// A shape with this chance is taken as read.
const SURE: f32 = 0.9;
/// A digit with less than this chance is not tried against the counts.
const PLAUSIBLE: f32 = 0.02;
/// The chance that a covered cell fits the counts when it is misread as a given digit.
const CHANCE_FIT: f32 = 0.3;
/// Two rims within this distance belong to the same kind of tile.
const SAME_RIM: f32 = 9.0;
/// Rims this close may be the same tile under other light, or in a chequered pattern.
const LIKE_RIM: f32 = 26.0;
/// At most this many exemplars represent a kind of tile when rims are compared.
const MAX_EXEMPLARS: usize = 64;
/// After this many counts that no layout meets, the picture is not trusted.
const MAX_CONFLICTS: usize = 4;
/// The solver's budget for one check.
const STEPS_PER_CHECK: u64 = 200_000;

/// What a cell is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    Count(u8),
    /// An empty tile that is covered, or not yet known to be a zero.
    Blank,
    Flag,
    Mine,
    /// A covered cell with anything else on it.
    Marked,
    Doubtful,
}

impl Seen {
    fn count(self) -> Option<u8> {
        if let Self::Count(count) = self { Some(count) } else { None }
    }
}

/// Why a board's cells give no position.
#[derive(Clone, Copy, Debug)]
pub enum Rejection {
    /// No layout meets the count at this cell.
    NoLayout(Cell),
    /// This many cells cannot be read.
    Illegible(usize),
}

/// A board as it is read.
pub struct Reading<'a> {
    samples: Grid<&'a Sample>,
    pub seen: Grid<Seen>,
    pub cut: Vec<Side>,
    solver: Solver,
}

impl<'a> Reading<'a> {
    /// Reads a board that may go on past the sides in `cut`. More are added if the counts need it.
    pub fn new(samples: Grid<&'a Sample>, cut: Vec<Side>) -> Result<Self, Rejection> {
        let mut solver = Solver::new();
        solver.set_budget(STEPS_PER_CHECK);
        let mut reading = Self { seen: samples.map(|_| Seen::Blank), samples, cut, solver };
        let unsure = reading.name_sure_groups();
        reading.doubt_marks_on_open_tiles();
        reading.find_zeros();
        reading.name_unsure_groups(unsure);
        reading.settle_beside_zeros();
        reading.resolve_conflicts()?;
        reading.check_legible()?;
        Ok(reading)
    }

    /// Returns the mine that lost the game: the only one shown, or the one that is much redder than
    /// any other.
    pub fn exploded(&self) -> Option<Cell> {
        let redness = |cell: Cell| {
            let [red, green, blue] = self.samples[cell].patch.mean([4..28, 4..28]);
            red - green.midpoint(blue) + (green - blue).max(0.0) / 2.0
        };
        let mines = self.samples.cells_where(|sample| sample.shape == Shape::Mine);
        let mut mines: Vec<_> = mines.map(|cell| (redness(cell), cell)).collect();
        mines.sort_by(|a, b| b.0.total_cmp(&a.0));
        match mines[..] {
            [] => None,
            [(_, cell)] => (self.seen[cell] == Seen::Mine).then_some(cell),
            [(reddest, cell), (next, _), ..] => {
                (reddest > next + 15.0 && self.seen[cell].count().is_none()).then_some(cell)
            }
        }
    }

    /// Returns whether no cell shows a count, in which case the picture could be of any grid.
    pub fn is_untouched(&self) -> bool {
        self.seen.values().iter().all(|seen| seen.count().is_none())
    }

    fn size(&self) -> Size {
        self.seen.size()
    }

    fn set(&mut self, cells: &[Cell], seen: Seen) {
        cells.iter().for_each(|&cell| self.seen[cell] = seen);
    }

    /// Classifies each group whose shape is clear. The other groups are marked doubtful and
    /// returned.
    fn name_sure_groups(&mut self) -> Vec<Group> {
        let mut unsure = Vec::new();
        for group in sample::group(&self.samples) {
            let (shape, chance) = likeliest(&group.chances);

            let seen = match shape {
                Shape::Digit(count) if chance >= SURE => Seen::Count(count),
                Shape::Flag if chance >= SURE => Seen::Flag,
                Shape::Mine if chance >= SURE => Seen::Mine,
                _ if group.chance_of_marker() >= SURE => Seen::Marked,
                _ => Seen::Doubtful,
            };
            self.set(&group.cells, seen);
            if seen == Seen::Doubtful {
                unsure.push(group);
                continue;
            }
            for &cell in &group.cells {
                let chances = self.samples[cell].chances;
                let (own, chance) = likeliest(&chances);
                let is_digit = |shape| matches!(shape, Shape::Digit(_));
                if own != shape && chance > 0.5 && (is_digit(own) || is_digit(shape)) {
                    self.seen[cell] = Seen::Doubtful;
                    unsure.push(Group { cells: vec![cell], chances });
                }
            }
        }
        unsure
    }

    /// A count behind a mouse pointer can look like a mark, but its tile is still an open one.
    fn doubt_marks_on_open_tiles(&mut self) {
        let open = self.exemplars(self.seen.cells_where(|seen| seen.count().is_some()).collect());
        for kind in [Seen::Flag, Seen::Mine, Seen::Marked] {
            let marks: Vec<_> = self.seen.cells_where(|seen| seen == kind).collect();
            for &mark in &marks {
                let mut others = self.exemplars(marks.clone());
                others.retain(|&other| other != mark);
                let to_open = self.rim_distance(&[mark], &open);
                if to_open < LIKE_RIM && 1.5 * to_open < self.rim_distance(&[mark], &others) {
                    self.seen[mark] = Seen::Doubtful;
                }
            }
        }
    }

    /// Classifies each group for which only one plausible shape is consistent with the counts.
    fn name_unsure_groups(&mut self, unsure: Vec<Group>) {
        for group in unsure {
            let cells = &group.cells[..];
            let fitting: Vec<_> = (0..=8).filter(|&count| self.fits(cells, count)).collect();
            let chance = |count: &u8| group.chance(Shape::Digit(*count));
            let no_digit = 1.0 - (0..=8).map(|count| chance(&count)).sum::<f32>();
            let total = fitting.iter().map(chance).sum::<f32>()
                + no_digit * CHANCE_FIT.powi(cells.len() as i32);
            let by_shape =
                fitting.iter().find(|count| chance(count) >= PLAUSIBLE.max(SURE * total));
            if let Some(count) = by_shape.copied().or_else(|| self.partly_hidden(cells, &fitting)) {
                self.set(cells, Seen::Count(count));
            } else if cells.len() > 1 && fitting.is_empty() && group.chance_of_marker() > 0.5 {
                self.set(cells, Seen::Marked);
            }
        }
    }

    /// Returns the one count that a lone cell could show from behind a mouse pointer.
    fn partly_hidden(&self, cells: &[Cell], fitting: &[u8]) -> Option<u8> {
        let &[cell] = cells else { return None };
        let matches = |&&count: &&u8| {
            let exemplars = self.seen.cells_where(|seen| seen == Seen::Count(count)).take(8);
            exemplars.into_iter().any(|exemplar| {
                sample::could_be_partly_hidden(self.samples[cell], self.samples[exemplar])
            })
        };
        only(fitting.iter().filter(matches).copied())
    }

    /// Tells the empty tiles that are zeros from those that are covered.
    fn find_zeros(&mut self) {
        let mut open =
            self.exemplars(self.seen.cells_where(|seen| seen.count().is_some()).collect());
        let (mut possible, mut impossible) = (Vec::new(), Vec::new());
        for region in self.blank_regions() {
            let is_beside = |cell: &&Cell, test: fn(Seen) -> bool| {
                self.size().neighbours(**cell).any(|other| test(self.seen[other]))
            };
            let beside = |test| region.iter().filter(|cell| is_beside(cell, test)).count();
            let counts = beside(|seen| seen.count().is_some());
            let covers = beside(|seen| matches!(seen, Seen::Flag | Seen::Mine | Seen::Marked));
            if counts > 4 * covers && self.fits(&region, 0) {
                &mut possible
            } else {
                &mut impossible
            }
            .push(region);
        }

        // A region that looks open is treated as open even if it conflicts with the counts, or it
        // would hide a misread count.
        let (misfits, covered): (Vec<_>, Vec<_>) =
            impossible.into_iter().partition(|region| self.rim_distance(region, &open) < SAME_RIM);
        let covered = covered.concat();
        possible.extend(misfits);
        possible.sort_by_key(|region| std::cmp::Reverse(region.len()));
        let mut has_zeros = false;
        for region in possible {
            let mut near = covered.clone();
            near.sort_by_key(|cell| cell.distance(region[0]));
            near.truncate(MAX_EXEMPLARS);
            let to_covered = self
                .rim_distance(&region, &near)
                .min(self.rim_distance(&region, &self.exemplars(covered.clone())));
            let to_open = self.rim_distance(&region, &open);
            let seen = if to_covered < LIKE_RIM && 1.3 * to_covered < to_open {
                Seen::Blank
            } else if 1.3 * to_open < to_covered && to_open < LIKE_RIM
                || region.len() >= 10 && to_covered > SAME_RIM
                || !has_zeros && region.len() > 2 && to_covered >= LIKE_RIM
            {
                Seen::Count(0)
            } else {
                Seen::Doubtful
            };
            self.set(&region, seen);
            if seen == Seen::Count(0) && open.len() < 4 * MAX_EXEMPLARS {
                has_zeros = true;
                open.extend(self.exemplars(region));
            }
        }
    }

    /// Returns the connected sets of empty tiles that look alike. Each is all zeros or all covered,
    /// since a zero opens its neighbours.
    fn blank_regions(&self) -> Vec<Vec<Cell>> {
        let mut left = self.seen.map(|seen| seen == Seen::Blank);
        let mut regions = Vec::new();
        for first in self.size().cells() {
            let mut region = Vec::from_iter(std::mem::take(&mut left[first]).then_some(first));
            let mut next = 0;
            while let Some(&cell) = region.get(next) {
                next += 1;
                for other in self.size().neighbours(cell) {
                    if left[other]
                        && self.samples[cell].rim.distance(&self.samples[other].rim) < LIKE_RIM
                    {
                        left[other] = false;
                        region.push(other);
                    }
                }
            }
            regions.extend((!region.is_empty()).then_some(region));
        }
        regions
    }

    /// Picks at most [`MAX_EXEMPLARS`] of the cells, evenly spaced.
    fn exemplars(&self, cells: Vec<Cell>) -> Vec<Cell> {
        cells.iter().copied().step_by(cells.len().div_ceil(MAX_EXEMPLARS).max(1)).collect()
    }

    /// Returns how far a typical cell of the region is from the exemplar whose rim is most like its
    /// own.
    fn rim_distance(&self, region: &[Cell], exemplars: &[Cell]) -> f32 {
        let nearest = |&cell: &Cell| {
            let distances = exemplars
                .iter()
                .map(|&exemplar| self.samples[cell].rim.distance(&self.samples[exemplar].rim));
            distances.fold(f32::INFINITY, f32::min)
        };
        let mut distances: Vec<_> =
            region.iter().step_by(region.len().div_ceil(7)).map(nearest).collect();
        distances.sort_by(f32::total_cmp);
        distances[distances.len() / 2]
    }

    /// Returns whether the counts near those cells have a layout if each of the cells shows
    /// `count`.
    fn fits(&mut self, cells: &[Cell], count: u8) -> bool {
        let before: Vec<_> = cells.iter().map(|&cell| self.seen[cell]).collect();
        self.set(cells, Seen::Count(count));
        let fits = self.has_layout_near(cells);
        cells.iter().zip(before).for_each(|(&cell, seen)| self.seen[cell] = seen);
        fits
    }

    /// Returns whether the rectangle round those cells has a layout, whatever lies outside it.
    fn has_layout_near(&mut self, cells: &[Cell]) -> bool {
        const MARGIN: u16 = 3;
        let size = self.size();
        let span = |part: fn(&Cell) -> u16, limit: usize| {
            let (low, high) = (cells.iter().map(part).min(), cells.iter().map(part).max());
            low.unwrap_or(0).saturating_sub(MARGIN)
                ..(high.unwrap_or(0) + MARGIN + 1).min(limit as u16)
        };
        let (rows, cols) = (span(|cell| cell.row, size.rows()), span(|cell| cell.col, size.cols()));
        let inner = [
            (Side::Top, rows.start > 0),
            (Side::Bottom, usize::from(rows.end) < size.rows()),
            (Side::Left, cols.start > 0),
            (Side::Right, usize::from(cols.end) < size.cols()),
        ];
        let cut = inner.iter().filter(|(side, is_inner)| *is_inner || self.cut.contains(side));
        let cut: Vec<_> = cut.map(|&(side, _)| side).collect();
        let window = Size::new(rows.len(), cols.len()).expect("it is a part of the board");
        let count =
            |cell: Cell| self.seen[Cell::new(rows.start + cell.row, cols.start + cell.col)].count();
        let counts = Grid::from_values(window, window.cells().map(count).collect());
        self.solver.check_counts(&Position::new(counts, 0).with_cut(&cut)).is_ok()
    }

    /// Returns a count that no layout meets, if the board is cut at those sides.
    fn conflict(&mut self, cut: &[Side]) -> Option<Cell> {
        let position = Position::new(self.seen.map(Seen::count), 0).with_cut(cut);
        match self.solver.check_counts(&position) {
            Err(Impossible::Count(cell)) => Some(cell),
            _ => None,
        }
    }

    /// Makes the reading consistent with some layout, by marking sides as cut if that is enough, or
    /// else by marking counts as doubtful.
    fn resolve_conflicts(&mut self) -> Result<(), Rejection> {
        let (known, mut conflicts) = (self.cut.clone(), 0);
        while let Some(cell) = self.conflict(&known) {
            let mut cut = Side::ALL.to_vec();
            if self.conflict(&cut).is_none() {
                for side in cut.clone().into_iter().filter(|side| !known.contains(side)) {
                    let fewer: Vec<_> =
                        cut.iter().copied().filter(|&other| other != side).collect();
                    if self.conflict(&fewer).is_none() {
                        cut = fewer;
                    }
                }
                self.cut = cut;
                break;
            }
            conflicts += 1;
            if conflicts > MAX_CONFLICTS {
                return Err(Rejection::NoLayout(cell));
            }
            let cell = self.conflict(&cut).unwrap_or(cell);
            self.doubt_suspects(cell);
        }
        Ok(())
    }

    /// Marks an unsatisfiable count as doubtful, together with each nearby count that could be the
    /// misread one.
    fn doubt_suspects(&mut self, conflict: Cell) {
        let mut suspects = vec![conflict];
        if !self.has_layout_near(&[conflict]) {
            for cell in self.size().cells().filter(|cell| cell.distance(conflict) <= 2) {
                let seen = std::mem::replace(&mut self.seen[cell], Seen::Doubtful);
                suspects.extend(
                    (seen.count().is_some() && self.has_layout_near(&[conflict])).then_some(cell),
                );
                self.seen[cell] = seen;
            }
        }
        self.set(&suspects, Seen::Doubtful);
    }

    /// A cell beside a zero is open, so a doubtful one gets its count if only one fits. One that
    /// looks covered becomes doubtful.
    fn settle_beside_zeros(&mut self) {
        for cell in self.size().cells() {
            let is_beside_zero =
                self.size().neighbours(cell).any(|other| self.seen[other] == Seen::Count(0));
            if is_beside_zero && self.seen[cell].count().is_none() {
                let was_doubtful = self.seen[cell] == Seen::Doubtful;
                let count =
                    only((0..=8).filter(|&count| was_doubtful && self.fits(&[cell], count)));
                self.seen[cell] = count.map_or(Seen::Doubtful, Seen::Count);
            }
        }
    }

    /// Refuses a board with too many doubtful cells, or with empty tiles that are too unlike.
    fn check_legible(&self) -> Result<(), Rejection> {
        let clashes = |&cell: &Cell| {
            let is_unlike = |other: Cell| {
                distance(self.samples[cell].background, self.samples[other].background) > 100.0
            };
            self.size()
                .neighbours(cell)
                .any(|other| self.seen[other] == Seen::Blank && is_unlike(other))
        };
        let clashing = self.seen.cells_where(|seen| seen == Seen::Blank).filter(clashes).count();
        let doubtful = self.seen.cells_where(|seen| seen == Seen::Doubtful).count();
        let read =
            self.seen.cells_where(|seen| !matches!(seen, Seen::Blank | Seen::Doubtful)).count();
        if doubtful > 2 + read / 5 || clashing > 9 + self.size().area() / 10 {
            return Err(Rejection::Illegible(doubtful + clashing));
        }
        Ok(())
    }
}

/// Returns the item, if there is exactly one.
fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
