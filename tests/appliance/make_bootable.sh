#!/bin/bash
# Adds a kernel, the Pi's stand-ins and in_machine.sh to a scratch root, from inside it.
set -euo pipefail
[ -e /scratch-root ] || { echo "Run scripts/check_boot." >&2; exit 2; }

mkdir -p /etc/initramfs-tools/conf.d /usr/share/initramfs-tools/modules.d
echo MODULES=list >/etc/initramfs-tools/conf.d/small
printf '%s\n' virtio_pci virtio_blk ext4 crc32c_generic >/usr/share/initramfs-tools/modules.d/small
DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends linux-image-amd64 libpam-systemd

echo '{"pace": 1}' >/opt/sim/camera.json
cd /etc/systemd/system
mkdir -p table-companion.service.d
cat >table-companion.service.d/pi.conf <<END
[Service]
Environment=LD_PRELOAD=/opt/sim/gpiochip.so SIM_BOARD=/opt/sim SIM_CHIPS=4:pinctrl-rp1
# Emulation is far slower than a Pi.
Environment=SIM_CAMERA=/opt/sim/camera.json
TimeoutStartSec=900
TimeoutStopSec=120
WatchdogSec=60
END
cat >check.service <<END
[Unit]
After=table-companion.service
[Service]
ExecStart=/src/tests/appliance/in_machine.sh
StandardOutput=tty
TTYPath=/dev/ttyS0
[Install]
WantedBy=multi-user.target
END
systemctl --quiet enable check.service
systemctl --quiet mask apt-daily.timer apt-daily-upgrade.timer ldconfig.service
