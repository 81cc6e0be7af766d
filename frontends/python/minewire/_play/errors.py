"""Errors that reach the player as one line."""


class StorageError(Exception):
    """One of the player's files could not be read or written. The game goes on."""


class InputError(Exception):
    """What the player asked for or typed cannot be done. The game goes on."""


class UsageError(Exception):
    """The command line asks for a game that cannot be had."""


class FrontendError(Exception):
    """The chosen frontend cannot run here."""
