//! One short game, written in every version of every binary format.

use minewire::formats::Format;

pub const LAYOUT: &str =
    "*.*.....\n........\n........\n........\n........\n........\n........\n********\n";

/// The codes that RMV and EVF give to the mouse.
const MOVE: u8 = 1;
const LEFT_DOWN: u8 = 2;
const LEFT_UP: u8 = 3;
const RIGHT_DOWN: u8 = 4;
const RIGHT_UP: u8 = 5;
const MIDDLE_DOWN: u8 = 6;
const MIDDLE_UP: u8 = 7;

/// Milliseconds, code, row and column.
pub type Step = (u32, u8, u16, u16);

/// An open, two flags, a mark lifted, a wasted chord and open, and a two-button chord that wins.
pub const GAME: [Step; 17] = [
    (0, LEFT_DOWN, 3, 4),
    (0, LEFT_UP, 3, 4),
    (100, MOVE, 0, 2),
    (200, RIGHT_DOWN, 0, 2),
    (210, RIGHT_UP, 0, 2),
    (300, RIGHT_DOWN, 0, 2),
    (310, RIGHT_UP, 0, 2),
    (500, RIGHT_DOWN, 0, 0),
    (510, RIGHT_UP, 0, 0),
    (700, MIDDLE_DOWN, 1, 1),
    (710, MIDDLE_UP, 1, 1),
    (900, LEFT_DOWN, 3, 4),
    (910, LEFT_UP, 3, 4),
    (1100, LEFT_DOWN, 1, 0),
    (2340, RIGHT_DOWN, 1, 0),
    (2340, LEFT_UP, 1, 0),
    (2340, RIGHT_UP, 1, 0),
];

/// A name for each file, its format and its bytes. EVF has no question marks.
pub fn every_file(marks: bool) -> Vec<(&'static str, Format, Vec<u8>)> {
    vec![
        ("avf", Format::Avf, avf(false, marks)),
        ("avf custom", Format::Avf, avf(true, marks)),
        ("rmv 1", Format::Rmv, rmv(1, marks, &[])),
        ("rmv 2", Format::Rmv, rmv(2, marks, &[])),
        ("evf 0", Format::Evf, evf(0, 0, &GAME)),
        ("evf 1", Format::Evf, evf(1, 0, &GAME)),
        ("evf 2", Format::Evf, evf(2, 0, &GAME)),
        ("evf 3", Format::Evf, evf(3, 0, &GAME)),
        ("evf 4", Format::Evf, evf(4, 0, &GAME)),
        ("mvf 0.97", Format::Mvf, mvf(Some(b'5'), marks)),
        ("mvf 0.97, release 8", Format::Mvf, mvf(Some(b'8'), marks)),
        ("mvf 0.97, modified", Format::Mvf, mvf(None, marks)),
        ("mvf 2006", Format::Mvf, mvf(Some(b'6'), marks)),
        ("mvf 2007", Format::Mvf, mvf(Some(b'7'), marks)),
        ("mvf early", Format::Mvf, early_mvf(&[&padded_name(), &[0xaa; 22]], marks)),
        ("mvf early, digits", Format::Mvf, early_mvf(&[&padded_name(), b"0123456789"], marks)),
        ("mvf early, no name", Format::Mvf, early_mvf(&[b"0123456789"], marks)),
    ]
}

/// Each mine's row and column.
fn mines() -> impl Iterator<Item = (u8, u8)> {
    [(0, 0), (0, 2)].into_iter().chain((0..8).map(|col| (7, col)))
}

/// The size, the number of mines, and each one's column and row counted from `first`.
fn board(first: u8) -> Vec<u8> {
    let places = mines().flat_map(|(row, col)| [col + first, row + first]);
    [8, 8, 0, 10].into_iter().chain(places).collect()
}

/// The x and y of a step, off the cell's middle so that a swap of the two would show.
fn pixels(&(_, _, row, col): &Step, cell_size: u16) -> (u16, u16) {
    (col * cell_size + 3, (row + 1) * cell_size - 2)
}

fn u24(number: u32) -> [u8; 3] {
    number.to_be_bytes()[1..].try_into().unwrap()
}

fn avf(custom: bool, marks: bool) -> Vec<u8> {
    let mut file = vec![52, 9, 9, 9, 9];
    file.extend(if custom { &[6, 7, 7, 0, 10][..] } else { &[3] });
    file.extend(mines().flat_map(|(row, col)| [row + 1, col + 1]));
    file.extend(b"filler with [ in it");
    let summary = b"[0|1.2.2020.10:00:00:1234|1.10:00:07:5678|B2T3,34]";
    file.extend([if marks { 17 } else { 127 }, summary.len() as u8]);
    file.extend(summary.iter().chain(&[9; 5]));
    for step @ &(ms, code, ..) in &GAME {
        let (x, y) = pixels(step, 16);
        let [x, y, s] = [x, y, (ms / 1000 + 1) as u16].map(u16::to_be_bytes);
        let codes = if custom { [1, 3, 21, 9, 145, 33, 193] } else { [1, 3, 5, 9, 17, 33, 65] };
        let hundredths = (ms % 1000 / 10) as u8;
        file.extend([codes[usize::from(code) - 1], x[0], s[1], x[1], hundredths, y[0], s[0], y[1]]);
    }
    file.extend([0; 8]);
    file.extend(b"cs=RealTime: 2.34\rSkin: 3.1\rAnonymous\rMinesweeper Arbiter 0.52.3");
    file
}

/// `early_flags` are rows and columns.
pub fn rmv(version: u8, marks: bool, early_flags: &[(u8, u8)]) -> Vec<u8> {
    let mut flags = vec![0, early_flags.len() as u8];
    flags.extend(early_flags.iter().flat_map(|&(row, col)| [col, row]));
    let mut sections = vec![
        b"Vienna Minesweeper".to_vec(),
        b"\x00\x01\x09Anonymous".to_vec(),
        [vec![0; 4], board(0)].concat(),
        if version == 1 && early_flags.is_empty() { vec![] } else { flags },
        [&[marks.into(), 0, 0, 0][..], if version == 1 { &[1][..] } else { &[2, 0, 24] }].concat(),
    ];
    match version {
        1 => sections.insert(0, b"SCORE:2.340#".into()),
        _ => sections.push(b"\x00\x01\x01a\x01b".into()),
    }
    let events = rmv_events(version);
    let mut file = [&b"*rmv\0"[..], &[version], if version == 1 { &[] } else { &[1, 5] }].concat();
    file.extend([0; 4]);
    file.extend(sections.iter().flat_map(|section| (section.len() as u16).to_be_bytes()));
    file.extend((events.len() as u32).to_be_bytes().into_iter().chain([0, 0]));
    [file, sections.concat(), events].concat()
}

fn rmv_events(version: u8) -> Vec<u8> {
    let mut events = if version == 1 { vec![0, 9, 9, 9, 9] } else { vec![] };
    for step @ &(ms, code, row, col) in &GAME[1..] {
        let (x, y) = pixels(step, if version == 1 { 16 } else { 24 });
        let (x, y) = if version == 1 { (x + 12, y + 56) } else { (x, y) };
        events.extend([&[code][..], &u24(ms), &[0], &x.to_be_bytes(), &y.to_be_bytes()].concat());
        events.extend([18, col as u8, row as u8]);
        if version == 2 && code == MOVE {
            events.extend([28, 5, 0x7d]); // 5 ms later, 7 right and 3 up.
        }
    }
    [events, vec![16], u24(2340).into(), vec![0xff; 3]].concat()
}

pub fn evf(version: u8, mode: u8, steps: &[Step]) -> Vec<u8> {
    let mut file = vec![version, if version == 4 { 0x88 } else { 0x80 }];
    file.extend((version >= 3).then_some(0));
    file.extend([8, 8, 0, 10, 20, 0, mode, 0, 2]);
    if version == 4 {
        file.extend([&[0, 0, 9, 36], &b"XX"[..], &[0; 16]].concat());
        file.extend(b"Metasweeper\0converter\0utf-8\0Anonymous\0\0\0\x00\x02id");
    } else {
        file.extend(b"\x00\x09\x24Metasweeper\0Anonymous\0\0\x001\x002\0XX\0");
        file.extend(if version >= 2 { &b"id\0"[..] } else { &[] });
    }
    file.extend([0b1010_0000, 0, 0, 0, 0, 0, 0, 0xff]);
    if version == 4 {
        return [file, b"\x00\x01metric\0".into(), evf_4_events(steps)].concat();
    }
    for step @ &(ms, code, ..) in steps {
        let (x, y) = pixels(step, 20);
        file.extend([&[code][..], &u24(ms), &x.to_be_bytes(), &y.to_be_bytes()].concat());
    }
    file.extend(if version == 1 { vec![255] } else { vec![0; 33] });
    file
}

fn evf_4_events(steps: &[Step]) -> Vec<u8> {
    let (mut events, mut last) = (Vec::new(), (0, 0, 0));
    for step @ &(ms, code, ..) in steps {
        let ((x, y), mut wait) = (pixels(step, 20), (ms - last.0) as u16);
        if wait > 255 {
            // A pause, a drawn cell, two metrics and a change of state all take time.
            events.extend([255].into_iter().chain((wait - 4).to_be_bytes()));
            events.extend(b"\x64\x01\0\0\xc8\x01\0\x0012345678\xc9\x01\0\0text\0\x51\x01");
            wait = 0;
        }
        events.extend([code, wait as u8]);
        events.extend(
            [x.wrapping_sub(last.1), y.wrapping_sub(last.2)].map(u16::to_be_bytes).concat(),
        );
        last = (ms, x, y);
    }
    [events, vec![0, 0, 0]].concat()
}

/// Each step's time, x and y, and whether the left, right and middle buttons are then held.
fn samples() -> impl Iterator<Item = (u64, u64, u64, [u64; 3])> {
    GAME.iter().scan([0; 3], |held, step @ &(ms, code, ..)| {
        if code != MOVE {
            held[usize::from(code / 2 - 1)] = u64::from(code % 2 == 0);
        }
        let (x, y) = pixels(step, 16);
        Some((ms.into(), x.into(), y.into(), *held))
    })
}

/// `release` is byte 27, which a modified 0.97 lacks.
fn mvf(release: Option<u8>, marks: bool) -> Vec<u8> {
    const KEY: u16 = 12345;
    let is_097 = !matches!(release, Some(b'6' | b'7'));
    let mut file = vec![0; release.map_or(7, |_| if is_097 { 74 } else { 71 })];
    if let Some(release) = release {
        (file[0], file[1], file[27]) = (0x11, 0x4d, release);
    }
    file.extend([2, 1, 7, 228, 10, 0, 0, 1, 1, 0, 2, 34]);
    file.extend(vec![0; if is_097 { 10 } else { 0 }].into_iter().chain([marks.into()]));
    file.extend([board(1), b"\x09Anonymous".into(), KEY.to_be_bytes().into()].concat());
    file.extend(u24(GAME.len() as u32));
    for (ms, x, y, [left, right, middle]) in samples() {
        let place_and_time = match is_097 {
            true => y << 3 | x << 12 | (ms % 1000 / 10) << 21 | (ms / 1000) << 28,
            false => (y + 32) << 3 | (x + 32) << 14 | ms << 25,
        };
        let bits = right | middle << 1 | left << 2 | place_and_time;
        file.extend(shuffle(bits, KEY.into(), if is_097 { 5 } else { 6 }));
    }
    file
}

fn shuffle(bits: u64, key: f64, length: usize) -> Vec<u8> {
    let (a, b) = (key.sqrt(), (key + 1000.0).sqrt());
    let (c, d) = ((a + 1000.0).sqrt(), (b + 1000.0).sqrt());
    let values =
        [(c + 1000.0).cos(), b.sqrt().sin(), c.cos(), (a.sqrt() + 1000.0).sin(), d.cos(), d.sin()];
    let digits = values.map(|value| format!("{:08.0}", value.abs() * 1e8))[..length].concat();
    let places = ('0'..='9').flat_map(|digit| digits.match_indices(digit).map(|(place, _)| place));
    let stored = places.enumerate().map(|(n, place)| (bits >> n & 1) << place).sum::<u64>();
    stored.to_le_bytes()[..length].into()
}

fn padded_name() -> Vec<u8> {
    format!("{:100}", "Anonymous").into()
}

/// `trailer` follows the time. The releases that end the game are not stored.
fn early_mvf(trailer: &[&[u8]], marks: bool) -> Vec<u8> {
    let mut file = [board(0), vec![marks.into(), 0]].concat();
    for (ms, x, y, [left, right, middle]) in samples().take(GAME.len() - 2) {
        let buttons = left | middle << 1 | right << 2;
        file.extend([ms / 1000, ms % 1000 / 10, buttons, 0, x, 0, y, 0].map(|byte| byte as u8));
    }
    [file, vec![0; 11], vec![0, 2, 34], trailer.concat()].concat()
}
