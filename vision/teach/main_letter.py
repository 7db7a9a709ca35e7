"""Cuts a piece's letter out of its crop, for Tesseract."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.letters.reader import LetterReading

Picture = NDArray[np.uint8]


def _distance(picture: Picture, ground: NDArray[np.float64]) -> NDArray[np.float32]:
    """Mostly by brightness, since cameras smear colour."""
    difference = picture.astype(np.float32) - ground
    brightness = np.abs(difference @ np.array([0.11, 0.59, 0.3], np.float32))
    return np.asarray(0.8 * brightness + 0.2 * np.abs(difference).max(axis=2), np.float32)


def _cut_out(strength: NDArray[np.float32], mask: NDArray[np.bool_]) -> Picture:
    """The masked strokes alone, cut close, with their soft edges kept."""
    left, top, width, height = cv2.boundingRect(mask.astype(np.uint8))
    near = cv2.dilate(mask.astype(np.uint8), np.ones((3, 3), np.uint8))
    ink = (strength * near / np.percentile(strength[mask], 90) - 0.2) / 0.7
    close = ink[top : top + height, left : left + width].clip(0, 1)
    return np.asarray(255 - 255 * close, np.uint8)


def main_letter(crop: Picture, reading: LetterReading) -> Picture | None:
    """The letter in a crop, upright and dark on white, without its underline, ring or value."""
    side, cap = 112, 64
    middle = [(0.5 + share) * len(crop) - 0.5 for share in reading.centre]
    warp = cv2.getRotationMatrix2D(middle, reading.angle, cap / (reading.height * len(crop)))
    warp[:, 2] += np.subtract(side / 2, middle)
    upright = cv2.warpAffine(crop, warp, (side, side), borderMode=cv2.BORDER_REPLICATE).astype(
        np.uint8
    )
    rows, columns = np.indices((side, side)) - side / 2
    around = np.abs(np.hypot(rows, columns) - 0.68 * cap) < 0.08 * cap
    strength = _distance(upright, np.median(upright[around], axis=0))
    core = np.maximum(np.abs(rows), np.abs(columns)) < 0.45 * cap
    mask = (strength > max(0.5 * np.percentile(strength[core], 97), 5)).astype(np.uint8)
    _, labels, stats, centres = cv2.connectedComponentsWithStats(mask)
    central = (np.abs(centres - side / 2) < 0.5 * cap).all(axis=1)
    sized = (stats[:, cv2.CC_STAT_AREA] > 20) & (stats[:, cv2.CC_STAT_HEIGHT] < 1.5 * cap)
    kept = (central & sized)[labels] & (labels > 0)
    return _cut_out(strength, kept) if kept.any() else None
