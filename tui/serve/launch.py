"""Starts the server and hands its address to the browser."""

import asyncio
import signal
import tempfile
import webbrowser
from pathlib import Path
from threading import Thread

from .server import Server


async def serve(command: list[str], port: int, open_browser: bool) -> None:
    """Serves until Ctrl+C or SIGTERM, and lets the app close first."""
    server = Server(command)
    stopped = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopped.set)
    with tempfile.TemporaryDirectory(prefix="voxcog-") as folder:
        try:
            address = await server.start(port)
            print(f"voxcog is at {address}\nKeep this address to yourself. Ctrl+C stops.", flush=True)
            if open_browser:
                # Other users can read a browser's command line, but not this folder.
                doorway = Path(folder, "open.html")
                doorway.write_text(f'<meta http-equiv="refresh" content="0; url={address}">')
                Thread(target=webbrowser.open, args=[doorway.as_uri()], daemon=True).start()
            await stopped.wait()
        finally:
            await server.stop()
