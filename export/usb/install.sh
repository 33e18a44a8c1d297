#!/bin/sh
# Installs or updates voxcog from this folder, with no network. Stored screenings are never touched.
#   sudo sh install.sh             the kiosk then starts at boot, in place of the desktop
#   sudo sh install.sh --page      the same, as a full-screen page for a touch display
#   sudo sh install.sh --no-kiosk  only the voxcog command
set -eu
umask 022
cd "$(dirname "$0")"
stick=$PWD
prefix=/opt/voxcog

fail() {
    echo "voxcog: $*" >&2
    exit 1
}

case "$*" in
    "") kiosk=yes ;;
    --no-kiosk) kiosk=no ;;
    --page)
        kiosk=page
        { command -v cage && command -v chromium; } >/dev/null || fail "--page needs: sudo apt install cage chromium"
        ;;
    *) fail "The options are --page and --no-kiosk." ;;
esac

echo "Checking the stick"
sha256sum --check --quiet --strict SHA256SUMS ||
    fail "The stick is incomplete or damaged, so nothing was changed. Write it again with: voxcog usb"
. ./system.env
. /etc/os-release
if [ "$(dpkg --print-architecture)" != arm64 ] || [ "${VERSION_CODENAME:-}" != "$codename" ]; then
    fail "This stick is for 64-bit Raspberry Pi OS $codename, and this is $PRETTY_NAME on $(dpkg --print-architecture)."
fi
user=${SUDO_USER:-root}
[ "$user" != root ] || fail "Log in as the user who will give screenings, and run: sudo sh $0"

echo "Installing PortAudio"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
chmod 755 "$scratch"
cp -R debs "$scratch"
mkdir -p "$scratch/lists/partial" "$scratch/none"
echo "deb [trusted=yes] file:$scratch/debs ./" >"$scratch/sources.list"
apt_from_stick() {
    apt-get -qq -o Dir::Etc::SourceList="$scratch/sources.list" -o Dir::Etc::SourceParts="$scratch/none" \
        -o Dir::State::Lists="$scratch/lists" -o Acquire::Check-Date=false "$@"
}
apt_from_stick update
apt_from_stick install --no-install-recommends --no-remove libportaudio2 libpulse0

# The new program goes beside the old one, which stays in use until everything else has worked.
echo "Installing voxcog"
mkdir -p "$prefix"
new=$(mktemp -d "$prefix/program-XXXXXX")
trap 'rm -rf "$scratch" "$new"' EXIT
chmod 755 "$new"
"$python" -m venv --without-pip "$new"
"$new/bin/python" "$(echo wheels/pip-*.whl)/pip" install --quiet --no-index --no-cache-dir \
    --find-links wheels --requirement wheels/requirements.txt
[ ! -d protocols ] || { cp -R protocols "$new" && chmod -R a+rX "$new/protocols"; }

echo "Installing the bundle"
runuser -u "$user" -- "$new/bin/python" -m voxcog bundle install "$stick/bundle"

sync
trap 'rm -rf "$scratch"' EXIT
ln -sfn "$new" "$prefix/next"
mv -T "$prefix/next" "$prefix/current"
ln -sf "$prefix/current/bin/voxcog" /usr/local/bin/voxcog
find "$prefix" -maxdepth 1 -name 'program-*' ! -path "$new" -exec rm -rf {} +

[ "$kiosk" = no ] || sh ./kiosk.sh "$user" /etc "$kiosk"
sync
echo "Installed. Run: voxcog doctor"
[ "$kiosk" = no ] || echo "The kiosk starts at the next boot."
