import asyncio
import json
import sys

import aiohttp
import pytest
from yarl import URL

from voxcog.tui.cli import main
from voxcog.tui.serve import server

# Speaks textual-serve's protocol: sends two packets, then echoes keys until it is told to quit.
ECHO = r"""
import sys
out, keys = sys.stdout.buffer, sys.stdin.buffer
def send(kind, data): out.write(kind + len(data).to_bytes(4, "big") + data); out.flush()
out.write(b"__GANGLION__\n")
send(b"M", b'{"type": "open_url", "url": "about:blank", "new_tab": true}')
send(b"M", b'{"type": "pictures", "pictures": []}')
while kind := keys.read(1):
    data = keys.read(int.from_bytes(keys.read(4), "big"))
    if b"quit" in data: break
    if kind == b"D": send(kind, data)
"""


@pytest.fixture
async def address():
    running = server.Server([sys.executable, "-S", "-c", ECHO])
    yield URL(await running.start())
    await running.stop()


@pytest.fixture
async def client():
    async with aiohttp.ClientSession() as session:
        yield session


def connect(client, address):
    return client.ws_connect(address / "socket", origin=str(address.origin()))


async def test_the_page_comes_from_loopback_and_may_load_nothing_else(client, address):
    assert address.host == "127.0.0.1"
    page = await client.get(address)
    assert "//" not in await page.text()
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert (await client.get(address / "textual.js")).status == 200
    assert (await client.get(address / "server.py")).status == 404


@pytest.mark.parametrize("path", ["/", "/wrong/", "/wrong/page.js", "/ü/", "/ws", "/static/js/textual.js"])
async def test_nothing_is_served_without_the_token(client, address, path):
    assert (await client.get(address.with_path(path))).status == 403


async def test_each_launch_has_its_own_token(client, address):
    other = server.Server([])
    other_address = URL(await other.start())
    assert (await client.get(other_address.with_path(address.path))).status == 403
    await other.stop()


@pytest.mark.parametrize("header", [{"Host": "clinic.example"}, {"Origin": "http://clinic.example"}])
async def test_another_host_or_origin_is_refused_even_with_the_token(client, address, header):
    assert (await client.get(address, headers=header)).status == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await client.ws_connect(address / "socket", headers={"Origin": str(address.origin())} | header)


async def test_a_socket_with_no_origin_is_refused(client, address):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await client.ws_connect(address / "socket")


async def test_keys_and_pictures_pass_but_addresses_do_not(client, address):
    async with connect(client, address) as socket:
        assert json.loads(await socket.receive_str())[0] == "pictures"
        await socket.send_json(["resize", {"width": "wide"}])
        await socket.send_json(["stdin", "ä"])
        assert await socket.receive_bytes() == "ä".encode()
        await socket.send_json(["stdin", "quit"])
        assert (await socket.receive()).type == aiohttp.WSMsgType.CLOSE


async def test_one_page_at_a_time(client, address, monkeypatch):
    async with connect(client, address) as first:
        await first.receive_str()
        with monkeypatch.context() as patch:
            patch.setattr(server, "HANDOVER_S", 0.01)
            async with connect(client, address) as second:
                assert (await second.receive()).data == server.BUSY
        await first.send_json(["stdin", "still here"])
        assert await first.receive_bytes() == b"still here"
    async with connect(client, address) as reloaded:
        assert "pictures" in await reloaded.receive_str()


async def test_an_unusable_port_gets_a_message(address, capsys):
    with pytest.raises(OSError, match="in use"):
        await server.Server([]).start(address.port)
    assert await asyncio.to_thread(main, ["serve", "--port=70000"]) == 1
    assert "--port" in capsys.readouterr().err


def test_a_missing_bundle_is_reported_before_serving(capsys):
    assert main(["serve", "--no-browser"]) == 1
    assert "bundle" in capsys.readouterr().err
