"""What a lamp and a camera do to a flat scene. Pictures are BGR; sizes are (width, height)."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]
Size = tuple[int, int]
Point = tuple[float, float]

_BAND = 128  # rows blended at a time, to spare memory


def corners_at(centre: Point, size: Point, degrees: float = 0) -> NDArray[np.float32]:
    """A rectangle turned clockwise: its top left, top right, bottom right and bottom left."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    flat = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * np.array(size) / 2
    return np.asarray(flat @ np.array([[cos, sin], [-sin, cos]]) + centre, np.float32)


def perspective(size: Size, rng: np.random.Generator, strength: float = 0.05) -> Image:
    """A homography that moves each corner of the view by up to `strength` of its size."""
    frame = corners_at((size[0] / 2, size[1] / 2), size)
    moved = frame + rng.uniform(-strength, strength, (4, 2)) * size
    return cv2.getPerspectiveTransform(frame, moved.astype(np.float32))


def project(points: Image, homography: Image) -> Image:
    flat = np.asarray(points, np.float32).reshape(-1, 1, 2)
    return cv2.perspectiveTransform(flat, homography).reshape(-1, 2)


def paste(scene: Image, sprite: Image, corners: Image, shade: float = 0.3, lift: float = 2) -> None:
    """Draws a BGR or BGRA sprite at `corners`, with the shadow of a thing `lift` pixels high."""
    pad = int(3 * lift) + 2
    low = np.maximum(np.floor(corners.min(0)).astype(int) - pad, 0)
    high = np.minimum(np.ceil(corners.max(0)).astype(int) + pad, scene.shape[1::-1])
    if (high <= low).any():
        return
    if sprite.shape[2] == 3:
        sprite = cv2.cvtColor(sprite, cv2.COLOR_BGR2BGRA)
    shrink = float(np.linalg.norm(corners[1] - corners[0])) / sprite.shape[1]
    if shrink < 0.7:  # a warp alone would alias
        sprite = cv2.resize(sprite, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    height, width = sprite.shape[:2]
    source = corners_at(((width - 1) / 2, (height - 1) / 2), (width, height))
    warp = cv2.getPerspectiveTransform(source, (corners - low).astype(np.float32))
    size = (int(high[0] - low[0]), int(high[1] - low[1]))
    colour = cv2.warpPerspective(sprite[..., :3], warp, size, borderMode=cv2.BORDER_REPLICATE)
    alpha = cv2.warpPerspective(sprite[..., 3], warp, size).astype(np.float32)
    alpha /= 255
    under = scene[low[1] : high[1], low[0] : high[0]]
    bands = [slice(top, top + _BAND) for top in range(0, size[1], _BAND)]
    if shade and lift:
        offset = np.array([[1, 0, lift * 0.5], [0, 1, lift * 0.7]])
        cast = cv2.warpAffine(alpha, offset, size)
        cv2.blur(cast, (int(2 * lift) | 1,) * 2, dst=cast)
        for rows in bands:
            part, dark = under[rows], shade * cast[rows]
            part[:] = cv2.blendLinear(part, np.zeros_like(part), 1 - dark, dark)
    for rows in bands:
        under[rows] = cv2.blendLinear(colour[rows], under[rows], alpha[rows], 1 - alpha[rows])


@dataclass(frozen=True)
class Glare:
    """A lamp's reflection. Its place is in shares of the frame, its radius of the width."""

    x: float
    y: float
    radius: float
    strength: float = 1.0  # above 1, the middle is burnt out


@dataclass(frozen=True)
class Light:
    """The lighting of a scene: brightness, tint, shadow, flicker bands and glare."""

    brightness: float = 1.0
    cast: tuple[float, float, float] = (1.0, 1.0, 1.0)  # gains for blue, green and red
    lamp: Point = (0.5, 0.5)  # the brightest place, in shares of the frame
    falloff: float = 0.0  # how much dimmer it is half a frame away
    shadow: float = 0.0  # the depth of a shadow across part of the frame
    shadow_edge: tuple[float, float, float] = (0.5, 0.5, 0.0)  # a point on it, and its degrees
    shadow_softness: float = 0.03
    banding: float = 0.0  # from a flickering lamp and a rolling shutter
    band_phase: float = 0.0
    glare: tuple[Glare, ...] = ()

    @classmethod
    def random(cls, rng: np.random.Generator, harshness: float = 1.0) -> "Light":
        """A dining room's light, without glare. At harshness 0 it is even and white."""
        warmth = rng.uniform(-0.12, 0.25) * harshness
        return cls(
            brightness=1 + rng.uniform(-0.45, 0.1) * harshness,
            cast=(1 - warmth, 1 + rng.uniform(-0.04, 0.04) * harshness, 1 + warmth * 0.4),
            lamp=(rng.uniform(0.1, 0.9), rng.uniform(0.1, 0.9)),
            falloff=rng.uniform(0.05, 0.3) * harshness,
            shadow=rng.uniform(0.15, 0.45) * harshness * (rng.random() < 0.35),
            shadow_edge=(rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.8), rng.uniform(0, 360)),
            shadow_softness=rng.uniform(0.005, 0.06),
            banding=rng.uniform(0.02, 0.08) * harshness * (rng.random() < 0.2),
            band_phase=rng.random(),
        )

    def gain(self, size: Size) -> Image:
        """The light on each pixel and channel, where 128 leaves it as it is."""
        x, y = np.meshgrid(np.linspace(0, 1, 160), np.linspace(0, 1, 120))
        level = 1 / (1 + 4 * self.falloff * ((x - self.lamp[0]) ** 2 + (y - self.lamp[1]) ** 2))
        edge_x, edge_y, degrees = self.shadow_edge
        turn = np.radians(degrees)
        beyond = (x - edge_x) * np.cos(turn) + (y - edge_y) * np.sin(turn)
        level *= 1 - self.shadow * (1 + np.tanh(beyond / self.shadow_softness)) / 2
        level *= 1 + self.banding * np.sin(2 * np.pi * (5 * y + self.band_phase))
        gain = level[..., None] * np.array(self.cast) * self.brightness * 128
        channels = cv2.split(gain.astype(np.float32))  # one at a time, to spare memory
        return np.asarray(cv2.merge([cv2.convertScaleAbs(cv2.resize(c, size)) for c in channels]))

    def apply(self, image: Image, gain: Image | None = None) -> Image:
        """The lit picture. A live view passes `gain`, worked out once."""
        if gain is None:
            gain = self.gain((image.shape[1], image.shape[0]))
        lit = cv2.multiply(image, gain, scale=1 / 128)
        for spot in self.glare:
            _add_glare(lit, spot)
        return lit


def _add_glare(image: Image, spot: Glare) -> None:
    height, width = image.shape[:2]
    x, y, radius = spot.x * width, spot.y * height, spot.radius * width
    rows = np.arange(max(0, int(y - 3 * radius)), min(height, int(y + 3 * radius)))
    columns = np.arange(max(0, int(x - 3 * radius)), min(width, int(x + 3 * radius)))
    if rows.size and columns.size:
        distance = ((rows[:, None] - y) ** 2 + (columns - x) ** 2) / radius**2
        veil = np.minimum(spot.strength * np.exp(-distance), 1)[..., None]
        part = image[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        part[:] = part + (255 - part) * veil


def blur(image: Image, sigma: float) -> Image:
    return cv2.GaussianBlur(image, (0, 0), sigma) if sigma > 0.2 else image


def jpeg(image: Image, quality: int) -> Image:
    data = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return cv2.imdecode(data, cv2.IMREAD_COLOR)


class Noise:
    """Sensor noise, made once and slid about so that each frame's is different."""

    _SLACK = 64

    def __init__(self, size: Size, sigma: float, rng: np.random.Generator) -> None:
        self._rng = rng
        rows, columns = size[1] + self._SLACK, size[0] + self._SLACK
        patch = rng.normal(0, 0.85, (251, 257, 1)) + rng.normal(0, 0.5, (251, 257, 3))
        grain = np.clip(patch * sigma + 128.5, 0, 255).astype(np.uint8)
        self._grain = grain.take(range(rows), 0, mode="wrap").take(range(columns), 1, mode="wrap")

    def add(self, image: Image) -> Image:
        top, left = self._rng.integers(self._SLACK, size=2)
        grain = self._grain[top : top + image.shape[0], left : left + image.shape[1]]
        return cv2.addWeighted(image, 1, grain, 1, -128)


def through_lens(points: Image, size: Size, bend: float) -> Image:
    """Moves points as barrel distortion does."""
    centre = np.array(size) / 2
    reach = np.square((points - centre) / centre[0]).sum(axis=-1, keepdims=True)
    return np.asarray(centre + (points - centre) * (1 + bend * reach), np.float32)


def develop(lit: Image, softness: float, bend: float, rng: np.random.Generator) -> Image:
    """Barrel distortion, soft focus, noise and compression."""
    size = (lit.shape[1], lit.shape[0])
    coarse = np.dstack(np.meshgrid(*((np.arange(64) + 0.5) * side / 64 - 0.5 for side in size)))
    source = cv2.resize(through_lens(coarse, size, bend), size)
    bent = cv2.remap(
        lit, source[..., 0], source[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
    )
    noisy = Noise(size, rng.uniform(1, 5), rng).add(blur(bent, softness))
    return jpeg(noisy, int(rng.integers(60, 96)))
