"""Does a stick install and work on an emulated Cortex-A72 with no network? Run it as root, on Linux 6.7+.

It unpacks a minimal arm64 Debian into a temporary folder. Its mounts, users and the rule that hands arm64
programs to qemu exist only in namespaces of its own.
"""

import argparse
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from voxcog.export.usb.debs import write_debs
from voxcog.export.usb.systems import SYSTEMS

BASE = (
    "apt",
    "base-files",
    "coreutils",
    "dash",
    "diffutils",
    "findutils",
    "grep",
    "libc-bin",
    "python3",
    "sed",
)
BASE += ("systemd", "tar", "util-linux")
ARM64_ELF = r"\x7fELF\x02\x01\x01" + r"\x00" * 9 + r"\x02\x00\xb7\x00"
ELF_MASK = r"\xff" * 7 + r"\x00" + r"\xff" * 8 + r"\xfe\xff\xff\xff"

# /sys stays out: it describes the real CPU, not the emulated one.
ENTER = """
set -e
mount -t binfmt_misc none "$ROOT/mnt"
printf %s "$RULE" >"$ROOT/mnt/register"
mount --rbind /dev "$ROOT/dev"
mount --rbind /proc "$ROOT/proc"
mount --bind "$STICK" "$ROOT/media"
exec env -i PATH=/usr/local/bin:/usr/bin:/usr/sbin QEMU_CPU=cortex-a72 SUDO_USER=pi LANG=C.UTF-8 \
    "$(command -v chroot)" "$ROOT" sh -exc "$ON_THE_PI"
"""
ON_THE_PI = """
runuser -u pi -- uname --machine
sh /media/install.sh
ldconfig  # A system that was really installed runs this by itself.
systemd-analyze verify --man=no voxcog-kiosk.service
runuser -u pi -- /opt/voxcog/current/bin/python -c 'import sounddevice as s; print(s.get_portaudio_version())'
runuser -u pi -- env VOXCOG_THREADS=1 voxcog transcribe /clip
runuser -u pi -- env VOXCOG_PASSPHRASE=emulated voxcog data setup
runuser -u pi -- env VOXCOG_THREADS=1 voxcog doctor || echo "An emulator has no microphone or speaker."
"""


def unpack_debian(root: Path, debs: Path) -> None:
    for name in ("bin", "lib", "sbin"):
        (root / "usr" / name).mkdir(parents=True)
        (root / name).symlink_to(f"usr/{name}")
    for deb in debs.glob("*.deb"):
        archive = subprocess.run(["dpkg-deb", "--fsys-tarfile", deb], capture_output=True, check=True).stdout
        subprocess.run(["tar", "-x", "--keep-directory-symlink", "-C", root], input=archive, check=True)
    stanzas = (debs / "Packages").read_text().strip().split("\n\n")
    status = "".join(f"{one.partition('Filename:')[0]}Status: install ok installed\n\n" for one in stanzas)
    (root / "var/lib/dpkg/status").write_text(status)
    (root / "etc/passwd").write_text("root:x:0:0::/root:/bin/sh\npi:x:1000:1000::/home/pi:/bin/sh\n")
    (root / "etc/group").write_text("root:x:0:\npi:x:1000:\n")
    for name in ("mnt", "media", "home/pi", "usr/local/bin"):
        (root / name).mkdir(parents=True, exist_ok=True)
    (root / "etc/pam.d/other").unlink()  # It includes files that only a real installation makes.
    os.chown(root / "home/pi", 1000, 1000)


def run_inside(root: Path, stick: Path, qemu: str) -> int:
    rule = f":arm64:M::{ARM64_ELF}:{ELF_MASK}:{qemu}:FP"
    given = {"ROOT": str(root), "STICK": str(stick), "RULE": rule, "ON_THE_PI": ON_THE_PI, "ENTER": ENTER}
    # A second shell starts once the users are mapped, so that it is root in the namespace.
    waiting = 'echo; read mapped; exec sh -c "$ENTER"'
    command = ["unshare", "--user", "--mount", "--net", "sh", "-c", waiting]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | given, **pipes) as process:
        process.stdout.readline()
        for name in ("uid_map", "gid_map"):
            Path(f"/proc/{process.pid}/{name}").write_text("0 0 65536")
        process.stdin.write("\n")
        process.stdin.close()
        for line in process.stdout:
            print(line, end="", flush=True)
    return process.returncode


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stick", type=Path, help="what `voxcog usb` wrote")
    parser.add_argument("clip", type=Path, help="a recording to transcribe")
    parser.add_argument("--os", choices=SYSTEMS, default="trixie")
    parser.add_argument(
        "--qemu", default="/usr/libexec/qemu-binfmt/aarch64-binfmt-P", help="of qemu-user-static"
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        root, debs = Path(name, "root"), Path(name, "debs")
        write_debs(debs, SYSTEMS[args.os], BASE)
        unpack_debian(root, debs)
        shutil.copyfile(args.clip, root / "clip")
        raise SystemExit(run_inside(root, args.stick.resolve(), args.qemu))


if __name__ == "__main__":
    main()
