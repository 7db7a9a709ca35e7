"""`companion read`: the live camera's readers, on picture files."""

import click

from ui.cli import read_board, read_cards, read_letter


@click.group("read")
def command() -> None:
    """Read a letter, a deal or a board from pictures."""


for module in (read_letter, read_cards, read_board):
    command.add_command(module.command)
