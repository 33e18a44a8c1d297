"""The site's settings, with its headset and its passphrase."""

import asyncio
from dataclasses import replace
from functools import partial

from msgspec import structs

from ...device.hearing.audio.devices import EquipmentError, microphone_names, speaker_names
from ...device.hearing.audio.speaker import START_TONE, Speaker
from ...device.languages.wording import Wording
from ...device.protocols.loader import builtin_protocols, load_protocol
from ...device.store.store import Store
from ..app import VoxcogApp
from .entry import NEW_PASSPHRASE, show_new_recovery_key, typed_twice
from .form import EntryError, Field, Form, Values, typed_path, whole_number
from .starting import language_options

RETENTION_DAYS = range(1, 36_501)
CURRENT = Field("current", secret=True)


async def needs_headset(store: Store) -> bool:
    """The system's default may be a loudspeaker, so staff name a device wherever there is one to name."""
    return not store.site.speaker and bool((await asyncio.to_thread(_devices))[1])


async def edit_settings(app: VoxcogApp, store: Store) -> bool:
    """False if nothing was saved."""
    say, site = Wording(app.launch.language), store.site
    microphones, speakers = await asyncio.to_thread(_devices)

    def headset(values: Values) -> str:
        if speakers and not (values["speaker"] or app.tablet):
            raise EntryError(say("problem-no-headset"))
        return values["speaker"]

    async def save(values: Values) -> bool | None:
        if not (protocol := values["protocol"] or await _ask_protocol_file(app, values["language"])):
            return None
        await asyncio.to_thread(load_protocol, protocol, values["language"])
        typed = (
            ""
            if values["retention_days"].casefold() in ("never", say("settings-never"))
            else values["retention_days"]
        )
        days = whole_number(typed, RETENTION_DAYS, partial(say, "problem-retention"))
        checked = {"protocol": protocol, "speaker": headset(values), "retention_days": days}
        store.save_site(structs.replace(site, **{**values, **checked}))
        if values["language"] != site.language:
            app.launch = replace(app.launch, language=values["language"])
        return True

    async def test_sound(values: Values) -> None:
        await asyncio.to_thread(Speaker(headset(values)).play, START_TONE)

    async def change_passphrase(_: Values) -> None:
        if await _change_passphrase(app, store):
            form.tell(say("new-passphrase-done"))

    async def change_recovery_key(_: Values) -> None:
        gate = Form("new_key", {"next": partial(_check_passphrase, app, store)}, [CURRENT])
        if await app.push_screen_wait(gate) and await show_new_recovery_key(app, store, "back"):
            form.tell(say("new-key-done"))

    def device(key: str, chosen: str, names: list[str]) -> Field:
        options = {"": say(f"settings-no-{key}")} | {name: name for name in (chosen, *names) if name}
        return Field(key, chosen, options=options)

    protocols = {name: name for name in (*builtin_protocols(), site.protocol)}
    fields = [
        device("speaker", site.speaker, speakers),
        device("microphone", site.microphone, microphones),
        Field("language", site.language, options=language_options(site.language)),
        Field("name", site.name),
        Field("protocol", site.protocol, options=protocols | {"": say("settings-own-protocol")}),
        Field("retention_days", str(site.retention_days or say("settings-never"))),
    ]
    buttons = {
        "save": save,
        "test_sound": test_sound,
        "passphrase": change_passphrase,
        "recovery_key": change_recovery_key,
    }
    form = Form("settings", buttons, fields)
    return bool(await app.push_screen_wait(form))


async def _ask_protocol_file(app: VoxcogApp, language: str) -> str | None:
    async def load(values: Values) -> str:
        await asyncio.to_thread(load_protocol, path := str(typed_path(values["path"])), language)
        return path

    return await app.push_screen_wait(Form("protocol_file", {"save": load}, [Field("path")]))


async def _change_passphrase(app: VoxcogApp, store: Store) -> bool | None:
    async def save(values: Values) -> bool:
        await _check_passphrase(app, store, values)
        await asyncio.to_thread(store.change_passphrase, typed_twice(values, Wording(app.launch.language)))
        return True

    return await app.push_screen_wait(Form("new_passphrase", {"save": save}, (CURRENT, *NEW_PASSPHRASE)))


async def _check_passphrase(app: VoxcogApp, store: Store, values: Values) -> bool:
    if not await asyncio.to_thread(store.is_passphrase, values["current"]):
        raise EntryError(Wording(app.launch.language)("problem-wrong-passphrase"))
    return True


def _devices() -> tuple[list[str], list[str]]:
    try:
        return microphone_names(), speaker_names()
    except EquipmentError:  # A screening says how to fix it. The other settings need no sound.
        return [], []
