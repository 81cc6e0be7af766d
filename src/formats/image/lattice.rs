//! Finds the lattices that a board may lie on, from where a picture's edges repeat.

use std::f32::consts::TAU;
use std::ops::Range;

use image::RgbImage;

/// Edges are summed over strips this many pixels wide, which favours straight lines over noise.
const STRIP: usize = 4;
/// The side of a window in which a period is sought, in samples. Each scale doubles a sample.
const WINDOW: usize = 96;
/// The periods that are sought in a window, in samples.
const PERIODS: Range<usize> = 9..21;
/// A window votes for a period if its edges correlate this well along both axes.
const MIN_CORRELATION: f32 = 0.2;
/// Two periods are the same if they differ by less than this share.
const PERIOD_TOLERANCE: f32 = 0.05;

/// A rectangle of pixels: its span across, then its span down.
pub type Area = [Range<usize>; 2];

/// Equal cells that fill the plane. Each array is across, then down, in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    /// The top left corner of cell `[0, 0]`.
    pub origin: [f32; 2],
    pub pitch: [f32; 2],
}

impl Lattice {
    pub fn corner(&self, place: [i32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| self.origin[axis] + place[axis] as f32 * self.pitch[axis])
    }

    /// Returns the cells along an axis that lie in a span of pixels, or overhang it by at most
    /// `slack` cells.
    pub fn cells_in(&self, axis: usize, span: &Range<usize>, slack: f32) -> Range<i32> {
        let place = |pixel: usize| (pixel as f32 - self.origin[axis]) / self.pitch[axis];
        (place(span.start) - slack).ceil() as i32..(place(span.end) + slack).floor() as i32
    }
}

/// A part of the picture that repeats with one period along both axes.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub period: f32,
    pub area: Area,
    /// The window in it that repeats best.
    pub core: Area,
    weight: f32,
}

/// The strength of the picture's vertical edges, and of its horizontal ones.
pub struct Edges {
    size: [usize; 2],
    /// For each axis, the running totals of the strips that lie along it, one strip after another.
    totals: [Vec<f32>; 2],
}

impl Edges {
    pub fn new(image: &RgbImage) -> Self {
        let size = [image.width() as usize, image.height() as usize];
        let strides = [3, 3 * size[0]];
        let totals = [0, 1].map(|axis| {
            let (length, strips) = (size[axis], size[1 - axis] / STRIP);
            let (along, across) = (strides[axis], strides[1 - axis]);
            let mut totals = vec![0.0; (strips + 1) * length];
            for strip in 0..strips {
                let pixels = &image.as_raw()[strip * STRIP * across..];
                let colour = |at: usize| {
                    (0..STRIP).fold([0; 3], |sum, step| {
                        let pixel = &pixels[at * along + step * across..][..3];
                        [0, 1, 2].map(|channel| sum[channel] + i32::from(pixel[channel]))
                    })
                };
                let (before, after) = totals[strip * length..].split_at_mut(length);
                let mut last = [colour(0); 2];
                for at in 1..length {
                    // A step over two pixels does not see a GIF's dithering.
                    let next = colour(at);
                    let step: i32 = (0..3).map(|c| (next[c] - last[0][c]).abs()).sum();
                    // The square root lets a faint grid count beside bold text, and the threshold
                    // drops noise.
                    after[at] = before[at] + ((step - 3 * STRIP as i32).max(0) as f32).sqrt();
                    last = [last[1], next];
                }
            }
            totals
        });
        Self { size, totals }
    }

    /// Returns the parts of the picture that repeat, those with the most cells first.
    pub fn candidates(&self) -> Vec<Candidate> {
        let mut votes = Vec::new();
        let fits = |scale: &usize| 3 * PERIODS.start * scale <= self.size[0].min(self.size[1]);
        for scale in (0..).map(|level| 1 << level).take_while(fits) {
            let [across, down] = self.size.map(|length| windows(length, WINDOW * scale));
            for area in down.iter().flat_map(|y| across.iter().map(|x| [x.clone(), y.clone()])) {
                votes.extend(self.votes(area, scale));
            }
        }
        votes.sort_by(|a, b| b.weight.total_cmp(&a.weight));

        let mut candidates = Vec::new();
        while !votes.is_empty() {
            let mut candidate = votes.remove(0);
            while let Some(index) = votes.iter().position(|vote| candidate.agrees_with(vote)) {
                candidate.absorb(&votes.remove(index));
            }
            candidates.push(candidate);
        }
        candidates.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        candidates
    }

    /// Returns the lattice with about that period that fits an area best.
    pub fn fit(&self, area: &Area, period: f32) -> Lattice {
        let pitch = [0, 1].map(|axis| best_period(&self.profile(axis, area), period));
        Lattice { origin: [0, 1].map(|axis| self.phase(axis, area, pitch)), pitch }
    }

    /// Returns how much edge there is before each pixel along an axis, over the area's whole
    /// breadth.
    fn profile(&self, axis: usize, area: &Area) -> Vec<f32> {
        let totals =
            |pixel| &self.totals[axis][pixel / STRIP * self.size[axis]..][area[axis].clone()];
        let (first, last) = (totals(area[1 - axis].start), totals(area[1 - axis].end));
        first.iter().zip(last).map(|(first, last)| last - first).collect()
    }

    /// Casts one vote for each period at which a window's edges repeat.
    fn votes(&self, area: Area, scale: usize) -> Vec<Candidate> {
        let [across, down] = [0, 1].map(|axis| {
            let profile = self.profile(axis, &area);
            autocorrelation(
                &profile.chunks_exact(scale).map(|run| run.iter().sum()).collect::<Vec<_>>(),
            )
        });
        let both = |lag: usize| across[lag] + down[lag];
        let vote = |lag: usize| {
            let (before, peak, after) = (both(lag - 1), both(lag), both(lag + 1));
            let correlation = across[lag].min(down[lag]);
            let is_echo = (3..=lag.div_ceil(2)).any(|shorter| both(shorter) > 0.9 * peak);
            (correlation > MIN_CORRELATION && peak > before && peak >= after && !is_echo).then(
                || Candidate {
                    period: (lag as f32 + (before - after) / (2.0 * (before + after - 2.0 * peak)))
                        * scale as f32,
                    area: area.clone(),
                    core: area.clone(),
                    weight: correlation.powi(3) * scale as f32,
                },
            )
        };
        PERIODS.filter_map(vote).collect()
    }

    /// Finds the offset at which cells begin along an axis. It relies on a border spanning a cell's
    /// whole breadth, which a glyph does not.
    fn phase(&self, axis: usize, area: &Area, pitch: [f32; 2]) -> f32 {
        const BANDS: usize = 8;
        const BINS: usize = 32;
        let bin = |axis: usize, pixel: usize, bins: usize| {
            ((pixel as f32 / pitch[axis]).fract() * bins as f32) as usize % bins
        };
        let mut bands = [(); BANDS].map(|()| (0.0, vec![0.0; area[axis].len()]));
        for strip in area[1 - axis].start.div_ceil(STRIP)..area[1 - axis].end / STRIP {
            let mut area = area.clone();
            area[1 - axis] = strip * STRIP..(strip + 1) * STRIP;
            let (strips, sums) = &mut bands[bin(1 - axis, strip * STRIP, BANDS)];
            *strips += 1.0;
            sums.iter_mut().zip(self.profile(axis, &area)).for_each(|(sum, edge)| *sum += edge);
        }
        let mut folded = vec![Vec::new(); BINS];
        let mut turns = [[0.0; 2]; BINS];
        for (strips, sums) in bands.iter().filter(|(strips, _)| *strips > 0.0) {
            let mut bins = [0.0; BINS];
            for (pixel, sum) in area[axis].clone().zip(sums) {
                bins[bin(axis, pixel, BINS)] += sum / strips;
            }
            folded.iter_mut().zip(bins).for_each(|(bands, edge)| bands.push(edge));
        }
        let mut pixels = [0.0f32; BINS];
        for pixel in area[axis].clone() {
            let (index, (sin, cos)) =
                (bin(axis, pixel, BINS), libm::sincosf(TAU * pixel as f32 / pitch[axis]));
            turns[index] = [turns[index][0] + cos, turns[index][1] + sin];
            pixels[index] += 1.0;
        }
        let mut sum = [0.0; 2];
        for ((mut bands, turn), pixels) in folded.into_iter().zip(turns).zip(pixels) {
            bands.sort_by(f32::total_cmp);
            let line = bands.iter().take(bands.len().div_ceil(3)).sum::<f32>() / pixels.max(1.0);
            sum = [0, 1].map(|part| sum[part] + line * line * turn[part]);
        }
        // An edge is recorded at the pixel after it, and again at the next.
        libm::atan2f(sum[1], sum[0]) / TAU * pitch[axis] - 0.5
    }
}

impl Candidate {
    fn agrees_with(&self, vote: &Self) -> bool {
        let overlap = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
        (vote.period / self.period - 1.0).abs() < PERIOD_TOLERANCE
            && self.area.iter().zip(&vote.area).all(|(a, b)| overlap(a, b))
    }

    fn absorb(&mut self, vote: &Self) {
        self.weight += vote.weight;
        self.period += (vote.period - self.period) * vote.weight / self.weight;
        for (span, other) in self.area.iter_mut().zip(&vote.area) {
            *span = span.start.min(other.start)..span.end.max(other.end);
        }
    }
}

/// Spans of that size that cover a length and overlap by at least half.
fn windows(length: usize, size: usize) -> Vec<Range<usize>> {
    let size = size.min(length);
    let steps = (2 * (length - size)).div_ceil(size);
    let starts = (0..=steps).map(|step| (length - size) * step / steps.max(1));
    starts.map(|start| start..start + size).collect()
}

/// Returns how well a profile matches itself at each lag up to the longest period, from -1 to 1.
fn autocorrelation(profile: &[f32]) -> [f32; PERIODS.end + 1] {
    let mut correlations = [0.0; PERIODS.end + 1];
    // Smoothing lets a period fall between samples, and slopes leave out what varies slowly.
    let slopes: Vec<_> = profile.windows(4).map(|run| run[2] + run[3] - run[0] - run[1]).collect();
    // The square root keeps one strong line, such as a window's frame, from outweighing all the
    // others.
    let slopes: Vec<_> = slopes.iter().map(|slope| slope.abs().sqrt().copysign(*slope)).collect();
    let dot = |lag: usize| slopes.iter().zip(&slopes[lag..]).map(|(a, b)| a * b).sum::<f32>();
    let energy = dot(0);
    if energy > 0.0 {
        for lag in (1..=PERIODS.end).filter(|lag| 2 * lag < slopes.len()) {
            correlations[lag] =
                dot(lag) / energy * slopes.len() as f32 / (slopes.len() - lag) as f32;
        }
    }
    correlations
}

/// Returns the period near `guess` whose harmonics hold the most of a profile's power.
fn best_period(profile: &[f32], guess: f32) -> f32 {
    let mean = profile.iter().sum::<f32>() / profile.len() as f32;
    let harmonics = (guess as usize / 3).clamp(2, 8);
    let power = |period: f32| {
        // This is Goertzel's recurrence, for all the harmonics at once.
        let factors: [f32; 8] =
            std::array::from_fn(|index| 2.0 * libm::cosf(TAU * (index + 1) as f32 / period));
        let (mut last, mut before) = ([0.0; 8], [0.0; 8]);
        for value in profile {
            let next = std::array::from_fn(|i| value - mean + factors[i] * last[i] - before[i]);
            (before, last) = (last, next);
        }
        let one = |i: usize| last[i].powi(2) + before[i].powi(2) - factors[i] * last[i] * before[i];
        (0..harmonics).map(one).sum::<f32>()
    };
    let search = |middle: f32, step: f32, steps: i32| {
        let tried = (-steps..=steps).map(|index| middle + index as f32 * step);
        let scored = tried.map(|period| (period, power(period)));
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(middle, |(period, _)| period)
    };
    // One step moves the far end of the profile by a sixteenth of a cell.
    let step = guess * guess / (16.0 * profile.len() as f32);
    search(search(guess, step, (guess * PERIOD_TOLERANCE / step) as i32), step / 8.0, 8)
}
