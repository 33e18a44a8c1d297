"""A device has no training library and no network."""

import json
import os
import subprocess
import sys

PLAIN_DEVICE = """
import sys

class Absent:
    def find_spec(self, name, path=None, target=None):
        if name in "torch transformers librosa xgboost sklearn scipy onnx piper lime".split():
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

def offline(event, _):
    if event in {"socket.connect", "socket.getaddrinfo", "socket.sendto"}:
        print("reached for the network", file=sys.stderr)
        raise SystemExit(3)

sys.meta_path.insert(0, Absent())
sys.addaudithook(offline)
from voxcog.tui.cli import main
sys.exit(main(sys.argv[1:]))
"""


def on_a_plain_device(home, *arguments):
    home.mkdir(exist_ok=True)
    # onnxruntime keeps quiet when it sees CI's variables, so the environment starts empty.
    environment = {"HOME": str(home), "PATH": os.environ["PATH"]}
    command = [sys.executable, "-c", PLAIN_DEVICE, *arguments]
    return subprocess.run(command, env=environment, cwd=home, capture_output=True, text=True)


def test_a_copied_bundle_screens_offline_and_leaves_nothing(bundle, home):
    done = on_a_plain_device(home, "demo", "--json", "--bundle", str(bundle.folder))
    assert done.returncode == 0, done.stderr
    assert {"outcome", "subtests", "classifiers"} <= json.loads(done.stdout).keys()
    assert [path for path in home.rglob("*") if path.is_file()] == []


def test_export_names_the_extra_that_it_needs(home):
    done = on_a_plain_device(home, "export")
    assert done.returncode == 1
    assert 'needs the "export" extra' in done.stderr
