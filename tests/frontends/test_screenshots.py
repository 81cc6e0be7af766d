"""Screenshots of our own window, on the analysis board."""

import subprocess

import pytest

from desktop import RIGHT, Window
from support import EXAMPLE, EXAMPLE_AFTER_OPENS, EXAMPLE_OPENS, require, succeed

FLAGGED = [EXAMPLE_AFTER_OPENS[0].replace("#1", "F1"), *EXAMPLE_AFTER_OPENS[1:]]


@pytest.fixture(scope="module")
def shots(display, tmp_path_factory):
    """Take screenshots of a game in play, a crop of it, and the game lost. Return their folder."""
    require("import", "convert")
    folder = tmp_path_factory.mktemp("shots")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MINEWIRE_HOME", str(folder))
        with Window(display, "--board", EXAMPLE) as game:
            game.click_cells(EXAMPLE_OPENS)
            game.click_cells([(0, 4)], RIGHT)
            game.see_board(FLAGGED)
            game.screenshot(folder / "playing.png")
            (x, y), tile = game.place(2, 2), game.tile_size()
            crop = f"{5 * tile + 12}x{5 * tile + 12}+{x - tile // 2 - 6}+{y - tile // 2 - 6}"
            game.screenshot(folder / "crop.png", "-crop", crop, "+repage")
            game.click_cells([(2, 4)])
            game.see_face("lost")
            game.screenshot(folder / "lost.png")
    return folder


def covered(rows):
    """Replace flags with covered cells, since the reader may take a flag for either."""
    return [row.replace("F", "#") for row in rows]


@pytest.mark.parametrize(("scale", "quality"), [("100%", 90), ("63%", 70), ("150%", 50)])
def test_our_window_is_read_when_scaled_and_saved_as_jpeg(
    shots, headless, tmp_path, scale, quality
):
    file = tmp_path / "shot.jpg"
    succeed("convert", shots / "playing.png", "-resize", scale, "-quality", str(quality), file)
    player = headless("--board", file).answer("OK")
    assert covered(player.board) == EXAMPLE_AFTER_OPENS
    assert (player.scene.caption, player.cells("doubtful")) == ("analysis: 9x9, 10 mines", [])


def test_a_lost_game_is_told_whether_it_could_have_known(shots, headless):
    player = headless("--board", shots / "lost.png").answer("OK")
    assert covered(player.board) == EXAMPLE_AFTER_OPENS
    assert "A mine: row 2, col 4." in player.text
    assert "The game was lost at row 2, col 4." in player.text


def test_a_crop_needs_no_total_until_every_side_is_an_edge(shots, headless):
    player = headless("--board", shots / "crop.png")
    assert player.scene.caption == "analysis: 5x5, cut: top bottom left right"
    assert player.board == [row[2:7] for row in EXAMPLE_AFTER_OPENS[2:7]]
    assert "The board may go on" in player.text
    for side in ("top", "bottom", "left", "right"):
        player.choose(f"Goes on past the {side}")
    assert "How many mines" in player.controller.ui.dialog.lines[0]


def test_a_count_on_a_cut_side_proves_less(headless):
    player = headless("-r", 1, "-c", 2, "-m", 1).keys("a", "1", "w")
    assert "A mine: row 0, col 1" in player.text
    assert "Not proved: row 0, col 1" in player.choose("Goes on past the left").keys("w").text
    assert "plays no part" in player.keys(">").text


def test_a_doubtful_cell_is_marked_until_the_player_sets_it(shots, headless, engine, tmp_path):
    grid = engine.inspect((shots / "playing.png").read_bytes())["grid"]
    x, y = grid["x"] + 4.5 * grid["cell_width"], grid["y"] + 4.5 * grid["cell_height"]
    blot = ["-fill", "purple", "-draw", f"circle {x},{y} {x + 12},{y}"]
    succeed("convert", shots / "playing.png", *blot, tmp_path / "blot.png")
    player = headless("--board", tmp_path / "blot.png").answer("OK")
    assert player.cells("doubtful") == [(4, 4)]
    assert "row 4, col 4" in player.text
    player.keys(*["down", "right"] * 4, "2")
    assert (player.cells("doubtful"), covered(player.board)) == ([], EXAMPLE_AFTER_OPENS)


def test_the_window_takes_a_picture_from_the_clipboard(shots, window):
    require("xclip")
    game = window()
    command = ["xclip", "-quiet", "-selection", "clipboard", "-t", "image/png", shots / "crop.png"]
    with subprocess.Popen(command, env=game.env, stderr=subprocess.DEVNULL) as owner:
        try:
            game.wait(lambda: "image/png" in game.ask("clipboard get -type TARGETS"))
            game.keys("ctrl+v")
            game.shows("analysis: 5x5, cut")
        finally:
            owner.kill()
