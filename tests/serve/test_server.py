"""Who gets what from the device's own page and from a paired one, and what a page may send."""

import asyncio
import base64
import ssl
from ipaddress import IPv4Address
from itertools import count

import aiohttp
import pytest
from aiohttp import web
from cryptography import x509
from yarl import URL

from voxcog.device.session import panel
from voxcog.device.session.views import View
from voxcog.tui.cli import main
from voxcog.tui.serve import browser
from voxcog.tui.serve.server import Server
from voxcog.tui.web import link, pairing
from voxcog.tui.web.certificates import load_authority, tls_for
from voxcog.tui.web.display import WebPage
from voxcog.tui.web.packets import BLOCK_FRAMES

SILENCE = base64.b64encode(bytes(2 * BLOCK_FRAMES)).decode()


async def console(request):
    return web.Response(text="the console")


@pytest.fixture
async def page():
    return WebPage("en")


@pytest.fixture
async def address(page):
    server = Server(page, console)
    yield URL(await server.start())
    await server.stop()


@pytest.fixture
async def client():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
async def device(tmp_path):
    paired = pairing.Pairing(IPv4Address("127.0.0.1"), tmp_path / "pairing", "en")
    await paired.start(0)
    yield paired
    await paired.stop()


@pytest.fixture
async def new_tablet(device):
    """Each trusts the device, checks its certificate strictly, and has cookies of its own."""
    trust, sessions = ssl.create_default_context(cadata=device.authority.public_file), []
    trust.verify_flags |= ssl.VERIFY_X509_STRICT

    def new():
        connector, jar = aiohttp.TCPConnector(ssl=trust), aiohttp.CookieJar(unsafe=True)
        sessions.append(aiohttp.ClientSession(connector=connector, cookie_jar=jar))
        return sessions[-1]

    yield new
    for session in sessions:
        await session.close()


def connect(client, address, load="first", **headers):
    return client.ws_connect(
        address / "socket" % {"load": load}, headers={"Origin": str(address.origin())} | headers
    )


async def pair(tablet, code):
    return (await tablet.post(code, headers={"Origin": str(code.origin())})).status


async def close_code(socket):
    async for _ in socket:
        pass
    return socket.close_code


async def test_the_page_comes_from_loopback_and_may_load_nothing_else(client, address):
    assert address.host == "127.0.0.1"
    page = await client.get(address)
    assert "//" not in await page.text()
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert page.headers["Cache-Control"] == "no-store"
    assert (await client.get(address / "console/textual.js")).status == 200
    for name in ("server.py", "pair.html", "voxcog.pdf"):
        assert (await client.get(address / name)).status == 404


@pytest.mark.parametrize(
    "path", ["/", "/wrong/", "/wrong/page.js", "/ü/", "/socket", "/wrong/console/socket"]
)
async def test_nothing_is_served_without_the_token(client, address, path):
    assert (await client.get(address.with_path(path))).status == 403


async def test_each_launch_has_its_own_token(client, address):
    other = Server(WebPage("en"), console)
    assert (await client.get(URL(await other.start()).with_path(address.path))).status == 403
    await other.stop()


@pytest.mark.parametrize("header", [{"Host": "clinic.example"}, {"Origin": "http://clinic.example"}])
async def test_another_host_or_origin_is_refused_by_both_pages(client, address, device, new_tablet, header):
    tablet, code = new_tablet(), URL(device.new_code())
    assert (await tablet.post(code, headers={"Origin": str(code.origin())} | header)).status == 403
    assert await pair(tablet, code) == 200
    for session, own in (client, address), (tablet, code.origin()):
        assert (await session.get(own, headers=header)).status == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await connect(session, own, **header)
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await session.ws_connect(own / "socket")


async def test_an_unpaired_client_gets_nothing(device, new_tablet):
    stranger, code = new_tablet(), URL(device.new_code())
    for path in (
        "/",
        "/page.js",
        "/page.css",
        "/voxcog.pdf",
        "/pair/wrong",
        "/pair/wrong/page.css",
        "/pair/",
    ):
        assert (await stranger.get(code.with_path(path))).status == 403
    assert await pair(stranger, code.with_path("/pair/wrong")) == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await connect(stranger, code.origin())


async def test_a_code_works_once_and_a_second_tablet_is_refused(device, new_tablet):
    first, second, code = new_tablet(), new_tablet(), URL(device.new_code())
    assert (await second.get(code)).status == 200  # A camera's preview does not use it up.
    assert await pair(first, code) == 200
    assert await pair(second, code) == 403
    assert await pair(second, URL(device.new_code())) == 403
    assert (await second.get(code.origin())).status == 403
    for path in ("/console/", "/console/socket"):
        assert (await first.get(code.with_path(path))).status == 404


async def test_an_old_a_replaced_or_a_withdrawn_code_is_refused(device, new_tablet, monkeypatch):
    tablet, replaced, withdrawn = new_tablet(), URL(device.new_code()), URL(device.new_code())
    assert await pair(tablet, replaced) == 403
    device.withdraw_code()
    assert await pair(tablet, withdrawn) == 403
    monkeypatch.setattr(pairing, "CODE_LIFE_S", 0)
    assert await pair(tablet, URL(device.new_code())) == 403


async def test_unpairing_hangs_up_and_lets_another_tablet_in(device, new_tablet):
    first, code = new_tablet(), URL(device.new_code())
    await pair(first, code)
    async with connect(first, code.origin()) as socket:
        assert (await socket.receive_json())["name"] == "waiting"
        ending, _ = await asyncio.gather(close_code(socket), device.unpair())
    assert ending == link.UNPAIRED
    assert await pair(new_tablet(), URL(device.new_code())) == 200
    assert (await first.get(code.origin())).status == 403


async def test_the_guide_gives_the_certificate_only_while_it_is_shown(device, client):
    async with device.trust_guide() as guide:
        assert "Certificate Trust Settings" in await (await client.get(guide)).text()
        assert await (await client.get(f"{guide}/voxcog.crt")).read() == device.authority.public_file
        assert (await client.get(URL(guide).with_path("/wrong/voxcog.crt"))).status == 403
    assert not device.is_paired


def test_the_authority_is_kept_and_can_vouch_for_local_addresses_only(tmp_path):
    authority = load_authority(tmp_path)
    assert load_authority(tmp_path).fingerprint == authority.fingerprint
    assert [one.stat().st_mode & 0o077 for one in tmp_path.iterdir()] == [0]
    assert authority.certificate.extensions.get_extension_for_class(x509.NameConstraints).critical

    def shake_hands(address):
        """In memory: no address is contacted."""
        up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
        server = tls_for(IPv4Address(address), authority, tmp_path).wrap_bio(up, down, server_side=True)
        tablet = ssl.create_default_context(cadata=authority.public_file).wrap_bio(
            down, up, server_hostname=address
        )
        for side in (tablet, server):
            with pytest.raises(ssl.SSLWantReadError):
                side.do_handshake()
        tablet.do_handshake()

    shake_hands("192.168.4.1")
    with pytest.raises(ssl.SSLCertVerificationError, match="permitted subtree"):
        shake_hands("203.0.113.7")


async def test_an_upload_is_refused_unread_however_long_it_is(device, new_tablet):
    async def endless():
        while True:
            yield bytes(65_536)
            await asyncio.sleep(0.01)

    code = URL(device.new_code())
    for body in (bytes(2000), endless()):
        try:
            status = (await new_tablet().post(code, data=body, headers={"Origin": str(code.origin())})).status
        except aiohttp.ClientError:  # It was hung up on before it had read the refusal.
            status = 413
        assert status == 413
    assert not device.is_paired


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("x" * 20_000, aiohttp.WSCloseCode.MESSAGE_TOO_BIG),
        ("not json", aiohttp.WSCloseCode.POLICY_VIOLATION),
        (
            '{"type": "opened", "number": 1, "order": 1, "at_s": 0, "rate_hz": 1}',
            aiohttp.WSCloseCode.POLICY_VIOLATION,
        ),
    ],
    ids=["oversized", "nonsense", "impossible"],
)
async def test_a_packet_that_no_page_sends_ends_the_connection(client, address, text, code):
    async with connect(client, address) as socket:
        await socket.send_str(text)
        assert await close_code(socket) == code


@pytest.mark.parametrize("rate", [0, 1e9], ids=["too fast", "never ordered"])
async def test_endless_sound_ends_the_connection(client, address, page, monkeypatch, rate):
    monkeypatch.setattr(link, "MOST_PACKETS_A_SECOND", rate)
    monkeypatch.setattr(link, "LONGEST_BURST", 20)

    async def upload(socket, order):
        for number in count(1):
            block = {"type": "block", "number": number, "order": order, "first_frame": 0, "pcm": SILENCE}
            await socket.send_json(block)
            await asyncio.sleep(0.002)

    with page.link.order("record") as order:
        async with connect(client, address) as socket:
            uploading = asyncio.create_task(upload(socket, 0 if rate else order.id))
            assert await close_code(socket) == aiohttp.WSCloseCode.POLICY_VIOLATION
            uploading.cancel()
        assert order.replies.qsize() <= 20


async def test_a_newer_window_takes_over_with_the_whole_view(client, address, page):
    await page.panel.show(View(text="Which month?"))
    async with connect(client, address) as first, connect(client, address, "second") as second:
        assert await close_code(first) == link.ELSEWHERE
        assert (await second.receive_json())["text"] == "Which month?"


async def test_a_late_or_repeated_press_does_not_answer_the_next_view(client, address, page, monkeypatch):
    monkeypatch.setattr(panel, "TREMOR_S", 0)
    monkeypatch.setattr(panel, "KEY_REPEAT_S", 0)
    for _ in range(2):
        await page.panel.show(View(options={"yes": "Yes", "no": "No", "end": "End"}))
    async with connect(client, address) as socket:
        for number, key, serial in (1, "yes", 1), (2, "no", 2), (2, "no", 2), (3, "end", 2):
            await socket.send_json(
                {"type": "press", "number": number, "key": key, "serial": serial, "by_hand": True}
            )
        assert [await page.panel.pressed(), await page.panel.pressed()] == ["no", "end"]


async def test_the_launch_file_lies_where_a_snap_can_read_it_until_the_page_is_open(
    client, address, page, monkeypatch, tmp_path
):
    opened = asyncio.Queue()
    loop = asyncio.get_running_loop()
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(browser, "LOOK_EVERY_S", 0.01)
    monkeypatch.setattr(browser, "CLOSED_S", 0.2)
    monkeypatch.setattr("webbrowser.open", lambda uri: loop.call_soon_threadsafe(opened.put_nowait, uri))
    watching = asyncio.create_task(browser.in_window(str(address), page.link, None))
    uri = await opened.get()
    (path,) = tmp_path.glob("[!.]*/open.html")
    assert (uri, path.parent.stat().st_mode & 0o077) == (path.as_uri(), 0)
    assert str(address) in path.read_text()
    async with connect(client, address):
        while path.exists():
            await asyncio.sleep(0.01)
        assert not watching.done()
    await watching


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--port=70000"], "--port"),
        (["--pair=nonsense"], "--pair"),
        (["--terminal"], "--pair"),
        ([], "bundle"),
    ],
)
def test_what_cannot_be_served_is_named_before_serving(capsys, monkeypatch, options, cause):
    monkeypatch.setenv("TEXTUAL_COLOR_SYSTEM", "auto")
    assert main(["serve", *options]) == 1
    assert cause in capsys.readouterr().err
