"""Setting a device up on its first start, and unlocking it on every later one."""

import asyncio
from dataclasses import replace
from typing import TYPE_CHECKING

from ...device.languages.folders import builtin_languages
from ...device.languages.wording import Wording
from ...device.session.views import View
from ...device.store.site import Mode, Site, read_site
from ..app import VoxcogApp
from ..person.stage import on_stage
from .form import EntryError, Field, Form, Values

if TYPE_CHECKING:
    from ...device.store.store import Store

MODES: tuple[Mode, ...] = ("home", "clinic", "field")
NEW_PASSPHRASE = (Field("passphrase", secret=True), Field("again", secret=True))


async def open_store(app: VoxcogApp) -> "Store | None":
    """None if they leave without one."""
    site = read_site()
    if site and site.mode != "home":
        app.locked = True  # After a power cut, this screen faces the waiting room.
        return await _unlock(app)
    while site is None:
        mode = await _ask_mode(app)
        new = Site(mode=mode, language=app.launch.language)
        if store := await _create(app, new):
            return store
    return await asyncio.to_thread(_open)


def typed_twice(values: Values, say: Wording) -> str:
    from ...device.store.keys import SHORTEST_PASSPHRASE

    if len(values["passphrase"]) < SHORTEST_PASSPHRASE:
        raise EntryError(say("problem-short-passphrase", least=SHORTEST_PASSPHRASE))
    if values["passphrase"] != values["again"]:
        raise EntryError(say("problem-passphrases-differ"))
    return values["passphrase"]


def _open(passphrase: str = "") -> "Store":
    from ...device.store import opening

    return opening.open_store(passphrase)


async def _ask_mode(app: VoxcogApp) -> Mode:
    while True:
        say = Wording(app.launch.language)
        options = {str(mode): say(f"mode-{mode}") for mode in MODES}
        options |= {
            code: Wording(code)("language-name") for code in builtin_languages() if code != say.language
        }
        async with on_stage(app, say.language) as panel:
            await panel.show(
                View(name="mode", headline=say("mode-title"), text=say("mode-intro"), options=options)
            )
            choice = await panel.pressed()
        if mode := next((mode for mode in MODES if mode == choice), None):
            return mode
        app.launch = replace(app.launch, language=choice)


async def _create(app: VoxcogApp, site: Site) -> "Store | None":
    from ...device.store.opening import create_store

    say = Wording(site.language)
    if site.mode == "home":
        return (await asyncio.to_thread(create_store, site))[0]

    def create(passphrase: str) -> "Store":
        store = create_store(site, passphrase)[0]
        store.recovery_key_unseen = True
        return store

    async def submit(values: Values) -> "Store":
        return await asyncio.to_thread(create, typed_twice(values, say))

    if store := await app.push_screen_wait(Form("passphrase", {"next": submit}, NEW_PASSPHRASE)):
        app.locked = True
        await show_new_recovery_key(app, store)
    return store


async def show_new_recovery_key(app: VoxcogApp, store: "Store", leave: str = "") -> bool:
    """It takes the old one's place only once staff have shown that they wrote it down."""
    from ...device.store.keys import new_recovery_key

    key = new_recovery_key()

    async def check(values: Values) -> bool:
        if values["last_group"].upper() != key.rpartition("-")[2]:
            raise EntryError(Wording(app.launch.language)("problem-last-group"))
        return bool(await asyncio.to_thread(store.change_recovery_key, key))

    return bool(
        await app.push_screen_wait(
            Form("recovery_key", {"next": check}, [Field("last_group")], leave, {"key": key})
        )
    )


async def recover(app: VoxcogApp) -> "Store | None":
    """Sets a new passphrase, for whoever has the recovery key."""
    say = Wording(app.launch.language)

    async def submit(values: Values) -> "Store":
        from ...device.store.errors import WrongSecretError
        from ...device.store.opening import recover_store

        try:
            return await asyncio.to_thread(recover_store, values["key"], typed_twice(values, say))
        except WrongSecretError:
            raise EntryError(say("problem-wrong-recovery-key")) from None

    return await app.push_screen_wait(Form("recover", {"next": submit}, (Field("key"), *NEW_PASSPHRASE)))


async def _unlock(app: VoxcogApp) -> "Store | None":
    say = Wording(app.launch.language)

    async def unlock(values: Values) -> "Store":
        from ...device.store.errors import WrongSecretError

        try:
            return await asyncio.to_thread(_open, values["passphrase"])
        except WrongSecretError:
            raise EntryError(say("problem-wrong-passphrase")) from None

    async def forgotten(_: Values) -> "Store | None":
        return await recover(app)

    buttons = {"unlock": unlock, "forgotten": forgotten}
    store = await app.push_screen_wait(Form("unlock", buttons, [Field("passphrase", secret=True)], leave=""))
    if store and store.recovery_key_unseen:
        await show_new_recovery_key(app, store)
    return store
