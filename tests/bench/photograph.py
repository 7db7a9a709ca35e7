"""Peak memory while reading a 48-megapixel photograph: python -m tests.bench.photograph"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2

from tests.vision.shop_cards import corner_card, lay, photograph

SIZE = (8064, 6048)
# The kernel's own peak, since getrusage would also count the memory of the process that started it.
READ = """
import atexit, pathlib
atexit.register(lambda: print(pathlib.Path("/proc/self/status").read_text()))
from ui.cli.main import main
main()
"""


def main():
    picture = cv2.resize(photograph(lay(list(map(corner_card, "CAT")))), SIZE)
    with tempfile.TemporaryDirectory() as folder:
        for kind in ("jpg", "png", "webp", "tiff"):
            path = Path(folder) / f"table.{kind}"
            cv2.imwrite(str(path), picture, [cv2.IMWRITE_WEBP_QUALITY, 90] * (kind == "webp"))
            command = [sys.executable, "-c", READ, "read", "cards", path]
            said = subprocess.check_output(command, text=True, env={"COMPANION_HOME": folder})
            assert "3 cards" in said, said
            peak = int(re.search(r"VmHWM:\s+(\d+)", said)[1]) * 1024 / 1e6
            print(f"{kind}: {peak:.0f} MB (target 300 MB)")


if __name__ == "__main__":
    main()
