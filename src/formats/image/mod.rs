//! Reads a board from a screenshot of any game with square cells. docs/pictures.md tells the method.
//!
//! `lattice` finds where the picture repeats, `extent` grows a board there, `glyph` names what each
//! cell shows, and `reading` checks that against the counts. If a count still cannot be met, a side
//! is marked as cut or the count as doubtful.

mod extent;
pub mod glyph;
mod lattice;
pub mod patch;
mod reading;
mod sample;

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::content::{Picture, PixelGrid};
use super::error::{FormatError, Result};
use super::position::usual_mines;
use crate::board::{Grid, Side, Size};
use crate::game::Tile;
use extent::{Board, MAX_CELLS};
use glyph::Network;
use reading::{Reading, Rejection, Seen};

const MAX_MEGAPIXELS: u64 = 40;
/// Games deal boards of these sizes, and a cropped picture is unlikely to match one by chance.
const WHOLE_SIZES: [[usize; 2]; 4] = [[14, 18], [16, 16], [16, 30], [20, 24]];
const ADVICE: &str =
    "take a sharp screenshot with nothing over the board, or type the board as text";

/// Reads a picture. Returns what the player sees, where the board is, and a note on each choice
/// that was made.
pub(super) fn read(bytes: &[u8]) -> Result<(Grid<Tile>, Picture, Vec<String>)> {
    let image = decode(bytes)?;
    let network = Network::from_bytes(include_bytes!("shapes.weights"));
    let board = extent::find(&image, &network).ok_or_else(|| {
        FormatError::new(
            "no Minesweeper board was found in this picture: it needs at least 3 rows and 3 \
             columns of square cells, upright and at least 10 pixels wide",
        )
    })?;
    let size = Size::new(board.rows, board.cols).filter(|size| size.area() <= MAX_CELLS);
    let size = size.ok_or_else(|| {
        FormatError::too_large(format!("this picture has over {MAX_CELLS} cells: crop it"))
    })?;
    let samples = Grid::from_values(size, board.samples.iter().map(|sample| &**sample).collect());
    let reading =
        Reading::new(samples, cut_sides(&board)).map_err(|why| rejection_error(size, why))?;
    if reading.is_untouched() && usual_mines(size).is_none() && !is_whole(&board) {
        return Err(FormatError::new(format!(
            "nothing shows that the {size} grid in this picture is a Minesweeper board: open a cell"
        )));
    }

    let ([x, y], [cell_width, cell_height]) =
        (board.lattice.origin.map(round), board.lattice.pitch.map(round));
    let picture = Picture {
        grid: PixelGrid { x, y, cell_width, cell_height },
        doubtful: reading.seen.cells_where(|seen| seen == Seen::Doubtful).collect(),
        cut: reading.cut.clone(),
        exploded: reading.exploded(),
    };
    let tiles = reading.seen.map(|seen| match seen {
        Seen::Count(count) => Tile::Open(count),
        Seen::Flag => Tile::FLAG,
        Seen::Blank | Seen::Mine | Seen::Marked | Seen::Doubtful => Tile::BLANK,
    });
    let notes = notes(&reading, &picture);
    Ok((tiles, picture, notes))
}

/// Decodes the picture as it is displayed: upright, and on white where it is transparent.
fn decode(bytes: &[u8]) -> Result<RgbImage> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(damaged)?;
    let is_jpeg = reader.format() == Some(ImageFormat::Jpeg);
    if !reader.format().is_some_and(|format| format.reading_enabled()) {
        return Err(FormatError::new("this is not a PNG, JPEG or WebP picture"));
    }
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000 {
        return Err(FormatError::too_large(format!(
            "a picture of {width}x{height} pixels is past the limit of {MAX_MEGAPIXELS} \
             megapixels: crop it or scale it down"
        )));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = match is_jpeg {
        true => decode_jpeg(bytes, width, height)?.into(),
        false => DynamicImage::from_decoder(decoder).map_err(damaged)?,
    };
    image.apply_orientation(orientation);
    if !image.has_alpha() {
        return Ok(image.into_rgb8());
    }
    let image = image.into_rgba8();
    let mut opaque = RgbImage::new(image.width(), image.height());
    for (to, from) in opaque.pixels_mut().zip(image.pixels()) {
        let on_white = |value: u8| 255 - (u16::from(255 - value) * u16::from(from[3]) / 255) as u8;
        to.0 = [from[0], from[1], from[2]].map(on_white);
    }
    Ok(opaque)
}

/// The `image` crate would fill in what a cut JPEG lacks, so its decoder is called in strict mode.
fn decode_jpeg(bytes: &[u8], width: u32, height: u32) -> Result<RgbImage> {
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(width as usize)
        .set_max_height(height as usize)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let pixels = JpegDecoder::new_with_options(Cursor::new(bytes), options).decode();
    RgbImage::from_raw(width, height, pixels.map_err(damaged)?)
        .ok_or_else(|| damaged("it has too few pixels"))
}

fn damaged(cause: impl std::fmt::Display) -> FormatError {
    FormatError::new(format!("this picture is cut short or damaged: {cause}"))
}

fn is_whole(board: &Board) -> bool {
    let sides = [board.rows.min(board.cols), board.rows.max(board.cols)];
    board.continued.is_empty() && WHOLE_SIZES.contains(&sides)
}

/// Returns the sides past which the board may go on.
fn cut_sides(board: &Board) -> Vec<Side> {
    if is_whole(board) {
        return Vec::new();
    }
    let mut cut = [&board.continued[..], &board.unframed].concat();
    cut.sort();
    cut.dedup();
    cut
}

fn rejection_error(size: Size, why: Rejection) -> FormatError {
    let why = match why {
        Rejection::NoLayout(cell) => format!("no layout of mines fits the counts near {cell}"),
        Rejection::Illegible(cells) => {
            format!("{cells} of its cells are not clearly covered or open")
        }
    };
    FormatError::new(format!(
        "the {size} grid in this picture cannot be trusted as a Minesweeper board, since {why}: \
         {ADVICE}"
    ))
}

fn notes(reading: &Reading, picture: &Picture) -> Vec<String> {
    let mut notes = Vec::new();
    if reading.seen.values().contains(&Seen::Mine) {
        notes.push("The mines that the picture shows were read as covered cells.".into());
    }
    if !picture.doubtful.is_empty() {
        let cells: Vec<_> = picture.doubtful.iter().map(ToString::to_string).collect();
        notes.push(format!("Cells that are not clear were read as covered: {}.", cells.join("; ")));
    }
    if !picture.cut.is_empty() {
        let sides: Vec<_> =
            picture.cut.iter().map(|side| format!("{side:?}").to_lowercase()).collect();
        notes.push(format!("The board may go on past these sides: {}.", sides.join(", ")));
    }
    notes
}

/// Pixels to three decimal places.
fn round(pixels: f32) -> f64 {
    (f64::from(pixels) * 1000.0).round() / 1000.0
}
