"""Staff pair a tablet from the desk and follow it. The tablet here is a socket that obeys no order."""

import asyncio
import re
import ssl
from ipaddress import IPv4Address

import aiohttp
from support import stored
from support.nurse import on_duty

from voxcog.device.session import panel, session
from voxcog.device.session.clock import confirm_clock
from voxcog.tui.staff.kiosk import Kiosk
from voxcog.tui.web.pairing import Pairing


async def test_a_clinics_tablet_gets_no_name_and_staff_can_pause_but_not_consent(bundle, home, monkeypatch):
    async def found(_):
        pass

    monkeypatch.setattr(panel, "TREMOR_S", 0)
    monkeypatch.setattr(session.Session, "_find_microphone", found)
    store = stored.new_store(home, "clinic", protocol="brief")
    confirm_clock(store.folder, True)
    store.save_result(stored.result(stored.progress("R-77", name="Earlier Patient")))
    device, received = Pairing(IPv4Address("127.0.0.1"), home / "pairing", "en"), []
    await device.start(0)

    async def flow(app):
        app.tablet = device
        await Kiosk(app, store).run()

    async def listen(socket):
        async for message in socket:
            received.append(message.data)  # noqa: PERF401

    trust = aiohttp.TCPConnector(ssl=ssl.create_default_context(cadata=device.authority.public_file))
    async with (
        on_duty(bundle, flow) as nurse,
        aiohttp.ClientSession(connector=trust, cookie_jar=aiohttp.CookieJar(unsafe=True)) as tablet,
    ):
        await nurse.presses("start")
        await nurse.reads("The code works once, for 5 minutes.")
        origin, path = re.search(
            r"(https://[\d.:]+)(/pair/\w{10})", re.sub("[▀▄█\\s]", "", nurse.screen)
        ).groups()
        await tablet.post(origin + path, headers={"Origin": origin})
        listening = asyncio.create_task(
            listen(await tablet.ws_connect(f"{origin}/socket?load=1", origin=origin))
        )
        await nurse.sees("picker-title")
        nurse.app.screen.query_one("Input").value = "Wilhelmina"
        await nurse.presses("next")
        await nurse.fills("person", "begin")

        await nurse.reads("Hello")
        await nurse.sees("follow-connected")
        assert "Wilhelmina" not in nurse.screen
        device.page.panel.press_for_staff("yes")
        await nurse.presses("pause")
        await nurse.reads("The questions have not begun yet.")
        await nurse.presses("stop")
        await nurse.picks("staff")
        await nurse.fills("gate", "unlock", passphrase=stored.PASSPHRASE)
        await nurse.reads("Wilhelmina Stopped before the first answer")
        assert (await tablet.get(f"{origin}/voxcog.pdf")).status == 404

        await nurse.presses("tablet")
        await nurse.fills("paired", "unpair")
        await listening
    await device.stop()
    assert "Do you agree?" in "".join(received)
    assert not re.search("Wilhelmina|Earlier Patient|R-77|keep the recording", "".join(received))
