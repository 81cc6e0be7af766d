"""A dialog, as a window over the game's."""

from __future__ import annotations

import re
import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import filedialog, font

from ..interactive.controls import MAX_DIGITS, Choice, Dialog
from ..model.wording import printable

MAX_TEXT_WIDTH, MAX_TEXT_LINES = 72, 20


class DialogWindow(tk.Toplevel):
    def __init__(self, root: tk.Tk, dialog: Dialog, answer: Callable[[Choice | None], None]):
        self._gap = font.nametofont("TkDefaultFont").metrics("linespace")
        super().__init__(root, name="dialog", padx=self._gap, pady=self._gap, bd=1, relief="raised")
        self.dialog = dialog
        self._answer = answer
        self.withdraw()
        self.title(dialog.title)
        self.transient(root)
        self.resizable(False, False)
        self._add_text()
        self._entries = {label: self._add_field(label) for label in dialog.fields}
        self._error = self._add_error_line()
        buttons = self._add_buttons()
        self.protocol("WM_DELETE_WINDOW", partial(answer, None))
        self.bind("<Escape>", lambda _event: answer(None))
        self._appear_over(root)
        first = [*self._entries.values(), *buttons][0]
        first.focus_force()
        if isinstance(first, tk.Entry):
            first.selection_range(0, "end")

    def draw(self) -> None:
        self._error.configure(text=printable(self.dialog.error))

    def _add_text(self) -> None:
        lines = [printable(line) for line in self.dialog.lines]
        if self.dialog.to_copy:
            self.clipboard_clear()
            self.clipboard_append(self.dialog.to_copy)
            lines += ["", "It has been copied to the clipboard."]
        if not lines:
            return
        width = min(MAX_TEXT_WIDTH, max(map(len, lines)))
        height = min(MAX_TEXT_LINES, sum(max(1, -(-len(line) // width)) for line in lines))
        text = tk.Text(self, name="text", width=width, height=height, relief="flat", wrap="word")
        text.insert("1.0", "\n".join(lines))
        text.configure(font="TkFixedFont" if self.dialog.tabular else "TkDefaultFont")
        text.configure(state="disabled", background=self["background"], highlightthickness=0)
        text.pack()
        for key, step in (("<Up>", -1), ("<Down>", 1)):
            self.bind(key, partial(lambda step, _event: text.yview_scroll(step, "units"), step))

    def _add_field(self, label: str) -> tk.Entry:
        row = tk.Frame(self)
        row.pack(pady=self._gap // 6)
        tk.Label(row, text=label, width=7, anchor="w").pack(side="left")
        entry = tk.Entry(row, width=10 if self.dialog.numeric else 44)
        if self.dialog.numeric:
            is_number = self.register(_is_number)
            entry.configure(validate="key", validatecommand=(is_number, "%P"))
        entry.insert(0, self.dialog.fields[label])
        entry.pack(side="left")
        if self.dialog.browse:
            browse = tk.Button(row, text="Browse...", command=partial(self._browse, entry))
            browse.pack(side="left", padx=self._gap // 3)
        self._on_enter(entry, self.dialog.choices[0])
        return entry

    def _add_error_line(self) -> tk.Label:
        width = self._gap * (16 if self.dialog.numeric else 28)
        label = tk.Label(self, name="error", foreground="#b00000", wraplength=width)
        label.pack()
        return label

    def _browse(self, entry: tk.Entry) -> None:
        if name := filedialog.askopenfilename(parent=self):
            entry.delete(0, "end")
            entry.insert(0, name)
            self._take(self.dialog.choices[0])

    def _add_buttons(self) -> list[tk.Button]:
        row = tk.Frame(self, name="choices")
        row.pack()
        buttons = []
        for choice in self.dialog.choices:
            button = tk.Button(row, text=choice.label, width=9, command=partial(self._take, choice))
            button.pack(side="left", padx=self._gap // 3)
            self._on_enter(button, choice)
            buttons.append(button)
        return buttons

    def _on_enter(self, widget: tk.Widget, choice: Choice) -> None:
        for key in ("<Return>", "<KP_Enter>"):
            widget.bind(key, lambda _event: self._take(choice))

    def _take(self, choice: Choice) -> None:
        self.dialog.fields.update({label: entry.get() for label, entry in self._entries.items()})
        self._answer(choice)

    def _appear_over(self, root: tk.Tk) -> None:
        self.update_idletasks()
        x = root.winfo_rootx() + (root.winfo_width() - self.winfo_reqwidth()) // 2
        y = root.winfo_rooty() + (root.winfo_height() - self.winfo_reqheight()) // 3
        self.geometry(f"+{max(0, x)}+{max(0, y)}")
        self.deiconify()


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(f"[0-9]{{,{MAX_DIGITS}}}", text))
