#!/bin/sh
# Makes this computer a kiosk from its next boot. install.sh runs it as: kiosk.sh USER /etc [page]
set -eu
cd "$(dirname "$0")"
user=$1
etc=$2
mkdir -p "$etc/systemd/system" "$etc/udev/rules.d" "$etc/rpi/swap.conf.d"

sed "s/@USER@/$user/" voxcog-kiosk.service >"$etc/systemd/system/voxcog-kiosk.service"
page=$etc/systemd/system/voxcog-kiosk.service.d/page.conf
rm -f "$page"
if [ "${3:-}" = page ]; then
    mkdir -p "$(dirname "$page")"
    # The page is served on loopback, which takes AF_INET.
    printf '%s\n' '[Service]' 'ExecStart=' 'ExecStart=/usr/bin/cage -- /usr/local/bin/voxcog serve --full-screen' \
        'RestrictAddressFamilies=AF_INET' >"$page"
fi
systemctl enable voxcog-kiosk.service
systemctl set-default multi-user.target

# Without the desktop, nothing else would mount a stick.
sed "s/@UID@/$(id -u "$user")/" voxcog-stick.rules >"$etc/udev/rules.d/99-voxcog-stick.rules"

# The store's key is in memory while the kiosk runs, and swap would write it to the card.
# Trixie keeps swap in memory alone by this setting. Bookworm has a service, and any system may have fstab.
printf '[Main]\nMechanism=zram\n' >"$etc/rpi/swap.conf.d/90-voxcog.conf"
systemctl mask dphys-swapfile.service
[ ! -f "$etc/fstab" ] || sed -i -E 's/^[^#[:space:]]+[[:space:]]+[^[:space:]]+[[:space:]]+swap[[:space:]]/# voxcog: &/' "$etc/fstab"
