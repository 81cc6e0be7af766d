//! Finds the board: which lattice it lies on, which of its cells it fills, and where it may go on.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use image::RgbImage;
use rustc_hash::FxHashMap;

use super::glyph::{Network, Shape};
use super::lattice::{Area, Candidate, Edges, Lattice};
use super::patch::{Colour, Patch, SIDE, distance};
use super::sample::{Sample, likeliest};
use crate::board::Side;

/// A board needs at least this many rows, and this many columns.
const MIN_CELLS_PER_SIDE: usize = 3;
/// A board stops growing past this many cells, which bounds the work.
pub const MAX_CELLS: usize = 20_000;
/// A board needs at least this merit, which is that of 25 empty tiles, or of fewer with some
/// digits.
const MIN_MERIT: f32 = 25.0;
/// At most this many lattices are tried.
const MAX_CANDIDATES: usize = 8;
/// The share of a cell that may lie outside the picture.
const MAX_OVERHANG: f32 = 0.1;
/// A seam between two tiles needs at least this contrast.
const MIN_SEAM: f32 = 6.0;
/// The edge of a bar that may hide part of the board needs at least this contrast.
const MIN_BAR_EDGE: f32 = 30.0;
/// Two backgrounds this close are one colour.
const SAME_COLOUR: f32 = 12.0;
/// The share of a line's cells that must be tiles for it to join the board.
const MIN_TILE_SHARE: f32 = 0.6;

/// A cell of a lattice: its column, then its row.
type Place = [i32; 2];
/// A rectangle of cells: its columns, then its rows.
type Block = [Range<i32>; 2];

/// The cells of the board in a picture.
pub struct Board {
    /// The lattice's cell `[0, 0]` is the board's top left.
    pub lattice: Lattice,
    pub rows: usize,
    pub cols: usize,
    /// The samples are in row order.
    pub samples: Vec<Rc<Sample>>,
    /// The sides past which more tiles can be seen.
    pub continued: Vec<Side>,
    /// The sides at which no frame can be seen, so that more tiles may lie past them.
    pub unframed: Vec<Side>,
}

/// Returns the likeliest board in the picture.
pub fn find(image: &RgbImage, network: &Network) -> Option<Board> {
    let edges = Edges::new(image);
    let mut best: Option<(Survey, Block, f32)> = None;
    let mut tried = 0;
    for candidate in edges.candidates() {
        if best.as_ref().is_some_and(|(survey, block, _)| survey.explains(block, &candidate)) {
            continue;
        }
        let found = settle(image, network, &edges, &candidate);
        if let Some((survey, block)) = found {
            let merit = survey.merit(&block);
            // Of two lattices that fit one board, the finer has more cells, so their size counts too.
            let score = merit * survey.lattice.pitch[0];
            if merit >= MIN_MERIT && best.as_ref().is_none_or(|(.., best)| score > *best) {
                best = Some((survey, block, score));
            }
        }
        tried += 1;
        if tried == MAX_CANDIDATES {
            break;
        }
    }
    best.map(|(survey, block, _)| survey.board(&block))
}

/// Grows a board on a candidate's lattice, and fits the lattice to it again until neither moves.
fn settle<'a>(
    image: &'a RgbImage,
    network: &'a Network,
    edges: &Edges,
    candidate: &Candidate,
) -> Option<(Survey<'a>, Block)> {
    let mut survey = Survey::new(image, network, edges.fit(&candidate.area, candidate.period));
    let mut block = survey.grow(survey.seed(&candidate.core)?);
    for _ in 0..3 {
        if block.iter().any(|span| span.len() < MIN_CELLS_PER_SIDE) {
            return None;
        }
        let lattice = edges.fit(&survey.area(&block, 0.2), candidate.period);
        if survey.drift(&block, &lattice) < 0.05 {
            break;
        }
        let area = survey.area(&block, 0.0);
        survey = Survey::new(image, network, lattice);
        let core = [0, 1].map(|axis| {
            candidate.core[axis].start.max(area[axis].start)
                ..candidate.core[axis].end.min(area[axis].end)
        });
        block = survey.grow(survey.seed(&core)?);
    }
    block.iter().all(|span| span.len() >= MIN_CELLS_PER_SIDE).then_some((survey, block))
}

/// The cells of one lattice, each sampled when it is first asked for.
struct Survey<'a> {
    image: &'a RgbImage,
    network: &'a Network,
    lattice: Lattice,
    /// The cells that are in the picture.
    whole: Block,
    samples: RefCell<FxHashMap<Place, Rc<Sample>>>,
}

/// How a board's tiles have looked so far.
struct Palette {
    /// A seam fainter than this is noise, or none at all.
    min_seam: f32,
    /// The backgrounds of tiles that join their neighbours with no seam.
    seamless: Vec<Colour>,
    /// The backgrounds of digits.
    open: Vec<Colour>,
}

fn has_colour(colours: &[Colour], colour: Colour) -> bool {
    colours.iter().any(|&other| distance(colour, other) < SAME_COLOUR)
}

impl<'a> Survey<'a> {
    fn new(image: &'a RgbImage, network: &'a Network, lattice: Lattice) -> Self {
        let size = [image.width() as usize, image.height() as usize];
        let whole = [0, 1].map(|axis| lattice.cells_in(axis, &(0..size[axis]), MAX_OVERHANG));
        Self { image, network, lattice, whole, samples: RefCell::default() }
    }

    fn sample(&self, place: Place) -> Rc<Sample> {
        let take = || {
            let patch = Patch::sample(self.image, self.lattice.corner(place), self.lattice.pitch);
            Rc::new(Sample::new(patch, self.network))
        };
        self.samples.borrow_mut().entry(place).or_insert_with(take).clone()
    }

    /// Returns the cell's neighbours along an axis that are in the block, each with the seam
    /// between them.
    fn seams(
        &self,
        place: Place,
        axis: usize,
        block: &Block,
    ) -> impl Iterator<Item = (Rc<Sample>, f32)> {
        let others = [-1, 1].map(|by| moved(place, axis, by));
        others.into_iter().filter(move |other| block[axis].contains(&other[axis])).map(
            move |other| {
                let seam = self.sample(place.min(other)).seam(&self.sample(place.max(other)), axis);
                (self.sample(other), seam)
            },
        )
    }

    /// Returns whether a cell is a tile with a seam along an axis. Art that the network does not
    /// know counts if it repeats.
    fn has_seam(&self, place: Place, axis: usize, block: &Block, min_seam: f32) -> bool {
        let sample = self.sample(place);
        self.seams(place, axis, block).any(|(other, seam)| {
            let repeats =
                || other.shape == Shape::Other && other.rim.distance(&sample.rim) < seam / 4.0;
            seam >= min_seam && (sample.shape != Shape::Other || repeats())
        })
    }

    /// Returns the rectangle in an area that is most surely a piece of a board.
    fn seed(&self, area: &Area) -> Option<Block> {
        let block = [0, 1].map(|axis| self.lattice.cells_in(axis, &area[axis], MAX_OVERHANG));
        let score = |place| {
            let sample = self.sample(place);
            if is_sure_digit(&sample)
                || [0, 1].iter().all(|&axis| self.has_seam(place, axis, &block, MIN_SEAM))
            {
                1.0
            } else if sample.shape == Shape::Other {
                -1.0
            } else {
                -0.3
            }
        };
        let rows: Vec<Vec<f32>> =
            block[1].clone().map(|y| block[0].clone().map(|x| score([x, y])).collect()).collect();

        // This is Kadane's search for the rectangle with the largest sum.
        let (mut best, mut best_sum) = (None, 3.0);
        for (index, top) in block[1].clone().enumerate() {
            let mut columns = vec![0.0; block[0].len()];
            for (bottom, row) in (top..).zip(&rows[index..]) {
                columns.iter_mut().zip(row).for_each(|(column, score)| *column += score);
                let (mut left, mut sum) = (block[0].start, 0.0);
                for (right, column) in block[0].clone().zip(&columns) {
                    if sum <= 0.0 {
                        (left, sum) = (right, 0.0);
                    }
                    sum += column;
                    if sum > best_sum && right > left && bottom > top {
                        (best, best_sum) = (Some([left..right + 1, top..bottom + 1]), sum);
                    }
                }
            }
        }
        best
    }

    /// Adds rows and columns of tiles to a block until none is left.
    fn grow(&self, mut block: Block) -> Block {
        let seams =
            places(&block).flat_map(|place| self.seams(place, 0, &block).map(|(_, seam)| seam));
        let mut seams: Vec<_> = seams.collect();
        seams.sort_by(f32::total_cmp);
        let min_seam = MIN_SEAM.max(seams[seams.len() / 2] / 5.0).min(4.0 * MIN_SEAM);
        let mut palette = Palette { min_seam, seamless: Vec::new(), open: Vec::new() };
        self.learn(&mut palette, &block, &block);
        loop {
            let before = block.clone();
            for side in Side::ALL {
                let (axis, line) = (axis_of(side), beyond(&block, side));
                if self.whole[axis].contains(&line[axis].start)
                    && block[0].len() * block[1].len() <= MAX_CELLS
                    && self.is_board_line(&block, side, &palette)
                {
                    block[axis] = block[axis].start.min(line[axis].start)
                        ..block[axis].end.max(line[axis].end);
                    self.learn(&mut palette, &line, &block);
                }
            }
            if block == before {
                return block;
            }
        }
    }

    /// Adds the colours of a part of the block to the palette.
    fn learn(&self, palette: &mut Palette, part: &Block, block: &Block) {
        for place in places(part) {
            let sample = self.sample(place);
            if is_sure_digit(&sample) && !has_colour(&palette.open, sample.background) {
                palette.open.push(sample.background);
            }
            let is_seamless =
                |axis| self.seams(place, axis, block).any(|(_, seam)| seam < palette.min_seam);
            if !has_colour(&palette.seamless, sample.background)
                && (is_seamless(0) || is_seamless(1))
            {
                palette.seamless.push(sample.background);
            }
        }
    }

    /// Returns whether the line of cells just past a side is more of the board.
    fn is_board_line(&self, block: &Block, side: Side, palette: &Palette) -> bool {
        let (axis, line) = (axis_of(side), beyond(block, side));
        let (mut tiles, mut is_proved, mut clashes) = (0, false, 0);
        // A flat game's covered cells look like a plain frame, until a count needs mines in them.
        // The counts at the line's ends may have their mines past the other sides.
        let mut middle = places(&line).take(line[1 - axis].len() - 1).skip(1);
        let cover = middle.find_map(|place| {
            let (sample, inner) = (self.sample(place), moved(place, axis, -outward(side)));
            let is_flat = has_colour(&palette.seamless, self.sample(inner).background);
            let zeros = if is_flat { &palette.open[..] } else { &[] };
            (sample.shape == Shape::Blank && self.lacks_mines(inner, block, zeros))
                .then_some(sample.background)
        });
        let is_flat =
            |colour| has_colour(&palette.seamless, colour) || has_colour(cover.as_slice(), colour);
        for place in places(&line) {
            let (sample, inner) =
                (self.sample(place), self.sample(moved(place, axis, -outward(side))));
            if self.has_seam(place, 1 - axis, &line, palette.min_seam) {
                (tiles, is_proved) = (tiles + 1, true);
            } else if sample.shape != Shape::Other && is_flat(sample.background) {
                // A flat game's zeros may look like the page round it, so they prove nothing.
                let is_zero =
                    sample.shape == Shape::Blank && has_colour(&palette.open, sample.background);
                let is_beside_cover = match inner.shape {
                    Shape::Blank => {
                        distance(inner.background, sample.background) > 2.0 * SAME_COLOUR
                    }
                    shape => shape == Shape::Flag,
                };
                tiles += 1;
                is_proved |= !is_zero;
                clashes += usize::from(is_zero && is_beside_cover);
            }
        }
        is_proved && clashes < 2 && tiles as f32 >= MIN_TILE_SHARE * line[1 - axis].len() as f32
    }

    /// Returns whether a cell's count is more than its neighbours in the block could hold. An empty
    /// tile with one of the colours of `zeros` holds none.
    fn lacks_mines(&self, [x, y]: Place, block: &Block, zeros: &[Colour]) -> bool {
        let (Shape::Digit(count), 0.9..) = likeliest(&self.sample([x, y]).chances) else {
            return false;
        };
        let could_be_mine = |place: &Place| {
            let sample = self.sample(*place);
            match sample.shape {
                Shape::Blank => !has_colour(zeros, sample.background),
                shape => !matches!(shape, Shape::Digit(_)),
            }
        };
        let is_inside = |[x, y]: &Place| block[0].contains(x) && block[1].contains(y);
        places(&[x - 1..x + 2, y - 1..y + 2]).filter(is_inside).filter(could_be_mine).count()
            < count.into()
    }

    /// Scores how much a block looks like a board. Digits score highest.
    fn merit(&self, block: &Block) -> f32 {
        let is_bordered = |place| {
            [0, 1]
                .iter()
                .all(|&axis| self.seams(place, axis, block).all(|(_, seam)| seam >= MIN_SEAM))
        };
        let merit = |place| match likeliest(&self.sample(place).chances) {
            (Shape::Other, _) => -2.0,
            (Shape::Digit(_), 0.9..) => 10.0,
            (Shape::Blank, _) if !is_bordered(place) => 0.0,
            _ => 1.0,
        };
        places(block).map(merit).sum()
    }

    /// Returns whether a candidate is only a harmonic of a board that has already been found.
    fn explains(&self, block: &Block, candidate: &Candidate) -> bool {
        let area = self.area(block, 1.0);
        let cells = (block[0].len() * block[1].len()) as f32;
        let holds = |axis: usize| {
            area[axis].contains(&candidate.core[axis].start.midpoint(candidate.core[axis].end))
        };
        let is_coarser = candidate.period > 0.9 * self.lattice.pitch[0];
        holds(0) && holds(1) && cells >= 25.0 && (is_coarser || self.merit(block) > 2.0 * cells)
    }

    /// Returns the pixels of a block, with a margin of that many cells.
    fn area(&self, block: &Block, margin: f32) -> Area {
        let size = [self.image.width() as usize, self.image.height() as usize];
        [0, 1].map(|axis| {
            let pixel = |cell: f32| self.lattice.origin[axis] + cell * self.lattice.pitch[axis];
            let ends = [block[axis].start as f32 - margin, block[axis].end as f32 + margin];
            let [start, end] = ends.map(|cell| (pixel(cell).round() as usize).min(size[axis]));
            start..end
        })
    }

    /// Returns how far the block's corners are from those of another lattice, in cells.
    fn drift(&self, block: &Block, other: &Lattice) -> f32 {
        let corners = [[block[0].start, block[1].start], [block[0].end, block[1].end]];
        let offsets = corners.iter().flat_map(|&place| {
            let corner = self.lattice.corner(place);
            [0, 1].map(|axis| (corner[axis] - other.origin[axis]) / other.pitch[axis])
        });
        offsets.map(|offset| (offset - offset.round()).abs()).fold(0.0, f32::max)
    }

    fn board(&self, block: &Block) -> Board {
        let origin = self.lattice.corner([block[0].start, block[1].start]);
        let sides = |test: fn(&Self, &Block, Side) -> bool| {
            Side::ALL.into_iter().filter(|&side| test(self, block, side)).collect()
        };
        Board {
            lattice: Lattice { origin, ..self.lattice },
            rows: block[1].len(),
            cols: block[0].len(),
            samples: places(block).map(|place| self.sample(place)).collect(),
            continued: sides(Self::is_continued),
            unframed: sides(Self::is_unframed),
        }
    }

    /// Returns how much of the picture lies past a side, in cells.
    fn room(&self, block: &Block, side: Side) -> f32 {
        let axis = axis_of(side);
        let size = [self.image.width(), self.image.height()][axis] as f32;
        let start = self.lattice.corner([block[0].start, block[1].start])[axis];
        let end = self.lattice.corner([block[0].end, block[1].end])[axis];
        (if outward(side) < 0 { start } else { size - end }) / self.lattice.pitch[axis]
    }

    /// Returns whether the seams between the tiles run on past a side, or flat tiles do.
    fn is_continued(&self, block: &Block, side: Side) -> bool {
        let (axis, line) = (axis_of(side), beyond(block, side));
        let sliver = if outward(side) < 0 { SIDE - 8..SIDE - 4 } else { 4..8 };
        let runs_on = |&place: &Place| {
            let (next, inner) = (moved(place, 1 - axis, 1), moved(place, axis, -outward(side)));
            let seam =
                |a, b, breadth| self.sample(a).seam_within(&self.sample(b), 1 - axis, breadth);
            let inner_seam = seam(inner, moved(inner, 1 - axis, 1), 8..SIDE - 8);
            if inner_seam >= MIN_SEAM {
                return seam(place, next, sliver.clone()) > MIN_SEAM.max(inner_seam / 4.0);
            }
            self.sample(place.min(inner)).seam(&self.sample(place.max(inner)), axis) < MIN_SEAM
                && self.room(block, side) < 1.0
        };
        let joints = line[1 - axis].len() - 1;
        self.room(block, side) > 0.15
            && 2 * places(&line).take(joints).filter(runs_on).count() >= joints
    }

    /// Returns whether the picture ends at a side, or a bar that is wider than the board lies along
    /// it.
    fn is_unframed(&self, block: &Block, side: Side) -> bool {
        let (axis, line) = (axis_of(side), beyond(block, side));
        let along = &line[1 - axis];
        let past_ends = [along.start - 3, along.start - 2, along.end + 1, along.end + 2];
        let shown = past_ends.into_iter().filter(|at| self.whole[1 - axis].contains(at));
        let has_edge = |at| {
            let mut place = [line[axis].start; 2];
            place[1 - axis] = at;
            let inner = moved(place, axis, -outward(side));
            self.sample(place.min(inner)).seam(&self.sample(place.max(inner)), axis) > MIN_BAR_EDGE
        };
        self.room(block, side) < 0.25 || shown.clone().count() >= 2 && shown.clone().all(has_edge)
    }
}

fn is_sure_digit(sample: &Sample) -> bool {
    matches!(likeliest(&sample.chances), (Shape::Digit(_), 0.9..))
}

/// Returns the axis that crosses a side.
fn axis_of(side: Side) -> usize {
    usize::from(matches!(side, Side::Top | Side::Bottom))
}

/// Returns the direction along its axis that leads out through a side.
fn outward(side: Side) -> i32 {
    if matches!(side, Side::Top | Side::Left) { -1 } else { 1 }
}

fn moved(mut place: Place, axis: usize, by: i32) -> Place {
    place[axis] += by;
    place
}

/// Returns the line of cells just past a side of a block.
fn beyond(block: &Block, side: Side) -> Block {
    let (axis, mut line) = (axis_of(side), block.clone());
    let at = if outward(side) < 0 { block[axis].start - 1 } else { block[axis].end };
    line[axis] = at..at + 1;
    line
}

/// Returns a block's cells, in row order.
fn places([across, down]: &Block) -> impl Iterator<Item = Place> {
    down.clone().flat_map(move |y| across.clone().map(move |x| [x, y]))
}
