"""Simulated races, with bouncing contacts and late delivery, through the real buzzer code."""

from dataclasses import dataclass

from hardware.buzzers import Buzzers
from hardware.sim.pins import SimPins


@dataclass(frozen=True)
class Stroke:
    """One finger's press: each edge as (time, closed, time delivered)."""

    edges: tuple[tuple[float, bool, float], ...]

    @property
    def at(self):
        return self.edges[0][0]


def stroke(rng, at):
    """Up to 6 bounces each way, a touch of 2 to 250 ms, and each edge up to 60 ms late."""
    edges = []
    delivered = at
    lag = rng.choice((0.0005, 0.005, 0.06))
    for closed in (True, False):
        for bounce in range(2 * rng.randint(0, 6) + 1):
            # One pin's edges stay in order, as they do in the kernel's queue.
            delivered = max(delivered, at + rng.uniform(0, lag))
            edges.append((at, closed == (bounce % 2 == 0), delivered))
            at += rng.uniform(0.00002, 0.0015)
        at += rng.choice((0.002, 0.01, rng.uniform(0.03, 0.25)))
    return Stroke(tuple(edges))


class Rig:
    def __init__(self):
        self.pins = SimPins()
        self.events = []
        self.buzzers = Buzzers(self.pins.pins.buttons, self.pins.factory, self.events.append)

    def play(self, strokes):
        """Replays [(button, Stroke)], polling every 50 ms, and returns the events in order."""
        self.events.clear()
        steps = []
        for button, one in strokes:
            for at, closed, delivered in one.edges:
                steps.append((at, self.pins.set_contact, (button, closed)))
                steps.append((delivered, self.pins.report_edge, (button, closed, at)))
        now, end = min(step[0] for step in steps) - 0.013, max(step[0] for step in steps) + 0.03
        while now < end:
            now += 0.05
            steps.append((now, self.buzzers.poll, (now,)))
        for _, act, arguments in sorted(steps, key=lambda step: step[0]):
            act(*arguments)
        return list(self.events)
