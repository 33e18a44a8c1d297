import re

import pytest
from support.nurse import on_duty
from support.stored import PASSPHRASE

from voxcog.device.store.opening import open_store as unlock
from voxcog.device.store.opening import recover_store
from voxcog.device.store.site import read_site
from voxcog.tui.staff.entry import open_store


def opening(stores):
    async def flow(app):
        stores.append(await open_store(app))

    return flow


async def test_the_space_bar_alone_sets_up_a_home(bundle):
    stores = []
    async with on_duty(bundle, opening(stores)) as nurse:
        await nurse.sees("mode-intro")
        await nurse.pilot.press("space")
        await nurse.until(lambda: stores)
    assert stores[0].site.mode == "home"


@pytest.mark.parametrize(("language", "mode"), [("en", "clinic"), ("de", "field")])
async def test_set_up_shows_a_recovery_key_that_replaces_a_forgotten_passphrase(bundle, language, mode):
    stores = []
    async with on_duty(bundle, opening(stores)) as nurse:
        if language != "en":
            await nurse.picks(language)
            await nurse.reads("Feldstudie")
        await nurse.picks(mode)
        await nurse.fills("passphrase", "next", passphrase="short", again="short")
        await nurse.sees("problem-short_passphrase", least=8)
        await nurse.fills("passphrase", "next", passphrase=PASSPHRASE, again="something else")
        await nurse.sees("problem-passphrases_differ")
        assert read_site() is None
        await nurse.fills("passphrase", "next", passphrase=PASSPHRASE, again=PASSPHRASE)
        await nurse.fills("recovery_key", "next", last_group="")
        await nurse.sees("problem-last_group")
        key = re.search(r"(\w{4}-){5}\w{4}", nurse.screen)[0]
        await nurse.fills("recovery_key", "next", last_group=key[-4:].lower())
        await nurse.until(lambda: stores)
    assert (read_site().mode, read_site().language) == (mode, language)

    async with on_duty(bundle, opening(stores), language) as nurse:
        await nurse.fills("unlock", "unlock", passphrase="a wrong guess")
        await nurse.sees("problem-wrong_passphrase")
        await nurse.pilot.press("escape", "ctrl+q", "ctrl+p")
        await nurse.presses("forgotten")
        await nurse.fills("recover", "next", key=key, passphrase="a newer one", again="a newer one")
        await nurse.until(lambda: len(stores) == 2)
    unlock("a newer one").close()


async def test_a_recovery_key_that_nobody_confirmed_is_replaced_at_the_next_start(bundle):
    stores = []
    async with on_duty(bundle, opening(stores)) as nurse:
        await nurse.picks("clinic")
        await nurse.fills("passphrase", "next", passphrase=PASSPHRASE, again=PASSPHRASE)
        await nurse.sees("recovery-key-title")
    async with on_duty(bundle, opening(stores)) as nurse:
        await nurse.fills("unlock", "unlock", passphrase=PASSPHRASE)
        await nurse.sees("recovery-key-title")
        key = re.search(r"(\w{4}-){5}\w{4}", nurse.screen)[0]
        await nurse.fills("recovery_key", "next", last_group=key[-4:])
        await nurse.until(lambda: stores)
    with recover_store(key, "a newer one") as store:
        assert not store.recovery_key_unseen
