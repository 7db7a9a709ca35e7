"""The letter networks' inputs and outputs, shared by training and reading."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from string import ascii_uppercase

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.core.readings import WILD
from vision.inference import load_model, sigmoid, softmax

MODEL = Path(__file__).parents[1] / "data" / "letters.onnx"
QUICK_MODEL = MODEL.with_name("quick_letters.onnx")

SIDE = 40
LETTERS = ascii_uppercase + WILD
ANGLES = 12
ANGLE_STEP = 360 // ANGLES
# One class for each letter at each angle, then "none". Four more outputs follow them: whether the
# letter is partly covered, its centre's x and y from the crop's middle, and the log of its height.
CLASSES = len(LETTERS) * ANGLES + 1
OUTPUTS = CLASSES + 4
USUAL_HEIGHT = 0.5  # of a capital, as a share of the crop's side

_BATCH = 8  # larger ones outgrow the processor's cache
_CENTRE = slice(SIDE // 5, SIDE - SIDE // 5)
_NOISE_FLOOR = 3.0  # grey levels; keeps a blank tile's noise from being stretched into strokes


def shrink(crop: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """A grey or BGR crop of any size, as BGR at the network's size."""
    method = cv2.INTER_AREA if crop.shape[0] > SIDE else cv2.INTER_LINEAR
    small = cv2.resize(crop, (SIDE, SIDE), interpolation=method)
    return np.asarray(small if small.ndim == 3 else cv2.cvtColor(small, cv2.COLOR_GRAY2BGR))


def network_input(small: NDArray[np.uint8]) -> NDArray[np.float32]:
    """Four planes for each shrunk crop: its colours at even contrast, and how near white it is.

    The last plane keeps what evening the contrast loses: glare is where the sensor saturates.
    """
    planes = np.empty((len(small), 4, SIDE, SIDE), np.float32)
    colours, whiteness = planes[:, :3], planes[:, 3]
    colours[:] = small.transpose(0, 3, 1, 2)
    np.minimum(np.minimum(colours[:, 0], colours[:, 1]), colours[:, 2], out=whiteness)
    whiteness *= 1 / 255
    whiteness *= whiteness
    whiteness *= whiteness * 2
    centre = colours[:, :, _CENTRE, _CENTRE]
    colours -= centre.mean(axis=(2, 3), keepdims=True)
    spread = np.sqrt(np.square(centre).mean(axis=(1, 2, 3), keepdims=True))
    colours *= 1 / (spread + _NOISE_FLOOR)
    np.clip(colours, -4, 4, out=colours)
    return planes


def prepared(crops: Sequence[NDArray[np.uint8]]) -> NDArray[np.float32]:
    return network_input(np.stack([shrink(crop) for crop in crops]))


@dataclass(frozen=True)
class NetOutputs:
    """The network's outputs for a batch of crops, with a row for each."""

    classes: NDArray[np.float32]  # probabilities
    covered: NDArray[np.float32]
    centres: NDArray[np.float32]  # x and y from the crop's middle, as shares of its side
    heights: NDArray[np.float32]

    def amend(self, rows: NDArray[np.bool_], better: "NetOutputs") -> None:
        for field in fields(self):
            getattr(self, field.name)[rows] = getattr(better, field.name)


class LetterNet:
    """One of the two letter networks, run in small batches."""

    def __init__(self, model: Path = MODEL) -> None:
        self._model = load_model(model)

    def run(self, planes: NDArray[np.float32]) -> NetOutputs:
        batches = (planes[start : start + _BATCH] for start in range(0, len(planes), _BATCH))
        outputs = np.vstack([self._model(batch)[0] for batch in batches])
        logits, extras = outputs[:, :CLASSES], outputs[:, CLASSES:]
        return NetOutputs(
            classes=softmax(logits),
            covered=sigmoid(extras[:, 0]),
            centres=extras[:, 1:3] * np.float32(0.25),
            heights=USUAL_HEIGHT * np.exp(extras[:, 3].clip(-2, 2)),
        )
