"""Moves from phase to phase, with the reminder chime and the turn clock (G-20)."""

from companion.clock import milliseconds
from companion.commands import Refused
from companion.facts import Turn
from companion.games.lexigons import board
from companion.games.lexigons.board import LATE, LIFT, PLACE, WORD, LexigonsPlay


def begin(
    play: LexigonsPlay,
    phase: str,
    seat: int,
    *,
    round_: int | None = None,
    since: int | None = None,
) -> None:
    since = play.now if since is None else since
    round_ = play.table.turn.round if round_ is None else round_
    play.add(Turn(phase, round_, since, seat, _next_alarm(play, phase, since, since)))


def end_turn(play: LexigonsPlay) -> None:
    seat = board.next_to_place(play)
    seat = 1 - board.turn_seat(play) if seat is None else seat
    begin(play, PLACE, seat, round_=play.table.turn.round + 1)


def time_allowed(play: LexigonsPlay, phase: str) -> int:
    """Milliseconds on the turn clock; 0 if it does not run, as before the first tile."""
    timed = phase in (PLACE, WORD) and play.table.showing
    return milliseconds(play.options.turn_clock_s) if timed else 0


def expire(play: LexigonsPlay) -> None:
    turn = play.table.turn
    if turn.deadline is None or turn.deadline > play.now:
        raise Refused("There is still time")
    allowed = time_allowed(play, turn.phase)
    if not allowed or turn.deadline < turn.since + allowed:
        deadline = _next_alarm(play, turn.phase, turn.since, turn.deadline)
        play.turn(turn.phase, turn.seat, deadline=deadline, since=turn.since)
        play.sound = "chime"
        return
    if turn.phase == WORD:
        end_turn(play)
    else:
        begin(play, LATE, board.turn_seat(play))
    play.sound = "bell"


def mend(play: LexigonsPlay) -> None:
    """Moves on if a correction has left the turn with nothing that can be done."""
    phase = play.table.turn.phase
    if phase == LIFT and not board.liftable(play):
        end_turn(play)
    elif phase in (PLACE, LATE):
        seat = board.next_to_place(play)
        if seat is not None and seat != board.turn_seat(play):
            begin(play, PLACE, seat)


def _next_alarm(play: LexigonsPlay, phase: str, since: int, after: int) -> int | None:
    waits = (milliseconds(play.options.chime_s), time_allowed(play, phase))
    return min((since + wait for wait in waits if since + wait > after), default=None)
