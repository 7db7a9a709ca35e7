"""Reads small upright numbers, such as point values, wherever they are in a picture."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.inference import Floats, load_model, sigmoid, softmax
from vision.settle import Image

MODEL = Path(__file__).parents[1] / "data" / "card_numbers.onnx"

HEIGHT = 12  # of a number, in pixels, to within a quarter or so
WINDOW = (36, 24)  # what each cell sees
STRIDE = 4
# For each cell: whether a whole, legible number is centred there, its tens, and its units.
OUTPUTS, TENS, UNITS = 21, slice(1, 11), slice(11, 21)

_SURROUND = (13, 13)
_NOISE_FLOOR = 4  # grey levels


@dataclass(frozen=True, eq=False)
class NumberMap:
    """What was read in each cell of one picture."""

    outputs: Floats  # by row and column

    @property
    def presence(self) -> Floats:
        return sigmoid(self.outputs[..., 0])

    @property
    def chances(self) -> Floats:
        """Of each number from 0 to 99, given that there is one."""
        tens, units = softmax(self.outputs[..., TENS]), softmax(self.outputs[..., UNITS])
        return (tens[..., None] * units[..., None, :]).reshape(*tens.shape[:-1], -1)


def network_input(picture: Image) -> Floats:
    """Colour planes at even contrast, which is judged locally because a card has many inks."""
    detail = picture - cv2.blur(picture.astype(np.float32), _SURROUND)
    energy = cv2.blur(cv2.transform(detail * detail, np.full((1, 3), 1 / 3)), _SURROUND)
    return np.asarray(detail.transpose(2, 0, 1) / (np.sqrt(np.abs(energy)) + _NOISE_FLOOR))


class NumberReader:
    """Slides the number network over pictures."""

    def __init__(self, model: Path = MODEL) -> None:
        self._model = load_model(model)

    def read(self, picture: Image) -> NumberMap:
        """The first cell is centred half a WINDOW in from the top left."""
        return NumberMap(self._model(network_input(picture)[None])[0][0].transpose(1, 2, 0))
