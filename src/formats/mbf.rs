//! MBF: a width, a height, a number of mines and their places, as bytes or as hex text.

use super::error::{FormatError, Result, claimed_size};
use super::text::{self, Line};
use crate::board::Layout;

pub fn write(layout: &Layout) -> Result<Vec<u8>> {
    let size = layout.size();
    let (Ok(rows), Ok(cols)) = (u8::try_from(size.rows()), u8::try_from(size.cols())) else {
        return Err(FormatError::too_large(format!(
            "a {size} board is past MBF's limit of 255 rows and columns: use grid or tatham"
        )));
    };
    let header = [[cols, rows], (layout.mines() as u16).to_be_bytes()];
    let places = layout.mine_cells().map(|cell| [cell.col as u8, cell.row as u8]);
    Ok(header.into_iter().chain(places).flatten().collect())
}

pub fn write_hex(layout: &Layout) -> Result<String> {
    Ok(write(layout)?.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" "))
}

pub fn read(bytes: &[u8]) -> Result<Layout> {
    let &[cols, rows, high, low, ref places @ ..] = bytes else {
        return Err(FormatError::new(format!(
            "MBF has a header of 4 bytes, but there are only {}",
            bytes.len()
        )));
    };
    let mines = usize::from(u16::from_be_bytes([high, low]));
    if places.len() != 2 * mines {
        return Err(FormatError::new(format!(
            "the MBF header says {mines} mines, which take {} bytes, but {} follow: \
             copy it again, whole",
            2 * mines,
            places.len()
        )));
    }
    let mut layout = Layout::new(claimed_size(rows.into(), cols.into())?, []);
    (1..)
        .zip(places.chunks_exact(2))
        .try_for_each(|(number, place)| lay(&mut layout, number, place))?;
    Ok(layout.playable()?)
}

fn lay(layout: &mut Layout, number: usize, place: &[u8]) -> Result<()> {
    let (x, y, size) = (place[0], place[1], layout.size());
    let fault = |cause| FormatError::new(format!("MBF mine {number}, at x {x} and y {y}, {cause}"));
    match size.cell(y.into(), x.into()) {
        None => Err(fault(format!(
            "is off a board {} wide and {} high: correct it",
            size.cols(),
            size.rows()
        ))),
        Some(cell) if layout.is_mine(cell) => Err(fault("is listed twice: correct it".into())),
        Some(cell) => {
            layout.set_mine(cell, true);
            Ok(())
        }
    }
}

pub fn read_hex(text: &str) -> Result<Layout> {
    let mut bytes = Vec::new();
    for line in below_title(text) {
        for word in line.text.split_whitespace() {
            let unreadable = |_| {
                line.fault(format!("{} is not hex: write two digits a byte", text::quote(word)))
            };
            bytes.extend(hex::decode(word).map_err(unreadable)?);
        }
    }
    read(&bytes)
}

/// Whether the text is meant as hex. Digits alone would be a grid only if they were all zeros.
pub fn is_hex(text: &str) -> bool {
    let symbols = || below_title(text).flat_map(|line| line.text.chars());
    !text.contains('*')
        && symbols().all(|symbol| !".#".contains(symbol))
        && symbols().any(|symbol| symbol.is_ascii_hexdigit() && symbol != '0')
}

fn below_title(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text::lines(text).skip_while(|line| !is_mostly_hex(line))
}

fn is_mostly_hex(line: &Line) -> bool {
    4 * line.symbols().filter(|symbol| !symbol.is_ascii_hexdigit()).count() < line.symbols().count()
}
