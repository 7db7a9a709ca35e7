#!/bin/bash
# Gives a scratch root an apt source with python3-lgpio and python3-picamera2: SUITE ROOT
#
# lgpio is the real one, from PyPI. picamera2 is the tests' stand-in, made to import the real
# simplejpeg as the real one does; Bookworm's is built for NumPy 1, and breaks under NumPy 2.
set -euo pipefail
suite=$1 root=$2
archive=$root/opt/sim/archive
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
rm -rf "$archive"
mkdir -p "$archive"

fetch() { # package, Python, requirement
    uv pip install --quiet --no-deps --only-binary :all: --python-version "$2" \
        --python-platform x86_64-manylinux_2_36 --target "$work/$1/usr/lib/python3/dist-packages" "$3"
}

pack() { # package, what it depends on
    mkdir "$work/$1/DEBIAN"
    rm -f "$work/$1/usr/lib/python3/dist-packages/.lock"
    printf 'Package: %s\nVersion: 1\nArchitecture: all\nDepends: %s\nMaintainer: none\nDescription: stand-in\n' \
        "$1" "$2" >"$work/$1/DEBIAN/control"
    dpkg-deb --build "$work/$1" "$archive/$1.deb" >/dev/null
    cat "$work/$1/DEBIAN/control"
    printf 'Filename: ./%s.deb\nSize: %s\nSHA256: %s\n\n' "$1" "$(stat -c %s "$archive/$1.deb")" \
        "$(sha256sum <"$archive/$1.deb" | cut -d' ' -f1)"
}

# PyPI has no lgpio for Python 3.13, but the 3.11 build loads there under a plain name.
fetch python3-lgpio 3.11 lgpio==0.2.2.0
mv "$work"/python3-lgpio/usr/lib/python3/dist-packages/_lgpio{.cpython*,}.so

if [ "$suite" = bookworm ]; then
    fetch python3-picamera2 3.11 simplejpeg==1.6.6
else
    fetch python3-picamera2 3.13 simplejpeg
fi
module=$work/python3-picamera2/usr/lib/python3/dist-packages/picamera2
mkdir "$module"
{ cat "$(dirname "$0")/../hardware/standins/picamera2.py"; echo 'import simplejpeg'; } >"$module/__init__.py"

{ pack python3-lgpio python3; pack python3-picamera2 'python3-numpy, python3-pil'; } >"$archive/Packages"
echo 'deb [trusted=yes] file:/opt/sim/archive ./' >"$root/etc/apt/sources.list.d/standins.list"

# What gpiochip.so shows in place of /proc/device-tree.
mkdir -p "$root/opt/sim/system"
printf 'Raspberry Pi 5 Model B Rev 1.0\0' >"$root/opt/sim/model"
printf '\x00\xc0\x41\x70' >"$root/opt/sim/system/linux,revision"
