"""Does a whole `standard`, taken by touch on the page in real time, get the known scores?

A synthetic voice answers into the browser's microphone, which also hears all that the page says. With
--paired, the device and the browser each get a network namespace, which needs root. Their link is slow,
and is cut in mid-answer. Linux only.
"""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

from slow_network import ADDRESSES, SlowNetwork
from space_bar import Terminal, answers, wanted_in, wrong_scores

from voxcog.device.protocols.loader import load_protocol
from voxcog.device.records.subtests import NumberSpan
from voxcog.device.session.clock import confirm_clock
from voxcog.device.store.locations import default_bundle_folder
from voxcog.device.store.opening import create_store, open_store
from voxcog.device.store.site import Site
from voxcog.tui.web.certificates import load_authority

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.browser import CHROMIUM, serving, tablet
from support.virtual_microphone import pactl, virtual_room

DELAY_S = 0.15  # Each way.
CUTS_S = {"countdown": 6, "words_2": 6, "animals": 18}  # After 12 s, the page makes a new connection.
AROUND_THE_TASKS = {"Start", "Go on"}
STUCK_S = 180
LOOK = """
    const shown = id => { const one = document.getElementById(id); return one?.offsetHeight ? one : null; };
    const buttons = [...document.querySelectorAll("button.option")].filter(one => one.offsetHeight);
    return {
        ...shown("stage")?.dataset,
        question: (shown("question") ?? shown("cover"))?.innerText ?? "",
        note: shown("note")?.innerText ?? "",
        listening: Boolean(shown("sign")),
        ended: Boolean(shown("sections")),
        part: Number(shown("position")?.innerText.match(/\\d+/)[0] ?? 0),
        labels: buttons.filter(one => one.getAttribute("aria-disabled") !== "true").map(one => one.innerText),
    };
"""


class Chromium:
    def __init__(self, device) -> None:
        self._device = device

    def look(self) -> dict:
        return self._device.page.evaluate(f"() => {{{LOOK}}}")

    def tap(self, label: str) -> None:
        if box := self._device.page.evaluate(
            "label => [...document.querySelectorAll('button')]"
            ".find(one => one.offsetHeight && one.innerText === label)?.getBoundingClientRect()",
            label,
        ):
            self._device.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def photograph(self, path: Path) -> None:
        self._device.page.screenshot(path=path)


class Driven:
    """Firefox or WebKit, through WebDriver and with a mouse."""

    def __init__(self, driver) -> None:
        self._driver = driver

    def look(self) -> dict:
        return self._driver.execute_script(LOOK)

    def tap(self, label: str) -> None:
        from selenium.common import StaleElementReferenceException

        with suppress(StaleElementReferenceException):
            buttons = self._driver.find_elements("xpath", f"//button[.='{label}']")
            for button in [one for one in buttons if one.is_displayed()][:1]:
                button.click()

    def photograph(self, path: Path) -> None:
        self._driver.save_screenshot(path)


@contextmanager
def driven(name: str, address: str):
    from selenium import webdriver

    if name == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
        options.add_argument("-headless")
        options.set_preference("media.navigator.permission.disabled", True)
        driver = webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))
    else:
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        options.arguments.extend(["--automation", "--enable-media-stream=true"])
        driver = webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))
    with driver:
        print(driver.capabilities["browserName"], driver.capabilities["browserVersion"])
        driver.get(address)
        yield Driven(driver)


@contextmanager
def paired(bundle: Path, protocol: str, home: Path, network: SlowNetwork):
    """The code is read off the console. Chromium checks the certificate against its authority."""
    (home / "authority.crt").write_bytes(load_authority(home / "pairing").public_file)
    (trusted := home / "tablet/.pki/nssdb").mkdir(parents=True)
    for order in (
        ("-N", "--empty-password"),
        ("-A", "-t", "C,,", "-n", "voxcog", "-i", home / "authority.crt"),
    ):
        subprocess.run(["certutil", "-d", f"sql:{trusted}", *order], check=True)
    browser = home / "chromium"
    browser.write_text(f'#!/bin/sh\nexec {shlex.join([*network.inside("tablet"), CHROMIUM])} "$@"\n')
    browser.chmod(0o700)
    command = [sys.executable, "-m", "voxcog", "serve", "--pair", "--terminal", f"--bundle={bundle}"]
    console = Terminal(home, [*network.inside("device"), *command, f"--protocol={protocol}"])
    try:
        console.launch("The code works once")
        text = "".join(re.sub("[▀▄█\\s]", "", console.screen()))
        address = re.search(rf"https://{ADDRESSES['device']}:\d+/pair/\w{{10}}", text)[0]
        own_files = os.environ | {"HOME": str(home / "tablet")}
        with tablet(address, executable_path=browser, env=own_files) as device:
            device.button("Use this screen").tap()
            device.page.wait_for_url(re.compile(r":\d+/$"))
            yield Chromium(device)
    finally:
        console.run("kill-server")


def sit(browser, room, subtests, recordings, network: SlowNetwork | None) -> Counter:
    """Until the result shows. Returns the faults that were shown."""
    faults, shown, cuts = Counter(), defaultdict(list), dict(CUTS_S if network else {})
    done, reached, moved_s = None, 0, time.monotonic()
    while not (seen := browser.look())["ended"]:
        if seen.get("name") == "rest":
            moved_s = time.monotonic()
        elif time.monotonic() - moved_s > STUCK_S:
            sys.exit(f"Stuck at {seen}")
        if seen["part"] > reached:
            print(f"Part {(reached := seen['part'])}", end="\r", file=sys.stderr)
        part, step = seen["part"], (seen.get("serial"), seen["question"], seen["listening"])
        subtest, pieces = subtests[part - 1] if part else None, recordings[part]
        wanted = [one for one in seen["labels"] if one in wanted_in(subtest) | AROUND_THE_TASKS]
        if step != done and seen["listening"]:
            if subtest and subtest.name in cuts:
                network.cut(after_s=1, duration_s=cuts.pop(subtest.name))
            if seen["name"] != "word":
                room.say(pieces.pop(0) if isinstance(subtest, NumberSpan) else pieces[-1])
                browser.tap("I have finished")
            else:
                shown[part] += [seen["question"]] * (seen["question"] not in shown[part])
                room.say(pieces[shown[part].index(seen["question"])])
            done, moved_s = step, time.monotonic()
        elif wanted and (step != done or time.monotonic() - moved_s > 20):
            if "Try again" in wanted or seen.get("name") == "cut_off":
                faults[fault := f"{seen['name']} in part {part}: {seen['note']}"] += 1
                print(fault, file=sys.stderr)
            browser.tap(wanted[0])
            done, moved_s = step, time.monotonic()
        else:
            time.sleep(0.1)
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bundle", type=Path, default=default_bundle_folder())
    parser.add_argument("--protocol", default="standard")
    parser.add_argument("--screenshot", type=Path, help="of the last view")
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--paired", action="store_true")
    how.add_argument("--browser", choices=("firefox", "webkit"), help="in place of Chromium")
    args = parser.parse_args()
    bundle, subtests = args.bundle.resolve(), load_protocol(args.protocol).subtests
    with tempfile.TemporaryDirectory() as name, virtual_room() as room, ExitStack() as stack:
        home = Path(name)
        stack.enter_context(patch.dict(os.environ, VOXCOG_HOME=name))
        with create_store(Site(mode="home"))[0] as store:
            confirm_clock(store.folder, True)
        recordings = answers(subtests)
        pactl("set-default-sink", "Room")
        room.hiss(home / "hiss")
        network = SlowNetwork(stack, DELAY_S) if args.paired else None
        if network:
            browser = stack.enter_context(paired(bundle, args.protocol, home, network))
        else:
            address = stack.enter_context(serving(bundle, f"--protocol={args.protocol}"))
            opening = driven(args.browser, address) if args.browser else tablet(address)
            browser = stack.enter_context(opening) if args.browser else Chromium(stack.enter_context(opening))
        try:
            print("Faults shown:", dict(sit(browser, room, subtests, recordings, network)) or "none")
        finally:
            if args.screenshot:
                browser.photograph(args.screenshot)
        with open_store() as store:
            (result,) = (store.result(entry.id) for entry in store.entries())
    print("Granted:", *{one.occasion.granted for one in result.evidence.answers} - {None})
    return int(bool(wrong_scores(result)))


if __name__ == "__main__":
    sys.exit(main())
