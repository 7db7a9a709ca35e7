"""Prints pip constraints: the versions in uv.lock, except that NumPy stays the system's.

picamera2 is built against the system's NumPy and will not load with another.
"""

import sys
import tomllib
from collections import Counter
from pathlib import Path

import numpy

packages = tomllib.loads(Path(sys.argv[1]).read_text())["package"]
versions = Counter(package["name"] for package in packages)
print(f"numpy=={numpy.__version__}")
for package in packages:
    name = package["name"]
    # One locked at several versions depends on the Python in use, so pip chooses.
    if name != "numpy" and versions[name] == 1 and "registry" in package["source"]:
        print(f"{name}=={package['version']}")
