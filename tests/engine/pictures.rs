//! Screenshots: of games drawn here, of Simon Tatham's Mines, and of many real games.

use std::fs;
use std::io::{BufRead, BufReader, Cursor};
use std::process::{Child, Command, Stdio};

use base64::Engine as _;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::support::*;

const ROWS: usize = 11;
const COLS: usize = 14;
/// The side of a drawn cell, and the page round a drawn board, in pixels.
const CELL: u32 = 24;
const MARGIN: u32 = 41;

/// Each symbol in five by seven dots, with a row in each figure of base 32. The network was not
/// trained on this font.
const FONT: [(char, &str); 11] = [
    ('1', "4c4444e"),
    ('2', "eh1248v"),
    ('3', "eh161he"),
    ('4', "26aiv22"),
    ('5', "vgu11he"),
    ('6', "68guhhe"),
    ('7', "v124888"),
    ('8', "ehhehhe"),
    ('F', "osvsggg"),
    ('*', "0evvve0"),
    ('@', "0evvve0"),
];

#[derive(Clone, Copy, Debug)]
enum Border {
    Bevel,
    Gap,
    /// Nothing but a change of shade from each cell to the next.
    Chequer,
}

#[derive(Clone, Copy, Debug)]
struct Look {
    border: Border,
    page: [u8; 3],
    covered: [u8; 3],
    open: [u8; 3],
    ink: [u8; 3],
}

const CLASSIC: Look = Look {
    border: Border::Bevel,
    page: [0, 110, 120],
    covered: [190; 3],
    open: [190; 3],
    ink: [0, 0, 160],
};
const DARK: Look = Look {
    border: Border::Gap,
    page: [12; 3],
    covered: [70, 80, 110],
    open: [38; 3],
    ink: [235; 3],
};
const LAWN: Look = Look {
    border: Border::Chequer,
    page: [255; 3],
    covered: [130, 200, 110],
    open: [235, 215, 170],
    ink: [60, 30, 20],
};
const LOOKS: [Look; 3] = [CLASSIC, DARK, LAWN];

impl Look {
    fn draw(self, board: &[String]) -> RgbImage {
        let [width, height] = [board[0].len(), board.len()].map(|cells| cells as u32 * CELL);
        let cells = RgbImage::from_fn(width, height, |x, y| {
            let (row, col) = ((y / CELL) as usize, (x / CELL) as usize);
            let symbol = char::from(board[row].as_bytes()[col]);
            Rgb(self.colour(symbol, (row + col) % 2 == 1, x % CELL, y % CELL))
        });
        let mut page =
            RgbImage::from_pixel(width + 2 * MARGIN, height + 2 * MARGIN, Rgb(self.page));
        imageops::replace(&mut page, &cells, MARGIN.into(), MARGIN.into());
        page
    }

    fn colour(self, symbol: char, is_odd: bool, x: u32, y: u32) -> [u8; 3] {
        let is_open = symbol.is_ascii_digit();
        let face = match symbol {
            '@' => [250, 40, 40],
            _ if is_open => self.open,
            _ => self.covered,
        };
        let shade = |by: i8| face.map(|value| value.saturating_add_signed(by));
        match self.border {
            _ if is_ink(symbol, x, y) => {
                if symbol == 'F' {
                    [230, 20, 20]
                } else {
                    self.ink
                }
            }
            Border::Bevel if is_open && x.min(y) == 0 => shade(-60),
            Border::Bevel if !is_open && x.min(y) < 3 => shade(60),
            Border::Bevel if !is_open && x.max(y) >= CELL - 3 => shade(-60),
            Border::Gap if x.min(y) == 0 || x.max(y) == CELL - 1 => self.page,
            Border::Chequer if is_odd => shade(-12),
            _ => face,
        }
    }
}

/// Whether that pixel of a cell is part of its symbol, with each dot two pixels wide.
fn is_ink(symbol: char, x: u32, y: u32) -> bool {
    let (col, row) = (x.wrapping_sub(7) / 2, y.wrapping_sub(5) / 2);
    let glyph = FONT.iter().find(|&&(other, _)| other == symbol);
    let dots = glyph.and_then(|(_, rows)| rows.chars().nth(row as usize)?.to_digit(32));
    col < 5 && dots.is_some_and(|dots| dots >> (4 - col) & 1 == 1)
}

/// A game after a few rounds of logic, with the mines flagged that the last round proved.
fn game(seed: u64) -> Client {
    let mut client = Client::with(
        json!({ "rows": ROWS, "cols": COLS, "mines": 27, "seed": seed, "first_click": "opening" }),
    );
    client.at("open", (5, 6));
    for _ in 0..3 {
        for (row, col) in places(&client.cmd("analyze")["safe_cells"]) {
            client.ask(json!({ "cmd": "open", "row": row, "col": col }));
        }
    }
    for cell in places(&client.cmd("analyze")["mine_cells"]).into_iter().step_by(2) {
        client.at("flag", cell);
    }
    client
}

fn unflagged_mine(client: &mut Client) -> Place {
    let (board, layout) = (client.board(), client.export("grid"));
    let layout: Vec<_> = layout.lines().map(str::as_bytes).collect();
    let is_wanted =
        |&(row, col): &Place| (layout[row][col], board[row].as_bytes()[col]) == (b'*', b'#');
    all_places(ROWS, COLS).filter(is_wanted).nth(9).unwrap()
}

fn encoded(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn png(picture: &RgbImage) -> Vec<u8> {
    encoded(picture, ImageFormat::Png)
}

fn scaled(picture: &RgbImage, zoom: f64) -> RgbImage {
    let [width, height] = [picture.width(), picture.height()].map(|side| f64::from(side) * zoom);
    imageops::resize(picture, width.round() as u32, height.round() as u32, FilterType::Triangle)
}

fn ask(cmd: &str, file: &[u8]) -> Value {
    let data = base64::prelude::BASE64_STANDARD.encode(file);
    Client::frozen().ask(json!({ "cmd": cmd, "data": data, "encoding": "base64" }))
}

#[track_caller]
fn inspect(file: &[u8]) -> Value {
    let reply = ask("inspect", file);
    assert_eq!(reply["format"], "image", "{reply}");
    reply
}

/// The board with every cell that is not open as `#`.
fn counts(board: &[String]) -> Vec<String> {
    board.iter().map(|row| row.replace(|symbol: char| !symbol.is_ascii_digit(), "#")).collect()
}

/// The cells whose counts differ between a reading and the true board, which has the same size.
#[track_caller]
fn misread(reply: &Value, board: &[String]) -> Vec<Place> {
    let (read, board) = (counts(&strings(&reply["board"])), counts(board));
    assert_eq!((read.len(), read[0].len()), (board.len(), board[0].len()), "{reply}");
    let differs = |&(row, col): &Place| read[row].as_bytes()[col] != board[row].as_bytes()[col];
    all_places(board.len(), board[0].len()).filter(differs).collect()
}

/// The first cell that shows that symbol and is not on a side.
fn inner_cell(board: &[String], symbol: u8) -> Place {
    let mut inner = all_places(ROWS - 2, COLS - 2).map(|(row, col)| (row + 1, col + 1));
    inner.find(|&(row, col)| board[row].as_bytes()[col] == symbol).unwrap()
}

#[test]
fn each_look_is_read_at_each_zoom_and_in_each_format() {
    let saved = [(1.0, ImageFormat::Png), (0.7, ImageFormat::Jpeg), (1.9, ImageFormat::WebP)];
    let mut doubtful = 0;
    for (seed, look) in (1..).zip(LOOKS) {
        let board = game(seed).board();
        for (zoom, format) in saved {
            let reply = inspect(&encoded(&scaled(&look.draw(&board), zoom), format));
            assert_eq!(misread(&reply, &board), places(&reply["doubtful"]), "{look:?} at {zoom}");
            doubtful += places(&reply["doubtful"]).len();
            assert_eq!(reply["cut"], json!([]), "{look:?} at {zoom}");
            let grid = [("x", MARGIN), ("y", MARGIN), ("cell_width", CELL), ("cell_height", CELL)];
            for (field, pixels) in grid {
                let error = reply["grid"][field].as_f64().unwrap() / zoom - f64::from(pixels);
                let limit = if pixels == CELL { 0.2 } else { 2.0 };
                assert!(error.abs() < limit, "{look:?} at {zoom}: {}", reply["grid"]);
            }
        }
    }
    assert!(doubtful <= 1, "{doubtful}");
}

#[test]
fn a_clean_picture_gives_its_flags_and_no_doubt() {
    let board = game(1).board();
    let reply = inspect(&png(&CLASSIC.draw(&board)));
    assert!(board.concat().contains('F'));
    assert_eq!(strings(&reply["board"]), board);
    assert_eq!([&reply["doubtful"], &reply["notes"]], [&json!([]); 2]);
    assert_eq!(reply.get("exploded"), None);
}

#[test]
fn a_crop_names_its_cut_sides_and_proves_only_what_the_whole_board_does() {
    let mut proofs = 0;
    for (seed, look) in (1..=6).zip(LOOKS.iter().cycle()) {
        let mut client = game(seed);
        let (board, whole) = (client.board(), client.cmd("analyze"));
        let picture = look.draw(&board);
        // The crop loses the top two rows and the last three columns, but for a sliver of each.
        for sliver in [0, 9, 18] {
            let (top, right) = (MARGIN + 2 * CELL - sliver, MARGIN + 11 * CELL + sliver);
            let file = png(&imageops::crop_imm(&picture, 0, top, right, u32::MAX).to_image());
            let shown: Vec<_> = board[2..].iter().map(|row| row[..11].to_string()).collect();
            let (reply, analysis) = (inspect(&file), ask("analyze", &file));
            assert_eq!(misread(&reply, &shown), [], "{look:?} with {sliver}");
            assert_eq!(reply["cut"], json!(["top", "right"]), "{look:?} with {sliver}");
            for field in ["safe_cells", "mine_cells"] {
                for (row, col) in places(&analysis[field]) {
                    assert!(places(&whole[field]).contains(&(row + 2, col)), "{analysis}");
                    proofs += 1;
                }
            }
        }
    }
    assert!(proofs > 100, "{proofs}");
}

#[test]
fn a_side_that_a_bar_hides_is_cut() {
    let mut picture = CLASSIC.draw(&game(1).board());
    let bar = RgbImage::from_pixel(picture.width(), 200, Rgb([30; 3]));
    imageops::replace(&mut picture, &bar, 0, (MARGIN + 8 * CELL + CELL / 3).into());
    let reply = inspect(&png(&picture));
    assert_eq!((&reply["rows"], &reply["cut"]), (&json!(8), &json!(["bottom"])));
}

#[test]
fn a_lost_game_gives_the_position_before_the_loss_and_the_cell_that_lost() {
    for (seed, look) in (1..).zip(LOOKS) {
        let mut client = game(seed);
        let (before, mine) = (client.board(), unflagged_mine(&mut client));
        client.at("open", mine);
        let reply = inspect(&png(&look.draw(&client.board())));
        assert_eq!(misread(&reply, &before), [], "{look:?}");
        assert_eq!(place(&reply["exploded"]), mine, "{look:?}");
    }
}

#[test]
fn a_count_that_is_blotted_out_is_doubtful_and_read_as_covered() {
    let board = game(1).board();
    let (row, col) = inner_cell(&board, b'3');
    let mut picture = CLASSIC.draw(&board);
    let blot = RgbImage::from_fn(18, 18, |x, y| Rgb([if (x + y) % 9 < 4 { 255 } else { 0 }; 3]));
    let [x, y] = [col, row].map(|at| i64::from(MARGIN + at as u32 * CELL + 3));
    imageops::replace(&mut picture, &blot, x, y);
    let reply = inspect(&png(&picture));
    assert_eq!(misread(&reply, &board), [(row, col)]);
    assert_eq!(places(&reply["doubtful"]), [(row, col)]);
    assert_eq!(strings(&reply["board"])[row].as_bytes()[col], b'#');
    assert!(strings(&reply["notes"])[0].contains(&format!("row {row}, col {col}")), "{reply}");
}

#[test]
fn a_count_that_no_layout_meets_is_doubtful_and_many_are_refused() {
    let mut board = game(1).board();
    let (row, col) = inner_cell(&board, b'1');
    board[row].replace_range(col..=col, "8");
    let reply = inspect(&png(&CLASSIC.draw(&board)));
    assert!(places(&reply["doubtful"]).contains(&(row, col)), "{reply}");

    let board: Vec<_> = board.iter().map(|row| row.replace('1', "7")).collect();
    assert_refused(&ask("inspect", &png(&CLASSIC.draw(&board))), "bad_data", "cannot be trusted");
}

#[test]
fn a_covered_cell_beside_a_zero_is_doubtful() {
    let mut board = game(1).board();
    let (row, col) = inner_cell(&board, b'0');
    board[row].replace_range(col..=col, "#");
    assert_eq!(places(&inspect(&png(&DARK.draw(&board)))["doubtful"]), [(row, col)]);
}

#[test]
fn an_untouched_board_is_read_if_games_deal_its_size() {
    let untouched = |rows, cols| png(&CLASSIC.draw(&vec!["#".repeat(cols); rows]));
    assert_eq!(strings(&inspect(&untouched(9, 9))["board"]), ["#########"; 9]);
    assert_refused(&ask("inspect", &untouched(7, 12)), "bad_data", "open a cell");
}

#[test]
fn a_picture_with_no_board_is_refused() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let noise = RgbImage::from_fn(300, 200, |_, _| Rgb(rng.random()));
    let stripes = RgbImage::from_fn(300, 200, |x, _| Rgb([if x % 20 < 2 { 0 } else { 255 }; 3]));
    let plain = [(1, 1), (2, 900), (900, 3), (27, 27), (300, 200)];
    let plain = plain.map(|(width, height)| RgbImage::from_pixel(width, height, Rgb([200; 3])));
    for picture in plain.iter().chain([&noise, &stripes]) {
        assert_refused(&ask("inspect", &png(picture)), "bad_data", "no Minesweeper board");
    }
}

#[test]
fn another_puzzle_with_digits_on_a_grid_is_refused() {
    // These counts have a layout if the empty cells are covered, but nothing shows that they are.
    let rows = ["0000000", "0300020", "0000000", "0004000", "0000000", "0200030", "0000000"];
    let picture = png(&CLASSIC.draw(&rows.map(String::from)));
    assert_refused(&ask("inspect", &picture), "bad_data", "cannot be trusted");
}

#[test]
fn a_picture_is_read_as_it_is_shown_upright_and_on_white() {
    let board = game(1).board();
    let upright = LAWN.draw(&board);

    let mut turned = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut turned, 90);
    let turn_right = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(turn_right.to_vec()).unwrap();
    encoder.encode_image(&imageops::rotate270(&upright)).unwrap();
    assert_eq!(misread(&inspect(&turned), &board), []);

    // Only the opacity of this black picture shows the board.
    let grey = imageops::grayscale(&CLASSIC.draw(&board));
    let shadow = |x, y| Rgba([0, 0, 0, 255 - grey[(x, y)][0]]);
    let mut clear = Cursor::new(Vec::new());
    let picture = RgbaImage::from_fn(grey.width(), grey.height(), shadow);
    picture.write_to(&mut clear, ImageFormat::Png).unwrap();
    assert_eq!(misread(&inspect(clear.get_ref()), &board), []);
}

#[test]
fn a_picture_past_40_megapixels_is_refused_from_its_header() {
    let mut file = encoded(&RgbImage::new(8, 8), ImageFormat::Jpeg);
    let frame = file.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    file[frame + 5..frame + 9]
        .copy_from_slice([5001u16, 8000].map(u16::to_be_bytes).as_flattened());
    let message = ask("inspect", &file)["error"]["message"].clone();
    assert!(message.as_str().unwrap().contains("8000x5001 pixels is past the limit"), "{message}");
}

#[test]
fn a_picture_that_is_cut_short_or_damaged_is_refused() {
    let picture = CLASSIC.draw(&game(1).board());
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let file = encoded(&picture, format);
        for percent in [2, 30, 70, 97] {
            let (head, tail) = file.split_at(file.len() * percent / 100);
            assert_refused(&ask("inspect", head), "bad_data", "cut short or damaged");
            let holed = [head, &tail[tail.len() / 2..]].concat();
            assert_refused(&ask("inspect", &holed), "bad_data", "cut short or damaged");
        }
    }
}

/// An X server with no screen, which ends when this is dropped.
struct Display(Child);

impl Display {
    /// The server, and its name for `DISPLAY`.
    fn start() -> (Self, String) {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-noreset"]).stdout(Stdio::piped());
        let mut display = Self(command.spawn().expect("Xvfb is not installed"));
        let number = BufReader::new(display.0.stdout.take().unwrap()).lines().next();
        (display, format!(":{}", number.unwrap().unwrap()))
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

/// The real Mines' picture of a game, which it replays from a save file of its own format.
fn picture_by_mines(client: &mut Client, display: &str) -> RgbImage {
    let (id, board) = (client.export("tatham"), client.board());
    let (size, mines) = id.trim().split_once(':').unwrap();
    let step = |(row, col): Place| match board[row].as_bytes()[col] {
        b'F' => Some(format!("F{col},{row}")),
        b'#' | b'*' => None,
        _ => Some(format!("O{col},{row}")),
    };
    let mut cells: Vec<_> = all_places(ROWS, COLS).collect();
    cells.sort_by_key(|&(row, col)| board[row].as_bytes()[col] == b'@');
    let steps = cells.into_iter().filter_map(step).collect::<Vec<_>>().join(";");
    let fields = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("VERSION", "1"),
        ("GAME", "Mines"),
        ("PARAMS", size),
        ("CPARAMS", size),
        ("DESC", mines),
        ("NSTATES", "2"),
        ("STATEPOS", "2"),
        ("MOVE", &steps),
    ];
    let save = fields.map(|(key, value)| format!("{key:8}:{}:{value}\n", value.len())).concat();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.sav"), save).unwrap();
    let mut command = Command::new("/usr/games/sgt-mines");
    command.args(words("--screenshot game.png --load game.sav")).current_dir(&folder);
    assert!(command.env("DISPLAY", display).status().unwrap().success());
    image::open(folder.path().join("game.png")).unwrap().into_rgb8()
}

#[test]
#[ignore = "needs sgt-mines"]
fn pictures_by_sgt_mines_are_read_when_scaled_and_saved_as_jpeg() {
    let (_server, display) = Display::start();
    for seed in 1..=3 {
        let mut client = game(seed);
        let lost_at = (seed == 3).then(|| unflagged_mine(&mut client));
        if let Some(mine) = lost_at {
            client.at("open", mine);
        }
        let picture = picture_by_mines(&mut client, &display);
        for zoom in [0.8, 1.0, 1.35, 2.5] {
            let reply = inspect(&encoded(&scaled(&picture, zoom), ImageFormat::Jpeg));
            assert_eq!(misread(&reply, &client.board()), [], "seed {seed} at {zoom}");
            assert_eq!(reply["cut"], json!([]), "seed {seed} at {zoom}");
            assert_eq!(reply.get("exploded").map(place), lost_at, "seed {seed} at {zoom}");
        }
    }
}

#[test]
#[ignore = "needs MINEWIRE_TEST_DATA"]
fn real_screenshots_are_read_exactly_or_with_their_doubts_named() {
    let folder = real_data("screenshots");
    let (mut exact, mut with_no_board) = (0, 0);
    for line in fs::read_to_string(folder.join("expected.tsv")).unwrap().lines().skip(1) {
        let fields: Vec<_> = line.split('\t').collect();
        let (name, kind, board) = (fields[0], fields[2], fields[7]);
        let reply = ask("inspect", &fs::read(folder.join(name)).unwrap());
        if kind == "none" {
            assert_eq!(reply["error"]["code"], "bad_data", "{name}: {reply}");
            with_no_board += 1;
        } else if reply["ok"] == true {
            let board: Vec<_> = board.split('/').map(String::from).collect();
            let (wrong, doubtful) = (misread(&reply, &board), places(&reply["doubtful"]));
            assert!(wrong.iter().all(|cell| doubtful.contains(cell)), "{name}: {wrong:?}");
            exact += usize::from(wrong.is_empty());
        }
    }
    assert_eq!(with_no_board, 5);
    assert!(exact >= 48, "{exact}");
}
