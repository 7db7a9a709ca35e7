"""Output for people or, with --json, for programs."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

import click

from companion.errors import InputError

Item = TypeVar("Item")

json_option = click.option("--json", "as_json", is_flag=True, help="One JSON object per line.")


def emit(as_json: bool, record: Mapping[str, object], text: str) -> None:
    click.echo(json.dumps(record) if as_json else text)


def warn(message: str) -> None:
    click.echo(f"companion: {message}", err=True)


def for_each(items: Iterable[Item], handle: Callable[[Item], None]) -> None:
    """Handles every item, so that a bad file costs only its own result and an exit status of 2."""
    failed = False
    for item in items:
        try:
            handle(item)
        except InputError as error:
            warn(str(error))
            failed = True
    if failed:
        raise click.exceptions.Exit(2)
