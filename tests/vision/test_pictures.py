import os
import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from companion.errors import InputError
from vision.pictures import MAX_BYTES, load_picture


def red_left():
    picture = Image.new("RGB", (40, 20), "white")
    picture.paste("red", (0, 0, 20, 20))
    return picture


@pytest.mark.parametrize(
    ("name", "mode"),
    [("a.png", "RGB"), ("a.png", "P"), ("a.png", "RGBA"), ("A.JPG", "RGB"), ("a.jpg", "CMYK"),
     ("a.webp", "RGB"), ("a.bmp", "RGB"), ("a.tif", "RGB"), ("a.gif", "P"), ("ü ß.ppm", "RGB")],
)  # fmt: skip
def test_every_format_arrives_as_bgr(tmp_path, name, mode):
    red_left().convert(mode).save(tmp_path / name)
    picture = load_picture(tmp_path / name)
    assert (picture.shape, picture.dtype) == ((20, 40, 3), np.uint8)
    assert picture[10, 5].tolist() == pytest.approx((0, 0, 255), abs=12)


def test_a_phones_rotation_is_applied(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    red_left().save(tmp_path / "a.jpg", exif=exif)
    picture = load_picture(tmp_path / "a.jpg")
    assert picture.shape == (40, 20, 3)
    assert picture[5, 10, 0] < 20 < picture[35, 10, 0]


@pytest.mark.parametrize("top", [4095, 65535])
def test_deep_grey_is_scaled_not_clipped(tmp_path, top):
    cv2.imwrite(str(tmp_path / "a.png"), np.array([[0, top // 2, top]], np.uint16))
    assert load_picture(tmp_path / "a.png")[0, :, 0].tolist() == pytest.approx((0, 127, 255), abs=1)


@pytest.mark.parametrize(("ink", "backing"), [(0, 255), (255, 0)])
def test_ink_on_nothing_stays_visible(tmp_path, ink, backing):
    picture = Image.new("LA", (2, 1), (ink, 0))
    picture.putpixel((0, 0), (ink, 255))
    picture.save(tmp_path / "a.png")
    assert load_picture(tmp_path / "a.png")[0, :, 0].tolist() == [ink, backing]


def png_claiming(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT") + chunk(b"IEND")


def half_of(suffix):
    noise = np.random.default_rng(0).integers(0, 255, (64, 64, 3), np.uint8)
    data = cv2.imencode(suffix, noise)[1].tobytes()
    return data[: len(data) // 2]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"just words", "not a picture"),
        (half_of(".jpg"), "cut short"),
        (half_of(".png"), "cut short"),
        (png_claiming(9000, 9000), "too large"),
        (png_claiming(60_000, 60_000), "too large"),
        (png_claiming(30_000, 2), "too large"),
    ],
    ids=range(7),
)
def test_a_bad_picture_is_refused_with_its_name_and_the_cause(tmp_path, content, cause):
    (tmp_path / "bad.png").write_bytes(content)
    with pytest.raises(InputError, match=rf"bad\.png: .*{cause}"):
        load_picture(tmp_path / "bad.png")


def test_what_is_not_a_picture_file_is_refused_unopened(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    causes = {"gone": "No such file", "": "folder", "pipe": "ordinary", "huge": "100 MB"}
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            load_picture(tmp_path / name)
