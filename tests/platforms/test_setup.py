"""From a clone to an icon, and the kiosk's settings."""

import importlib.util
import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from voxcog.export.usb.stick import write_installer
from voxcog.export.usb.systems import SYSTEMS
from voxcog.tui.cli import main
from voxcog.tui.icon import __main__ as icon
from voxcog.tui.icon import shortcuts

ROOT = Path(__file__).parents[2]
AWKWARD = 'a b "c" $HOME `d` 100% \\ ü'
only_linux = pytest.mark.skipif(sys.platform != "linux", reason="for Linux")


@pytest.fixture
def install():
    spec = importlib.util.spec_from_file_location("install", ROOT / "install.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


def test_a_clone_without_symbolic_links_runs(tmp_path):
    clone = tmp_path / "any name-1"
    for name in ("device", "models", "tui"):
        shutil.copytree(ROOT / name, clone / name, ignore=shutil.ignore_patterns("__pycache__"))
    (clone / ".dev/voxcog").mkdir(parents=True)
    for name in ("__init__.py", "__main__.py", ".dev/voxcog/__init__.py"):
        assert not (ROOT / name).is_symlink()
        shutil.copyfile(ROOT / name, clone / name)
    for name in ("__main__.py", "device", "models", "tui"):  # What Git writes in a link's place.
        (clone / ".dev/voxcog" / name).write_text(f"../../{name}")
    command = [sys.executable, "-m", "voxcog", "doctor", "--help"]
    environment = os.environ | {"PYTHONPATH": str(clone / ".dev")}
    assert b"--install-bundle" in subprocess.check_output(command, env=environment, cwd=tmp_path)


@pytest.mark.parametrize(
    ("extras", "system", "machine", "python", "words"),
    [
        ({"export"}, "darwin", "x86_64", (3, 13), "Intel Macs.*bundle pack"),
        (set(), "darwin", "x86_64", (3, 11), "^$"),
        ({"export"}, "darwin", "arm64", (3, 11), "Python 3.12"),
        ({"dev"}, "darwin", "arm64", (3, 12), "^$"),
        ({"export"}, "win32", "win-arm64", (3, 13), "on Arm.*bundle pack"),
        (set(), "darwin", "x86_64", (3, 14), "3.13 or earlier"),
        ({"export"}, "win32", "win-amd64", (3, 11), "^$"),
        (set(), "linux", "armv7l", (3, 11), "64-bit"),
        (set(), "linux", "x86_64", (3, 9), "3.11 or later"),
    ],
)
def test_a_computer_that_cannot_do_it_is_told_the_way_round(install, extras, system, machine, python, words):
    assert re.search(words, install.obstacle(extras, system, machine, python))


@pytest.mark.parametrize("reachable", [True, False])
def test_torchs_cpu_build_is_taken_where_its_page_can_be_had(
    install, reachable, tmp_path, monkeypatch, capsys
):
    """A folder with an empty wheel stands in for PyTorch's page."""
    (page := tmp_path / "page").mkdir()
    with zipfile.ZipFile(page / "torch-2.13.0+cpu-py3-none-any.whl", "w") as wheel:
        wheel.writestr(
            "torch-2.13.0+cpu.dist-info/METADATA", "Metadata-Version: 2.1\nName: torch\nVersion: 2.13.0+cpu\n"
        )
        wheel.writestr("torch-2.13.0+cpu.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr("torch-2.13.0+cpu.dist-info/RECORD", "")
    monkeypatch.setenv("VOXCOG_TORCH_PAGE", str(page if reachable else tmp_path / "nowhere"))
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.delenv("PIP_FIND_LINKS", raising=False)
    install.install_cpu_torch(
        [sys.executable, "-m", "pip", "install", "--no-index", f"--target={tmp_path / 'got'}"]
    )
    assert (tmp_path / "got/torch-2.13.0+cpu.dist-info").exists() == reachable
    assert ("could not be had" in capsys.readouterr().err) != reachable


@only_linux
def test_the_icon_is_added_and_removed(bundle, home, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    monkeypatch.setattr("platformdirs.user_desktop_path", lambda: tmp_path / "Desktop")
    monkeypatch.setattr(shortcuts.shutil, "which", lambda _: None)
    (tmp_path / "Desktop").mkdir()
    assert main(["icon", "--bundle", str(bundle.folder), "--language=de"]) == 1
    assert main(["icon", "--bundle", str(bundle.folder)]) == 0
    entries = [path.read_text() for path in tmp_path.rglob("voxcog.desktop")]
    assert [f'"voxcog.tui.icon" "--bundle={bundle.folder}" "--home={home}"' in one for one in entries] == [
        True
    ] * 2
    assert main(["icon", "--remove"]) == 0
    assert not list(tmp_path.rglob("voxcog.desktop"))


def awkward_command(tmp_path):
    os.mkfifo(tmp_path / "got")
    return ["sh", "-c", f'printf %s "$0" > {shlex.quote(str(tmp_path / "got"))}', AWKWARD]


@pytest.mark.skipif(not shutil.which("gio"), reason="needs GLib's gio")
def test_a_linux_desktop_starts_the_command_as_it_was_given(tmp_path):
    shortcuts.write_entry(tmp_path / "voxcog.desktop", awkward_command(tmp_path))
    subprocess.run(["gio", "launch", tmp_path / "voxcog.desktop"], check=True)
    assert (tmp_path / "got").read_text() == AWKWARD


@only_linux
def test_a_macs_app_starts_the_command_as_it_was_given(tmp_path):
    shortcuts.write_app(tmp_path / "voxcog.app", awkward_command(tmp_path))
    contents = tmp_path / "voxcog.app/Contents"
    facts = plistlib.loads((contents / "Info.plist").read_bytes())
    subprocess.run([contents / "MacOS" / facts["CFBundleExecutable"]], check=True)
    assert (tmp_path / "got").read_text() == AWKWARD
    assert Image.open(contents / "Resources" / facts["CFBundleIconFile"]).format == "ICNS"


def test_a_failure_behind_the_icon_is_shown_in_the_browser(home, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(icon, "webbrowser", SimpleNamespace(open=opened.append))
    assert icon.start([f"--bundle={tmp_path}/<b>", "--language=de"]) == 1
    page = home / "reports" / icon.PROBLEM_FILE
    assert opened == [page.as_uri()]
    assert re.search("nicht weitermachen.*no bundle in .*&lt;b&gt;", page.read_text("utf-8"))


@only_linux
def test_the_kiosk_mounts_sticks_and_keeps_swap_off_the_card(tmp_path):
    """A folder stands in for /etc, and a script for systemctl."""
    write_installer(tmp_path, SYSTEMS["trixie"])
    (etc := tmp_path / "etc").mkdir()
    (etc / "fstab").write_text("/dev/root / ext4 defaults 0 1\n/var/swap none swap sw 0 0\n")
    (tmp_path / "systemctl").write_text(f'#!/bin/sh\necho "$@" >> {shlex.quote(str(tmp_path / "asked"))}\n')
    (tmp_path / "systemctl").chmod(0o755)
    environment = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    for _ in range(2):
        subprocess.run(["sh", tmp_path / "kiosk.sh", "nobody", etc], env=environment, check=True)
    assert (
        etc / "fstab"
    ).read_text() == "/dev/root / ext4 defaults 0 1\n# voxcog: /var/swap none swap sw 0 0\n"
    assert "mask dphys-swapfile.service" in (tmp_path / "asked").read_text()
    assert "Mechanism=zram\n" in (etc / "rpi/swap.conf.d/90-voxcog.conf").read_text()
    assert re.search(
        r"uid=\d+,.*noexec.* /media/stick", (etc / "udev/rules.d/99-voxcog-stick.rules").read_text()
    )
