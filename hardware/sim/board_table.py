"""The Lexigons practice table: our own board and tiles under a simulated camera."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from companion import hexgrid
from companion.core.board_geometry import BoardGeometry
from companion.core.profiles import TileProfile
from companion.core.readings import Colour
from companion.hexgrid import Cell
from hardware.sim import photo
from hardware.sim.board_scene import BoardArt, BoardScene, LaidTile, pose
from hardware.sim.photo import Image, Light, Size
from hardware.sim.photo_hands import Hand
from hardware.sim.photo_surfaces import surface

_REACH_SECONDS = 0.8
_STILL_FRAMES = 2  # a still table shows these in turn, each with its own noise


@dataclass
class _Action:
    seconds: float
    effect: Callable[[], None] | None  # happens half way through
    reach: Cell | None = None  # where a hand goes
    hand: int = 0
    dwell: float = 0.0  # the share of the time for which the hand rests there


class BoardTable:
    """A simulated board on which hands lay and lift tiles, filmed frame by frame.

    Actions queue up and play out as `frame` or `busy` is called with later and later times. `speed`
    scales how fast hands move, and `art` replaces our own kit's pictures. Every method may be
    called from any thread.
    """

    def __init__(
        self,
        tiles: TileProfile,
        seed: int,
        size: Size = (1280, 960),
        speed: float = 1.0,
        art: BoardArt | None = None,
    ) -> None:
        self.speed = speed
        self._lock = threading.RLock()
        self._rng = rng = np.random.default_rng(seed)
        self._size = size
        side = len(art.board) / art.pitch if art else BoardGeometry(tiles.radius, 1).side
        self._pitch = 0.88 * min(size) / side
        self._art = art or BoardArt.of_kit(tiles, round(self._pitch * 1.2))
        self._table = surface(str(rng.choice(["wood", "felt"])), size, rng)
        self._view = photo.perspective(size, rng, 0.015)
        self._hands = [Hand.random(self._pitch / tiles.pitch_mm, rng) for _ in range(2)]
        # Its own generator, so that the number of frames taken changes nothing else.
        self._noise = photo.Noise(size, 2.0, np.random.default_rng(seed))
        self._queue: deque[_Action] = deque()
        self._started: float | None = None
        self._intended: dict[Cell, tuple[str, Colour]] = {}
        self._laid: dict[Cell, LaidTile] = {}
        self._still: deque[Image] = deque()
        self._set_light(Light.random(rng, 0.4))
        self._set_pose(self._random_pose())

    @property
    def tiles(self) -> dict[Cell, tuple[str, Colour]]:
        """What the board will hold once every queued action is done."""
        with self._lock:
            return dict(self._intended)

    def place(self, cell: Cell, letter: str, colour: Colour) -> None:
        """Lays a tile, in place of any that is there."""
        if hexgrid.ring_of(cell) > self._art.radius:
            raise ValueError(f"{cell} is off the board")
        with self._lock:
            self._intended[cell] = (letter, colour)
            tile = LaidTile.by_hand(cell, letter, colour, self._rng)
            hand = int(colour == "dark")
            self._queue.append(_Action(_REACH_SECONDS, lambda: self._lay(tile), cell, hand))

    def lift(self, cell: Cell) -> None:
        with self._lock:
            if tile := self._intended.pop(cell, None):
                hand = int(tile[1] == "dark")
                self._queue.append(_Action(_REACH_SECONDS, lambda: self._take(cell), cell, hand))

    def busy(self, now: float) -> bool:
        with self._lock:
            self._advance(now)
            return bool(self._queue)

    def frame(self, now: float) -> Image:
        """The camera's picture, read-only."""
        with self._lock:
            progress = self._advance(now)
            if self._queue and (action := self._queue[0]).reach is not None:
                self._still.clear()
                return self._photograph(self._with_hand(action, action.reach, progress))
            if len(self._still) < _STILL_FRAMES:
                self._still.append(self._photograph(self._picture))
            else:
                self._still.rotate(-1)
            return self._still[-1]

    def centre_of(self, cell: Cell) -> tuple[float, float]:
        """Where a cell is in the picture, in pixels."""
        with self._lock:
            return self._scene.centre_of(cell)

    def cell_at(self, x: float, y: float) -> Cell | None:
        """The cell under a pixel of the picture."""
        with self._lock:
            point = photo.project(np.array([(x, y)]), np.linalg.inv(self._scene.homography))[0]
        radius = self._art.radius
        cell = min(
            hexgrid.cells(radius + 1), key=lambda c: np.hypot(*(point - hexgrid.position(c)))
        )
        return cell if hexgrid.ring_of(cell) <= radius else None

    def _advance(self, now: float) -> float:
        """Plays the queue up to `now`, and says how far through its first action it is."""
        while self._queue:
            action = self._queue[0]
            if self._started is None:
                self._started = now
            seconds = action.seconds / self.speed
            progress = (now - self._started) / seconds if seconds else 1.0
            if progress >= 0.5 and action.effect:
                action.effect()
                action.effect = None
                self._still.clear()
            if progress < 1:
                return max(progress, 0.0)
            self._queue.popleft()
            self._started += seconds
        self._started = None
        return 0.0

    def _lay(self, tile: LaidTile) -> None:
        if tile.cell in self._laid:
            self._take(tile.cell)
        self._laid[tile.cell] = tile
        self._scene.draw(self._picture, tile)

    def _take(self, cell: Cell) -> None:
        del self._laid[cell]
        self._picture = self._scene.with_tiles(self._laid.values())

    def _random_pose(self) -> Image:
        x, y = np.array(self._size) / 2 + self._rng.uniform(-0.3, 0.3, 2) * self._pitch
        return np.asarray(self._view @ pose((x, y), self._pitch, self._rng.uniform(-4, 4)))

    def _set_pose(self, homography: Image) -> None:
        self._scene = BoardScene(self._art, self._table, homography)
        self._picture = self._scene.with_tiles(self._laid.values())

    def _set_light(self, light: Light) -> None:
        self._light, self._gain = light, light.gain(self._size)

    def _with_hand(self, action: _Action, cell: Cell, progress: float) -> Image:
        """The two players sit at the bottom and the top of the picture."""
        away = max(0.0, abs(2 * progress - 1) - action.dwell) / (1 - action.dwell)
        x, y = self._scene.centre_of(cell)
        degrees = 180 * action.hand + 25 * (0.5 - x / self._size[0])
        outwards = np.array([-np.sin(np.radians(degrees)), np.cos(np.radians(degrees))])
        to_edge = (y if action.hand else self._size[1] - y) + self._pitch
        tip_x, tip_y = (x, y) + outwards * (away**1.5 * to_edge - 0.4 * self._pitch)
        picture: Image = self._picture.copy()
        self._hands[action.hand].draw(picture, (tip_x, tip_y), degrees)
        return picture

    def _photograph(self, picture: Image) -> Image:
        frame = self._noise.add(self._light.apply(picture, self._gain))
        frame.flags.writeable = False
        return frame
