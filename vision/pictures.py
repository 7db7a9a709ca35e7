"""Picture files, read as the camera would have delivered them."""

import stat
import warnings
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from companion.errors import InputError

MAX_BYTES = 100_000_000
MAX_PIXELS = 64_000_000
MAX_SIDE = 20_000

# Pillow knows many more, some of which start other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM")
_TOO_LARGE = f"the limit is {MAX_PIXELS // 10**6} megapixels and {MAX_SIDE:,} pixels a side"


def load_picture(path: Path | str) -> NDArray[np.uint8]:
    """The picture as BGR, turned as its EXIF data asks. Raises InputError if it cannot be used."""
    _check_file(Path(path))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about odd metadata, and sizes that are checked here
            with Image.open(path, formats=_FORMATS) as picture:
                width, height = picture.size
                if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
                    raise InputError(f"{path}: {width}×{height} is too large; {_TOO_LARGE}")
                ImageOps.exif_transpose(picture, in_place=True)
                return _as_bgr(picture)
    except Image.DecompressionBombError:
        raise InputError(f"{path}: the picture is too large; {_TOO_LARGE}") from None
    except UnidentifiedImageError:
        raise InputError(
            f"{path}: not a picture in a known format ({', '.join(_FORMATS)})"
        ) from None
    except PermissionError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except InputError:
        raise
    except Exception as error:  # Pillow's decoders raise many kinds on damaged data
        raise InputError(f"{path}: the picture is damaged or cut short ({error})") from None


def _check_file(path: Path) -> None:
    try:
        status = path.stat()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if stat.S_ISDIR(status.st_mode):
        raise InputError(f"{path}: is a folder, not a picture")
    if not stat.S_ISREG(status.st_mode):
        raise InputError(f"{path}: is not an ordinary file")
    if status.st_size == 0:
        raise InputError(f"{path}: the file is empty")
    if status.st_size > MAX_BYTES:
        raise InputError(f"{path}: the file is too large; the limit is {MAX_BYTES // 10**6} MB")


def _as_bgr(picture: Image.Image) -> NDArray[np.uint8]:
    if picture.mode.startswith(("I", "F")):
        # Pillow would clip these. Scale by the brightest value, as 10 or 12 bits often sit in 16.
        deep = np.nan_to_num(np.asarray(picture, np.float32), posinf=0, neginf=0).clip(0)
        picture = Image.fromarray((deep * (255 / (float(deep.max()) or 1))).astype(np.uint8))
    elif picture.mode in ("RGBA", "LA", "PA") or "transparency" in picture.info:
        picture = _flatten(picture.convert("RGBA"))
    return np.asarray(cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR), np.uint8)


def _flatten(picture: Image.Image) -> Image.Image:
    """Lays a transparent picture on white, or on black if all that it shows is near white."""
    visible = picture.convert("L").histogram(picture.getchannel("A"))
    backing = Image.new("RGBA", picture.size, "white" if any(visible[:200]) else "black")
    return Image.alpha_composite(backing, picture)
