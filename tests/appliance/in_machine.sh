#!/bin/bash
# What scripts/check_boot checks, under a real systemd, logind, udev and DRM display.
set -Eeuo pipefail
[ -e /scratch-root ] || { echo "Run scripts/check_boot." >&2; exit 2; }
unit=table-companion.service
python=/opt/table-companion/current/bin/python
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND"; journalctl -u "table-companion*" -n 60 --no-pager | cat; systemctl poweroff' ERR
passed() { echo "passed: $*"; }
fails() { if "$@"; then return 1; fi; }
property() { systemctl show --value --property "$1" $unit; }
is() { [ "$(property "$1")" = "$2" ]; }
eventually() { for _ in $(seq 120); do if "$@"; then return; fi; sleep 1; done; return 1; }
in_sandbox() { nsenter --mount --target "$(property MainPID)" setpriv --reuid companion --regid companion --init-groups "$@"; }
screenshot() { echo "screenshot $1"; sleep 3; }
override() {
    mkdir -p /run/systemd/system/$unit.d
    printf '%s\n' '[Service]' "$@" >/run/systemd/system/$unit.d/check.conf
    systemctl daemon-reload
}

is ActiveState active
sleep 35
is NRestarts 0
screenshot home
passed "ready at boot, and keeps the watchdog fed"

main=$(property MainPID)
grep -q '^CapEff:\s*0*$' "/proc/$main/status"
[ "$(stat -c %U "/proc/$main")" = companion ]
grep -q _lgpio "/proc/$main/maps"
grep -q memfd:camera "/proc/$main/maps"
passed "unprivileged, with lgpio and the camera process running in the sandbox"
while read -r pid; do grep '^Pss:' "/proc/$pid/smaps_rollup"; done <"/sys/fs/cgroup$(property ControlGroup)/cgroup.procs"

LD_PRELOAD=/opt/sim/gpiochip.so SIM_BOARD=/opt/sim SIM_CHIPS=4:pinctrl-rp1 /usr/local/bin/companion doctor | cat
passed "doctor finds no fault beside the running service"

modprobe uinput
$python /src/tests/appliance/touch_panel.py 0.2 0.4
screenshot tapped

stick=$(realpath /sys/bus/usb/drivers/usb-storage/*:*/..)
echo 0 >"$stick/authorized"
eventually fails compgen -G "/media/*" >/dev/null
echo 1 >"$stick/authorized"
eventually in_sandbox grep -rqs chair /media
findmnt --noheadings --types vfat --output OPTIONS | grep -q '^ro,nosuid,nodev,noexec'
passed "a USB stick comes and goes, read-only, inside the sandbox"

kill -STOP "$main"
eventually is NRestarts 1
eventually is ActiveState active
passed "the watchdog restarts a hung app"

systemctl stop $unit
is Result success
override InaccessiblePaths=/dev/dri
fails systemctl start $unit
journalctl --sync
journalctl -u $unit | grep 'no display' >/dev/null
passed "stops cleanly; with no display it says so and is never ready"
override
systemctl restart $unit

export PIP_NO_INDEX=1 PIP_FIND_LINKS=/opt/sim/wheels
rm -f /etc/apt/sources.list
before=$(readlink /opt/table-companion/current)
cp -r /src /tmp/bad
echo 'raise SystemExit("this version cannot start")' >/tmp/bad/ui/cli/play.py
fails /tmp/bad/systemd/install >/tmp/upgrade.log 2>&1
grep -q 'cannot start' /tmp/upgrade.log
[ "$(readlink /opt/table-companion/current)" = "$before" ]
is ActiveState active
passed "an upgrade that does not start is rolled back"
/src/systemd/install | tail -1
grep -qa "$(readlink /opt/table-companion/current)" "/proc/$(property MainPID)/cmdline"
passed "an upgrade restarts the app"

fails in_sandbox systemctl --no-ask-password reboot 2>/dev/null
echo "asking to power off"
override ExecStart= "ExecStart=$python -c 'import hardware.power as p; print(p.shut_down())'"
systemctl restart --no-block $unit
trap 'exit 0' TERM
sleep 60 &
wait
false
