"""Drives a real session, threads and all, without a window."""

import threading
import time

PATIENCE_S = 90


def wait_until(condition):
    give_up = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.005)
    return found


def settle(session):
    """Returns the state once everything asked for so far has been done and shown."""
    done = threading.Event()
    session.run(lambda engine, now: done.set())
    assert done.wait(PATIENCE_S)
    return session.state


def press(session, *buttons):
    for button in buttons:
        session.press_key(button)
        session.release_key(button)
    return settle(session)


def start(session, game="swoosh", buttons=(0, 1)):
    session.first_frame()
    session.open_lobby(game)
    settle(session)
    press(session, *buttons)
    session.start_game()
    return settle(session).game


def scores(session):
    return [seat.score for seat in settle(session).game.view.seats]
