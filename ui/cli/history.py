"""`companion history`."""

from dataclasses import asdict
from pathlib import Path

import click

from companion.errors import InputError
from ui.cli.output import emit, json_option, warn


@click.command("history")
@click.argument("game", metavar="[ID]", type=click.IntRange(1, 2**62), required=False)
@click.option(
    "--csv",
    "csv_file",
    metavar="[FILE]",
    is_flag=False,
    flag_value="-",
    help="Export for a spreadsheet, to FILE or to standard output.",
)
@json_option
def command(game: int | None, csv_file: str | None, as_json: bool) -> None:
    """List the stored games, oldest first, or the rounds of one."""
    from companion.seating import join_names
    from companion.store.export import as_csv, local_time
    from companion.store.history import History
    from companion.textfiles import write_atomic
    from ui.paths import Home

    path = Home.find().games
    history = History(path, warn)
    if game is not None and csv_file is None:
        rounds = history.rounds(game)
        if rounds is None:
            raise InputError(f"{path}: there is no game {game}")
        for past in rounds:
            what = " ".join(filter(None, [past.letters, past.word]))
            text = f"Round {past.round}: {past.player or 'nobody'} {past.score:+}  {what}"
            emit(as_json, asdict(past), text.rstrip())
        return
    games = [past for past in reversed(history.games()) if game in (None, past.id)]
    if csv_file == "-":
        click.echo(as_csv(games), nl=False)
    elif csv_file is not None:
        if Path(csv_file).resolve() == path.resolve():
            raise InputError(f"{csv_file}: that is the games file itself")
        # The mark tells Excel that it is UTF-8.
        write_atomic(Path(csv_file), as_csv(games).encode("utf-8-sig"))
        emit(as_json, {"file": csv_file, "games": len(games)}, f"Wrote {csv_file}")
    elif not games and not as_json:
        click.echo("No games are stored yet.")
    else:
        for stored in games:
            summary, started = stored.summary, local_time(stored.started)
            record = {"game": summary.game, "scores": summary.scores, "finished": summary.finished}
            record |= {"winners": summary.winners, "measure": summary.measure}
            record |= {"id": stored.id, "started": started, "origin": stored.origin}
            scores = ", ".join(f"{name} {score}" for name, score in summary.scores.items())
            won = f"won by {join_names(summary.winners) or 'nobody'}"
            notes = [won if summary.finished else "unfinished"]
            notes += [stored.origin] if stored.origin != "table" else []
            line = f"{stored.id:>4}  {started}  {summary.game}: {scores} ({', '.join(notes)})"
            emit(as_json, record, line)
