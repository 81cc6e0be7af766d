"""The C example frees all that it takes, however a game ends."""

import pytest
from running import error_line, output

from support import require


@pytest.fixture
def under_valgrind(c):
    require("valgrind")
    leaks = ["--leak-check=full", "--show-leak-kinds=all", "--errors-for-leak-kinds=all"]
    return ["valgrind", "--quiet", "--error-exitcode=99", *leaks, *c]


def test_a_win(under_valgrind):
    assert output(under_valgrind, "intermediate", 7)[-1].startswith("won")


def test_a_refusal(under_valgrind):
    assert "exprt" in error_line(under_valgrind, "exprt", 7)


@pytest.mark.parametrize(("last_words", "said"), [(":", "ended"), ("echo {}", "not a reply")])
def test_an_engine_that_fails_in_mid_game(under_valgrind, engine_script, last_words, said):
    relay = 'for _ in 1 2 3 4 5; do read -r request; echo "$request"; done | "$engine"'
    engine_script(f"{relay}; read -r request; {last_words}")
    assert said in error_line(under_valgrind, "intermediate", 7)
