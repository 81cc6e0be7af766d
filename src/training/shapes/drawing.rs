//! Draws one cell of an invented game: any colours, border, font and zoom, then blurred and noised.

use std::f32::consts::TAU;
use std::fs;
use std::ops::Range;
use std::path::Path as FilePath;

use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path, PathBuilder,
    Pixmap, Point, Rect, SpreadMode, Stroke, Transform,
};
use ttf_parser::{Face, OutlineBuilder};

use crate::formats::image::glyph::Shape;
use crate::formats::image::patch::{Colour, Patch, distance};

/// Each Debian package, the start of its files' paths, and the ends of those that are used.
const FONTS: [(&str, &str, &str); 12] = [
    ("cantarell", "opentype/cantarell/Cantarell-", "Regular.otf Bold.otf ExtraBold.otf"),
    ("comic-neue", "opentype/comic-neue/ComicNeue-", "Bold.otf"),
    ("crosextra-carlito", "truetype/crosextra/Carlito-", "Regular.ttf Bold.ttf"),
    (
        "dejavu-core",
        "truetype/dejavu/DejaVu",
        "Sans.ttf Sans-Bold.ttf SansMono.ttf SansMono-Bold.ttf Serif-Bold.ttf",
    ),
    ("go", "fonts-go/Go-", "Medium.ttf Mono-Bold.ttf"),
    ("jura", "opentype/jura/Jura-", "Bold.otf"),
    ("league-spartan", "opentype/league-spartan/LeagueSpartan-", "Medium.otf Black.otf"),
    ("open-sans", "truetype/open-sans/OpenSans-", "Regular.ttf Bold.ttf ExtraBold.ttf Italic.ttf"),
    ("play", "truetype/play/Play-", "Regular.ttf Bold.ttf"),
    ("quicksand", "truetype/quicksand/Quicksand-", "Medium.ttf Bold.ttf"),
    (
        "roboto-unhinted",
        "truetype/roboto/unhinted/RobotoTTF/Roboto-",
        "Light.ttf Regular.ttf Medium.ttf Black.ttf BoldItalic.ttf",
    ),
    (
        "urw-base35",
        "opentype/urw-base35/",
        "NimbusSans-Regular.otf NimbusSans-Bold.otf NimbusRoman-Regular.otf NimbusRoman-Bold.otf \
         NimbusMonoPS-Bold.otf C059-Bold.otf URWBookman-Demi.otf URWGothic-Demi.otf P052-Bold.otf",
    ),
];
const SYMBOL_FONT: (&str, &str) = ("symbola", "truetype/ancient-scripts/Symbola_hint.ttf");

/// Blocky digits, as pixel fonts have them. Each is one or more lines through points, and a point
/// is two figures, across and down, from 0 to 8.
const BLOCK_DIGITS: [&[&str]; 9] = [
    &["00 80 88 08 00"],
    &["22 40 48,08 88", "12 40 48,18 78", "20 40 48,18 78", "40 48", "21 50 58"],
    &["01 00 80 84 04 08 88", "02 01 10 70 81 83 06 08 88", "02 00 80 83 06 08 88"],
    &["00 80 88 08,34 84", "00 70 81 83 74 85 87 78 08,34 74", "00 80 44 84 88 08"],
    &["00 04 84,70 78", "20 04 84,60 68", "60 05 85,60 68", "00 04 84,80 88"],
    &["80 00 04 84 88 08", "80 00 04 74 85 87 78 08", "80 00 03 73 84 87 78 18 07"],
    &["80 00 08 88 84 04", "70 10 01 07 18 78 87 85 74 04"],
    &["00 80 88", "00 80 82 48", "00 80 83 45 48", "02 00 80 82 38"],
    &["00 80 88 08 00,04 84", "14 03 01 10 70 81 83 74 14 05 07 18 78 87 85 74"],
];
/// Characters that no count can be mistaken for, and a 9, which no board has.
const NOT_COUNTS: &str = "99999ACEHKMNRUVWYacehkmnuvw#%&=<>";

/// The bytes of the font files.
pub struct Fonts {
    text: Vec<Vec<u8>>,
    symbols: Vec<u8>,
}

impl Fonts {
    pub fn load(folder: &FilePath) -> Result<Self, String> {
        let read = |package: &str, name: &str| {
            let path = folder.join(name);
            fs::read(&path)
                .map_err(|error| format!("{}: {error}; install fonts-{package}", path.display()))
        };
        let text = FONTS.iter().flat_map(|(package, start, ends)| {
            ends.split(' ').map(move |end| read(package, &format!("{start}{end}")))
        });
        let text = text.collect::<Result<_, _>>()?;
        Ok(Self { text, symbols: read(SYMBOL_FONT.0, SYMBOL_FONT.1)? })
    }
}

/// Draws a cell with a random shape in it, cut out a little off its true place.
pub fn random_cell(fonts: &Fonts, mut rng: ChaCha8Rng) -> (Shape, Patch) {
    let size = 11.0 * rng.random_range(0.0f32..1.5).exp();
    let side = (size * 1.25).ceil() as u32;
    let corner = [(); 2].map(|()| size / 8.0 + rng.random_range(-0.5..0.5));
    let mut canvas = Canvas {
        pixmap: Pixmap::new(side, side).expect("the side is not zero"),
        view: Transform::from_row(size, 0.0, 0.0, size, corner[0], corner[1]),
        is_smooth: size < 15.0 || rng.random_bool(0.8),
        size,
        background: [0.0; 3],
        fonts,
        rng,
    };
    canvas.tile();
    let shape = canvas.contents();
    let image = canvas.photograph();
    if shape != Shape::Blank && canvas.chance(0.04) {
        // A lattice that is too fine cuts out a quarter of a cell.
        let corner = corner.map(|at| at + size * canvas.pick(&[0.0, 0.5]));
        return (Shape::Other, Patch::sample(&image, corner, [size / 2.0; 2]));
    }
    let corner = corner.map(|at| at + size * canvas.spread(0.07));
    (shape, Patch::sample(&image, corner, [size; 2]))
}

/// A picture in which the cell runs from 0 to 1 on each axis.
struct Canvas<'a> {
    pixmap: Pixmap,
    view: Transform,
    is_smooth: bool,
    /// The cell's width in pixels.
    size: f32,
    background: Colour,
    fonts: &'a Fonts,
    rng: ChaCha8Rng,
}

impl Canvas<'_> {
    fn within(&mut self, range: Range<f32>) -> f32 {
        self.rng.random_range(range)
    }

    /// Returns a number that is at most `limit` from zero, and usually much nearer.
    fn spread(&mut self, limit: f32) -> f32 {
        self.within(0.0..limit) - self.within(0.0..limit)
    }

    fn chance(&mut self, chance: f64) -> bool {
        self.rng.random_bool(chance)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.random_range(0..choices.len())]
    }

    fn colour(&mut self) -> Colour {
        let grey = self.within(0.0..255.0);
        match self.rng.random_range(0..4) {
            0 => [grey; 3],
            1 => [(); 3].map(|()| (grey + self.spread(70.0)).clamp(0.0, 255.0)),
            2 => [(); 3].map(|()| self.pick(&[0.0, 0.0, 128.0, 255.0])),
            _ => [(); 3].map(|()| self.within(0.0..255.0)),
        }
    }

    /// Returns a colour that stands out from the background.
    fn ink(&mut self) -> Colour {
        let least = self.pick(&[35.0, 80.0, 110.0, 140.0]);
        loop {
            let colour = self.colour();
            if distance(colour, self.background) > least {
                return colour;
            }
        }
    }

    fn shade(&self, by: f32) -> Colour {
        self.background.map(|value| (value + by).clamp(0.0, 255.0))
    }

    fn paint(&self, colour: Colour) -> Paint<'static> {
        let mut paint = Paint { anti_alias: self.is_smooth, ..Paint::default() };
        paint.set_color(opaque(colour));
        paint
    }

    fn fill(&mut self, path: &Path, colour: Colour) {
        self.pixmap.fill_path(path, &self.paint(colour), FillRule::Winding, self.view, None);
    }

    fn stroke(&mut self, path: &Path, width: f32, colour: Colour) {
        let (line_cap, line_join) = self.pick(&[
            (LineCap::Square, LineJoin::Miter),
            (LineCap::Square, LineJoin::Bevel),
            (LineCap::Round, LineJoin::Round),
        ]);
        let width = if self.is_smooth { width } else { width.max(1.0 / self.size) };
        let stroke = Stroke { width, line_cap, line_join, miter_limit: 1.5, dash: None };
        self.pixmap.stroke_path(path, &self.paint(colour), &stroke, self.view, None);
    }

    /// Draws with the unit square moved to a box of that centre and size.
    fn inside(
        &mut self,
        [x, y]: [f32; 2],
        [width, height]: [f32; 2],
        draw: impl FnOnce(&mut Self),
    ) {
        let (view, size) = (self.view, self.size);
        self.view = view.pre_translate(x - width / 2.0, y - height / 2.0).pre_scale(width, height);
        self.size *= height;
        draw(self);
        (self.view, self.size) = (view, size);
    }

    /// Draws the cell's face and its border.
    fn tile(&mut self) {
        self.background = self.colour();
        let slope = if self.chance(0.3) { self.spread(50.0) } else { 0.0 };
        let stops = [(0.0, slope), (1.0, -slope)];
        let stops = stops.map(|(at, by)| GradientStop::new(at, opaque(self.shade(by))));
        let end = Point::from_xy(self.pick(&[0.0, 1.0]), 1.0);
        let mut paint = self.paint(self.background);
        let (mode, identity) = (SpreadMode::Pad, Transform::identity());
        paint.shader = LinearGradient::new(Point::zero(), end, stops.to_vec(), mode, identity)
            .expect("the gradient has two stops");
        let page = rectangle(-1.0, -1.0, 2.0, 2.0);
        self.pixmap.fill_path(&page, &paint, FillRule::Winding, self.view, None);

        let (border, width) = (self.colour(), self.within(0.02..0.15));
        match self.rng.random_range(0..10) {
            0..3 => {
                let depth = self.within(-50.0..100.0);
                let (near, far) = (width / 2.0, 1.0 - width / 2.0);
                let lit = line(&[[near, far], [near, near], [far, near]]);
                self.stroke(&lit, width, self.shade(depth));
                let shaded = line(&[[near, far], [far, far], [far, near]]);
                self.stroke(&shaded, width, self.shade(-depth));
            }
            3..7 => self.stroke(&rectangle(0.0, 0.0, 1.0, 1.0), 1.5 * width, border),
            7 => {
                let inset = self.within(0.04..0.14);
                let frame = rectangle(inset, inset, 1.0 - inset, 1.0 - inset);
                self.stroke(&frame, width / 2.0, border);
            }

            8 => self.stroke(&circle(0.5, 0.5, 0.75), 0.5 + 1.2 * width, border),
            _ => {}
        }
    }

    /// Draws something at random in the cell, and says what.
    fn contents(&mut self) -> Shape {
        let centre = [0.5 + self.spread(0.05), 0.5 + self.spread(0.07)];
        let (icon, narrowing) = ([self.within(0.42..0.88); 2], self.spread(0.25));
        let height = (self.within(0.26..0.74) + self.spread(0.06)).max(6.5 / self.size);
        let count = self.pick(&[0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8]);
        match self.rng.random_range(0..100) {
            0..47 => {
                if height < 0.5 && self.chance(0.15) {
                    let (radius, ink) = (self.within(0.75 * height + 0.08..0.48), self.ink());
                    self.stroke(&circle(centre[0], centre[1], radius), height / 10.0, ink);
                }
                self.inside(centre, [height; 2], |canvas| canvas.digit(count));
                Shape::Digit(count)
            }
            47..58 => {
                self.ornament();
                Shape::Blank
            }
            58..72 => {
                self.inside(centre, [icon[0] * (0.9 + narrowing), icon[1]], Self::flag);
                Shape::Flag
            }
            72..80 => {
                self.inside(centre, icon, Self::mine);
                Shape::Mine
            }
            80..83 => {
                self.inside(centre, [height; 2], |canvas| canvas.letter('?'));
                Shape::Mark
            }
            83..86 => {
                self.inside(centre, icon, Self::cross);
                Shape::Mark
            }
            _ => {
                self.clutter(centre, height, count);
                Shape::Other
            }
        }
    }

    fn digit(&mut self, count: u8) {
        if self.chance(0.72) {
            return self.letter(char::from(b'0' + count));
        }
        let (ink, weight) = (self.ink(), self.within(0.12..0.3));
        let width = self.within(0.6..1.1) * if count == 1 { 0.75 } else { 1.0 };
        let stem = weight * self.within(1.0..1.5);
        let place = |figure: u8, length: f32| 0.5 + (f32::from(figure - b'0') / 8.0 - 0.5) * length;
        for points in self.pick(BLOCK_DIGITS[usize::from(count)]).split(',') {
            // The second pass, a little to the right, makes the uprights thicker than the bars.
            for shift in [weight - stem, stem - weight] {
                let point = |point: &str| {
                    let [x, y] = [0, 1].map(|axis| point.as_bytes()[axis]);
                    [place(x, (width - stem).max(1.3 * stem)) + shift / 2.0, place(y, 1.0 - weight)]
                };
                self.stroke(&line(&points.split(' ').map(point).collect::<Vec<_>>()), weight, ink);
            }
        }
    }

    fn letter(&mut self, letter: char) {
        let font = &self.fonts.text[self.rng.random_range(0..self.fonts.text.len())];
        self.character(font, letter);
    }

    /// Draws a character as high as the unit square, sometimes emboldened, outlined or shadowed.
    fn character(&mut self, font: &[u8], character: char) {
        let face = Face::parse(font, 0).expect("Debian's fonts are well formed");
        let mut outline = Outline(PathBuilder::new());
        let id = face.glyph_index(character).expect("the fonts have each character that is drawn");
        face.outline_glyph(id, &mut outline);
        let path = outline.0.finish().expect("no character that is drawn is empty");
        let bounds = path.bounds();
        let scale = 1.0 / bounds.height().max(bounds.width());
        let fit = Transform::from_translate(0.5, 0.5)
            .pre_scale(scale * self.within(0.85..1.25), -scale)
            .pre_translate(-bounds.left().midpoint(bounds.right()), -bounds.top())
            .pre_translate(0.0, -bounds.height() / 2.0);
        let path = path.transform(fit).expect("the transform is finite");
        let (ink, halo, width) = (self.ink(), self.spread(120.0), self.within(0.01..0.07));
        match self.rng.random_range(0..12) {
            0 => self.stroke(&path, 2.0 * width, self.shade(halo)),
            1 => self.inside([0.5 + width; 2], [1.0; 2], |it| it.fill(&path, it.shade(halo))),
            2..5 => self.stroke(&path, width, ink),
            _ if !self.is_smooth => self.stroke(&path, 0.0, ink),
            _ => {}
        }
        self.fill(&path, ink);
    }

    fn symbol(&mut self, choices: &str) {
        let symbol = self.pick(&choices.chars().collect::<Vec<_>>());
        self.character(&self.fonts.symbols, symbol);
    }

    /// Draws what an empty tile may have: a gloss, a dot or a small ring, or nothing.
    fn ornament(&mut self) {
        let (ink, radius, faint) = (self.ink(), self.within(0.03..0.11), self.spread(60.0));
        // A sheen is a large disc that fades out in steps.
        for _ in 0..self.rng.random_range(0..3) {
            let (x, y, reach) =
                (self.within(0.0..1.0), self.within(0.0..1.0), self.within(0.2..0.7));
            let by = self.spread(70.0);
            let mut paint = self.paint(self.background);
            let [red, green, blue] = self.shade(by).map(|value| value as u8);
            paint.set_color_rgba8(red, green, blue, 50);
            for step in 3..8 {
                let disc = circle(x, y, reach * step as f32 / 7.0);
                self.pixmap.fill_path(&disc, &paint, FillRule::Winding, self.view, None);
            }
        }
        match self.rng.random_range(0..10) {
            0 => self.fill(&circle(0.5, 0.5, radius), ink),
            1 => self.stroke(&circle(0.5, 0.5, radius), 0.03, ink),
            2 => self.fill(&rectangle(0.1, 0.1, 0.9, 0.4 + radius), self.shade(faint)),
            3 => self.fill(&circle(0.5, 0.5, 0.25 + radius), self.shade(faint / 2.0)),
            4 => self.fill(
                &rectangle(0.3 - radius, 0.3 - radius, 0.7 + radius, 0.7 + radius),
                self.shade(faint),
            ),
            _ => {}
        }
    }

    fn flag(&mut self) {
        if self.chance(0.1) {
            return self.symbol("⚐⚑⚑🏳🏴🚩⛿");
        }
        let red = [self.within(170.0..255.0), self.within(0.0..70.0), self.within(0.0..60.0)];
        let is_red = self.chance(0.6) && distance(red, self.background) > 80.0;
        let cloth = if is_red { red } else { self.ink() };
        let (drop, width) = (self.within(0.42..0.72), self.within(0.05..0.17));
        // The cloth flies to the left of a pole on a plinth, or to either side of a plainer one.
        let has_plinth = self.chance(0.45);
        let flies_left = self.chance(if has_plinth { 0.8 } else { 0.25 });
        let wood = if self.chance(if has_plinth { 0.1 } else { 0.5 }) { cloth } else { self.ink() };
        let pole = if has_plinth { self.within(0.35..0.5) } else { self.within(0.08..0.3) };
        let tip = if has_plinth { self.within(0.85..1.0) } else { self.within(0.8..1.05) };
        let lean = if self.chance(0.2) { self.spread(0.3) } else { 0.0 };
        let at = |x: f32, y: f32| [if flies_left { 1.0 - x } else { x } + lean * (0.5 - y), y];

        self.stroke(&line(&[at(pole, 0.06), at(pole, 0.94)]), width, wood);
        if has_plinth || self.chance(0.3) {
            let half = if has_plinth { self.within(0.28..0.5) } else { self.within(0.1..0.2) };
            let (top, middle) = (self.within(0.68..0.88), if has_plinth { 0.5 } else { pole });
            let shoulder = half * self.within(0.0..0.8);
            let plinth = [(-half, 1.0), (-half, 0.88), (-shoulder, top)];
            let mirrored = plinth.iter().rev().map(|&(x, y)| (-x, y));
            let points = plinth.into_iter().chain(mirrored).map(|(x, y)| at(middle + x, y));
            self.fill(&line(&points.collect::<Vec<_>>()), wood);
        }
        let (hoist, wave) = (pole - self.pick(&[-0.5, 0.5]) * width, self.spread(0.2));
        let half_way = pole.midpoint(tip);
        let fly = match self.rng.random_range(0..10) {
            0..6 => vec![at(tip, drop / 2.0 + wave)],
            6..9 => vec![
                at(half_way, 0.0),
                at(half_way, wave.abs()),
                at(tip, wave.abs()),
                at(tip, drop + wave.abs()),
                at(half_way, drop + wave.abs()),
                at(half_way, drop),
            ],
            _ => vec![at(tip, 0.0), at(tip - 0.2, drop / 2.0), at(tip, drop)],
        };
        let outline = line(&[&[at(hoist, 0.0)], &fly[..], &[at(hoist, drop)]].concat());
        self.fill(&outline, cloth);
        if self.chance(0.2) {
            self.stroke(&outline, width / 2.0, wood);
        }
    }

    fn mine(&mut self) {
        if self.chance(0.12) {
            return self.symbol("💣💣💥✹✸✺✷☀☠⚙✱");
        }
        let ink = self.ink();
        let (radius, width) = (self.within(0.26..0.42), self.within(0.04..0.16));
        let (spikes, diagonal) = (self.pick(&[0, 4, 6, 8, 8, 8, 8, 12]), self.within(0.36..0.5));
        for spike in 0..spikes {
            let (sin, cos) = (TAU * spike as f32 / spikes as f32).sin_cos();
            let length = if spike % 2 == 0 { 0.5 } else { diagonal } - width / 2.0;
            self.stroke(&line(&[[0.5; 2], [0.5 + length * cos, 0.5 + length * sin]]), width, ink);
        }
        self.fill(&circle(0.5, 0.5, radius), ink);
        if self.chance(0.6) {
            let (glint, at) = (self.colour(), self.pick(&[0.38, 0.4, 0.42, 0.5]));
            let radius = self.within(0.05..0.13);
            self.fill(&circle(at, at, radius), glint);
        }
    }

    fn cross(&mut self) {
        let marks: [fn(&mut Self); 4] = [Self::mine, Self::mine, Self::flag, |_| {}];
        self.pick(&marks)(self);
        let (ink, width) = (self.ink(), self.within(0.07..0.2));
        self.stroke(&line(&[[0.05, 0.05], [0.95, 0.95]]), width, ink);
        self.stroke(&line(&[[0.05, 0.95], [0.95, 0.05]]), width, ink);
    }

    /// Draws what a wrong grid, or the window round a board, puts in a cell.
    fn clutter(&mut self, centre: [f32; 2], height: f32, count: u8) {
        let letters: Vec<_> = NOT_COUNTS.chars().collect();
        match self.rng.random_range(0..7) {
            0 | 1 => {
                let letter = self.pick(&letters);
                self.inside(centre, [height; 2], |canvas| canvas.letter(letter));
            }
            2 => {
                let (step, y) = (self.within(0.25..0.5), self.within(0.25..0.75));
                let start = self.within(0.0..step);
                for index in 0..4 {
                    let (x, letter) = (start + index as f32 * step, self.pick(&letters));
                    self.inside([x, y], [step; 2], |canvas| canvas.letter(letter));
                }
            }
            3 => {
                for corner in [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]] {
                    let count = self.rng.random_range(1..5);
                    self.inside(corner, [height / 2.0; 2], |canvas| canvas.digit(count));
                }
            }
            4 => {
                let (sin, cos) = self.within(0.0..TAU).sin_cos();
                let centre = [0.5 + 0.4 * cos, 0.5 + 0.4 * sin];
                self.inside(centre, [height.max(0.5); 2], |canvas| canvas.digit(count));
            }
            _ => {
                for _ in 0..self.rng.random_range(1..4) {
                    let (at, width, ink) =
                        (self.within(0.25..0.75), self.within(0.03..0.3), self.ink());
                    let ends = self.pick(&[[[at, -1.0], [at, 2.0]], [[-1.0, at], [2.0, at]]]);
                    self.stroke(&line(&ends), width, ink);
                }
            }
        }
    }

    /// Degrades a picture as a screenshot may be: by blur, noise, dither, coarse chroma and JPEG.
    fn photograph(&mut self) -> RgbImage {
        let side = self.pixmap.width();
        let blur = if self.chance(0.4) { self.within(0.0..0.2) } else { 0.0 };
        let noise = if self.chance(0.25) { self.within(0.1..14.0) } else { 0.1 };
        let dither = if self.chance(0.12) { self.within(1.0..30.0) } else { 0.0 };
        let dither = [[(); 3]; 4].map(|pixel| pixel.map(|()| self.spread(dither + 0.1)));
        let mut image = RgbImage::from_fn(side, side, |x, y| {
            let grain = self.spread(noise);
            let grain = dither[(x % 2 + y % 2 * 2) as usize].map(|offset| offset + grain);
            let at = |x: u32, y: u32| {
                let pixel =
                    self.pixmap.pixels()[(y.min(side - 1) * side + x.min(side - 1)) as usize];
                [pixel.red(), pixel.green(), pixel.blue()].map(f32::from)
            };
            let around = [
                at(x.saturating_sub(1), y),
                at(x + 1, y),
                at(x, y.saturating_sub(1)),
                at(x, y + 1),
            ];
            Rgb([0, 1, 2].map(|channel| {
                let around: f32 = around.iter().map(|colour| colour[channel]).sum();
                (at(x, y)[channel] * (1.0 - 4.0 * blur) + around * blur + grain[channel]) as u8
            }))
        });
        if self.chance(0.35) {
            halve_chroma(&mut image);
            let mut jpeg = Vec::new();
            let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, self.pick(&[55, 70, 85]));
            encoder.encode_image(&image).expect("a small picture encodes");
            image = image::load_from_memory(&jpeg).expect("it was just encoded").into_rgb8();
        }
        image
    }
}

/// Gives each two by two pixels one hue, as most JPEG encoders do and the `image` crate's does not.
fn halve_chroma(image: &mut RgbImage) {
    let luma = |[red, green, blue]: Colour| 0.299 * red + 0.587 * green + 0.114 * blue;
    for y in (1..image.height()).step_by(2) {
        for x in (1..image.width()).step_by(2) {
            let block = [(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)];
            let colours = block.map(|at| image[at].0.map(f32::from));
            let mean = [0, 1, 2].map(|at| colours.iter().map(|colour| colour[at] / 4.0).sum());
            for (at, colour) in block.into_iter().zip(colours) {
                image[at] = Rgb(mean.map(|value| (value + luma(colour) - luma(mean)) as u8));
            }
        }
    }
}

fn opaque(colour: Colour) -> Color {
    Color::from_rgba8(colour[0] as u8, colour[1] as u8, colour[2] as u8, 255)
}

fn line(points: &[[f32; 2]]) -> Path {
    let mut builder = PathBuilder::new();
    builder.move_to(points[0][0], points[0][1]);
    points[1..].iter().for_each(|&[x, y]| builder.line_to(x, y));
    builder.finish().expect("a line has two points")
}

fn rectangle(left: f32, top: f32, right: f32, bottom: f32) -> Path {
    PathBuilder::from_rect(Rect::from_ltrb(left, top, right, bottom).expect("it has an area"))
}

fn circle(x: f32, y: f32, radius: f32) -> Path {
    PathBuilder::from_circle(x, y, radius).expect("the radius is positive")
}

/// Turns a font's outline into a path.
struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
