"""Plugs in a touch panel through uinput and taps it once, at X and Y from 0 to 1."""

import fcntl
import os
import struct
import subprocess
import sys
import time

SET_EVENT, SET_KEY, SET_AXIS, SET_PROPERTY, CREATE = (
    0x40045564,
    0x40045565,
    0x40045567,
    0x4004556E,
    0x5501,
)
SYNC, KEY, AXIS, TOUCH, DIRECT = 0, 1, 3, 0x14A, 1
X, Y, SLOT, FINGER_X, FINGER_Y, FINGER = 0x00, 0x01, 0x2F, 0x35, 0x36, 0x39
HIGHEST = {X: 799, Y: 479, SLOT: 4, FINGER_X: 799, FINGER_Y: 479, FINGER: 65535}

if not os.access("/scratch-root", os.F_OK):
    sys.exit("Run scripts/check_boot.")
panel = os.open("/dev/uinput", os.O_WRONLY)
for request, value in (SET_EVENT, KEY), (SET_EVENT, AXIS), (SET_KEY, TOUCH), (SET_PROPERTY, DIRECT):
    fcntl.ioctl(panel, request, value)
for axis in HIGHEST:
    fcntl.ioctl(panel, SET_AXIS, axis)
highest = [HIGHEST.get(axis, 0) for axis in range(64)]
os.write(panel, struct.pack("80s4HI256i", b"panel", 0x18, 0, 0, 0, 0, *highest, *[0] * 192))
fcntl.ioctl(panel, CREATE)
subprocess.run(["udevadm", "settle"], check=True)
time.sleep(15)


def report(*events):
    for event in (*events, (SYNC, 0, 0)):
        os.write(panel, struct.pack("llHHi", 0, 0, *event))


x, y = round(float(sys.argv[1]) * HIGHEST[X]), round(float(sys.argv[2]) * HIGHEST[Y])
place = [(AXIS, FINGER_X, x), (AXIS, FINGER_Y, y), (AXIS, X, x), (AXIS, Y, y)]
report((AXIS, FINGER, 1), *place, (KEY, TOUCH, 1))
time.sleep(0.15)
report((AXIS, FINGER, -1), (KEY, TOUCH, 0))
time.sleep(10)
