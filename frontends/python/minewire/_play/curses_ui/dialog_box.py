"""A dialog, drawn over the board."""

from __future__ import annotations

from collections.abc import Callable

from ..interactive.controls import MAX_DIGITS, Choice, Dialog
from . import theme
from .decoder import Event, Mouse, Paste, Wheel
from .screen import Box, Screen, wrap

MAX_TEXT_WIDTH = 72
FORM_WIDTH = 34
LABEL_WIDTH = 7


class DialogBox:
    """The focus runs over the dialog's fields, then over its choices."""

    def __init__(
        self, screen: Screen, dialog: Dialog, answer: Callable[[Choice | None], None]
    ) -> None:
        self.dialog = dialog
        self._screen = screen
        self._answer = answer
        self._labels = list(dialog.fields)
        self._paragraphs = list(dialog.lines)
        if dialog.to_copy:
            self._paragraphs += ["", "It will also be printed when you exit, ready to copy."]
        self._first_line = 0
        self._move_focus(0)

    @property
    def focus(self) -> tuple[int, int]:
        control = self._controls()[self._focus]
        return control.top, control.left

    def handle(self, event: Event) -> None:
        if isinstance(event, Wheel):
            self._scroll(event.down)
        elif isinstance(event, Mouse):
            self._mouse(event)
        elif isinstance(event, Paste):
            self._type(event.text.strip())
        elif event == "backspace" or (len(event) == 1 and self._takes(event)):
            self._type(event)
        else:
            self._key(event)

    def _key(self, event: str) -> None:
        if event == "escape" or event == "q":
            self._answer(None)
        elif event == "enter" or (event == " " and self._focus >= len(self._labels)):
            self._answer(self.dialog.choices[max(0, self._focus - len(self._labels))])
        elif event in ("up", "down", "k", "j") and not self._labels:
            self._scroll(1 if event in ("down", "j") else -1)
        elif event in ("tab", "right", "down", " ", "backtab", "left", "up"):
            self._move_focus(self._focus + (-1 if event in ("backtab", "left", "up") else 1))
        elif matches := [one for one in self.dialog.choices if one.label[0].lower() == event]:
            self._answer(matches[0])

    def draw(self) -> None:
        box, put = self._box(), self._screen.put
        self._screen.frame(box, theme.PANEL)
        put(box.top, box.left + 2, f" {self.dialog.title} ", theme.PANEL)
        lines = self._lines()[self._first_line :]
        for y, line in enumerate(lines[: self._room()], box.top + 1):
            put(y, box.left + 2, line, theme.ERROR if self.dialog.error else theme.PANEL)
        if self._first_line > 0:
            put(box.top + 1, box.right, "▲", theme.PANEL)
        if len(lines) > self._room():
            put(box.top + self._room(), box.right, "▼", theme.PANEL)
        self._draw_controls()

    def _draw_controls(self) -> None:
        controls = self._controls()
        for label, control in zip(self._labels, controls):
            self._screen.put(control.top, control.left - LABEL_WIDTH, label, theme.PANEL)
        width = self._field_width()
        texts = [f" {value[-width:]:<{width}} " for value in self.dialog.fields.values()]
        texts += [f"[ {choice.label} ]" for choice in self.dialog.choices]
        for index, (control, text) in enumerate(zip(controls, texts)):
            style = theme.SELECTED if index == self._focus else theme.BUTTON
            self._screen.put(control.top, control.left, text, style)

    def _mouse(self, mouse: Mouse) -> None:
        for index, control in enumerate(self._controls()):
            if control.holds(mouse.y, mouse.x):
                self._move_focus(index)
                if mouse.action == "release" and index >= len(self._labels):
                    self._answer(self.dialog.choices[index - len(self._labels)])

    def _move_focus(self, index: int) -> None:
        self._focus = index % (len(self._labels) + len(self.dialog.choices))
        self._typing_replaces = True

    def _takes(self, text: str) -> bool:
        in_field = self._focus < len(self._labels)
        return in_field and (not self.dialog.numeric or (text.isascii() and text.isdigit()))

    def _type(self, text: str) -> None:
        if not self._takes("0" if text == "backspace" else text):
            return
        fields, label = self.dialog.fields, self._labels[self._focus]
        if text == "backspace":
            fields[label] = fields[label][:-1]
        else:
            typed = text if self._typing_replaces else fields[label] + text
            fields[label] = typed[:MAX_DIGITS] if self.dialog.numeric else typed
        self._typing_replaces = False

    def _field_width(self) -> int:
        return MAX_DIGITS if self.dialog.numeric else max(1, self._text_width() - LABEL_WIDTH - 2)

    def _scroll(self, lines: int) -> None:
        self._first_line = max(0, min(self._first_line + lines, len(self._lines()) - self._room()))

    def _text_width(self) -> int:
        wanted = max(FORM_WIDTH, *map(len, self._paragraphs), 0)
        return min(wanted, MAX_TEXT_WIDTH, self._screen.width - 4)

    def _lines(self) -> list[str]:
        paragraphs = [self.dialog.error] if self.dialog.error else self._paragraphs
        return wrap(paragraphs, self._text_width())

    def _room(self) -> int:
        """Return how many lines of text are in view."""
        return max(0, min(len(self._lines()), self._screen.height - len(self._labels) - 4))

    def _box(self) -> Box:
        height, width = self._room() + len(self._labels) + 4, self._text_width() + 4
        top, left = (self._screen.height - height) // 2, (self._screen.width - width) // 2
        return Box(max(0, top), left, height, width)

    def _controls(self) -> list[Box]:
        box = self._box()
        first = box.top + 1 + self._room()
        x = box.left + 2 + LABEL_WIDTH
        controls = [Box(first + n, x, 1, self._field_width() + 2) for n in range(len(self._labels))]
        widths = [len(choice.label) + 4 for choice in self.dialog.choices]
        x = max(0, box.left + (box.width - sum(widths)) // 2 - len(widths) + 1)
        for width in widths:
            controls.append(Box(box.bottom - 1, x, 1, width))
            x += width + 2
        return controls
