#!/bin/bash
# Field report 7, installation drifts. scripts/check_install runs this inside its scratch root.
set -euo pipefail
[ -e /scratch-root ] || { echo "Run scripts/check_install." >&2; exit 2; }
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND"' ERR
passed() { echo "passed: $*"; }
fails() { if "$@"; then return 1; fi; }
as_owner() { runuser -u owner -- sh -c "cd && $1"; }
on_a_pi() { LD_PRELOAD=/opt/sim/gpiochip.so SIM_BOARD=/opt/sim SIM_CHIPS=4:pinctrl-rp1 "$@"; }
current=/opt/table-companion/current
data=/var/lib/table-companion

groupadd --force --system gpio
id owner >/dev/null 2>&1 || useradd --create-home owner
chmod 700 /home/owner
echo 'owner ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/owner
systemctl --quiet set-default graphical.target

on_a_pi /src/systemd/install
[ "$(systemctl is-enabled table-companion) $(systemctl get-default)" = "enabled multi-user.target" ]
fails command -v cc
passed "installs, with no compiler"

"$current/bin/python" -c 'import cv2, numpy, picamera2; assert numpy.__file__.startswith("/usr/lib/")'
passed "NumPy is the system's, and OpenCV and picamera2's JPEG library load beside it"

systemd-analyze verify --recursive-errors=no table-companion.service table-companion-usb@sda1.service
passed "systemd-analyze verify"
systemd-analyze security --offline=true table-companion.service | tail -1

as_owner 'printf "zzyzx\ntable\nchair\n" >mine.txt && chmod 600 mine.txt && companion words import mine.txt'
as_owner 'companion check zzyzx --json' | grep '"valid"' >/dev/null
as_owner 'companion kit board --out cut && rm -r cut'
[ -z "$(find $data ! -user companion)" ]
passed "the owner's commands use the owner's files and the service's data"

before=$(readlink $current)
on_a_pi /src/systemd/install
[ "$(readlink $current)" != "$before" ]
[ ! -e "$before" ]
passed "upgrades"

before=$(readlink $current)
cp -r /src /tmp/bad
echo damaged >/tmp/bad/vision/data/letters.onnx
fails /tmp/bad/systemd/install
rm -r /tmp/bad
[ "$(echo /opt/table-companion/releases/*)" = "$before" ]
as_owner 'companion doctor --installation' >/dev/null
passed "a failed upgrade leaves the old version working"

if [ "$("$current/bin/python" -c 'import numpy; print(numpy.__version__[0])')" = 1 ]; then
    "$current/bin/pip" install --quiet --no-warn-conflicts 'numpy>=2'
    fails on_a_pi "$current/bin/companion" doctor --installation >/tmp/doctor.txt
    grep 'FAIL.*picamera2 will not load' /tmp/doctor.txt
    grep "FAIL.*needs the system's" /tmp/doctor.txt
    passed "doctor names a NumPy that pip has replaced"
fi

/src/systemd/install remove
/src/systemd/install remove
[ -z "$(find /etc /opt /usr/local /var/cache -name '*companion*')" ]
[ "$(systemctl get-default)" = graphical.target ]
on_a_pi /src/systemd/install
as_owner 'companion check zzyzx --json' | grep '"valid"' >/dev/null
passed "removes, and a new installation finds the old data"
