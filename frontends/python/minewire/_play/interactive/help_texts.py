"""What `?` shows in each mode."""

PLAY = """\
Open every cell that is not a mine. A number counts the mines
in the eight cells around it. When a number has all its flags,
chord on it to open its other neighbours at once.

            Mouse                    Keys
Move        wheel scrolls            arrows or h j k l
Move far                             H J K L, Home, End, PgUp, PgDn
Open        left click               Space or Enter
Flag        right click              f
Chord       click a number, middle   Space or Enter on a number
            click, or both buttons
New game    click the face           n or F2; u brings the old one back
Hint                                 i for each step, I for the last
Why?        point at a cell, and     w: is this cell safe, and why?
Menus       click                    m or F10

The menus show the other keys. A game in which you used a hint,
the odds or undo sets no best time."""

VIEWER = """\
The board is shown just before a move, which is marked blue, or
red if it was a mistake. The better move is then green if it is
safe, or orange if it is a guess. The graph is the chance of
winning with the engine's play, and its red marks are mistakes.
The window draws a replay's mouse, over the wait for each move.

Left, Right   one move; H and L for ten; or click the graph
Home, End     the start, the end
n, p          the next mistake, the previous one
z, Z          the longest pause, and on to the shorter; back
c             chart the pace, or the win chance
w, W, click   ask about this cell, one by number, the clicked one
Space         play at real speed; Up and Down change the speed
i             a hint, or the next step of its proof; I for the last
o             the odds
t             try from here: play on from this position
a, x, e       the analysis board; practise this game; export it
Esc           go back"""

ANALYSIS = """\
Type a position cell by cell, paste one, or open a file or a
screenshot with O. The odds and the win chance follow each change.
If it is only part of a board, say so in the Game menu.

0 to 8        an open cell with that count
Space or #    a covered cell
f             a flag, which the solver treats as covered
Enter         the next row; Backspace goes back a cell
Left click    the next count; a right click covers or flags
c             the size and the total of mines; < and > change it
n, u          clear the board, undo an edit
w             ask about this cell
i             a hint, or the next step of its proof; I for the last
Esc           go back"""

PRACTICE = """\
These are the positions in which you made a mistake or paused,
from the game on screen and then from your latest ones. After
them come fresh puzzles. Only your first pick, with no help, counts.

Space, click  pick a cell; the solver says if it is safe, and why
f             a flag, as a note to yourself; or right click
i             the next step of the proof, or a hint
n             the next position
Esc           go back"""

HISTORY = """\
Every game that you finished or left is here, the latest first.

Enter         view a finished game, or resume an unfinished one
r             resume it or, if it is finished, play its board again
e             export it as an EVF or RAWVF replay, or as a save
d             delete it
b, f          list only one board; only one result. Press again for more.
o             sort by date, time or 3BV/s, with the wins first
c             export the list as CSV
Esc           go back"""

STATISTICS = """\
Each row counts the games of one size and rule. Games with hints,
odds or undo ("assisted"), games on a seed, a file or a board played
again ("set board") and imported games have rows of their own.

Left          games that you began and left unfinished
Rate          wins, out of all the games that you began
Streak        wins in a row; Longest is the best such run
Mistakes      losses by a mistake and not bad luck, out of all losses"""
