from datetime import datetime, timedelta

import numpy as np
import pytest
from cryptography.hazmat.primitives import ciphers
from msgspec.structs import replace
from support.stored import progress, result, with_evidence

from voxcog.device.records.person import Person
from voxcog.device.store.database import Database
from voxcog.device.store.erasure import has_traces
from voxcog.device.store.errors import DiskFullError, StoreError, WithdrawnError
from voxcog.device.store.keys import HOME_KEY
from voxcog.device.store.opening import open_store

NOW = datetime.now().astimezone()
TODAY = NOW.date()


def decrypted(store, name):
    """Every byte of a file, used or free, as someone who has the key would see it."""

    key, content = (store.folder / HOME_KEY).read_bytes(), (store.folder / name).read_bytes()
    plain = b""
    for start in range(0, len(content), 4096):
        page = content[start + (0 if start else 16) : start + 4096]
        body, vector = page[:-80], page[-80:-64]
        plain += (
            ciphers.Cipher(ciphers.algorithms.AES(key), ciphers.modes.CBC(vector)).decryptor().update(body)
        )
    return plain


def test_erasing_a_person_leaves_none_of_their_bytes_even_for_someone_with_the_key(store):
    sound = np.full(32000, 0x5A5A / 32768, np.float32)
    people = [progress(f"code-{n:03}", name=f"name-{n:03}", keeps_audio=True) for n in range(120)]
    with store.database.transaction():
        for begun in people:
            store.save_result(result(begun))
    leaver = people[17]
    store.keep_audio(leaver, "clip", sound)
    store.save_unfinished(with_evidence(leaver, id="a later visit"))
    (record,) = store.database.run("SELECT record FROM revisions WHERE screening_id = ?", leaver.id)[0]
    traces = {"screenings.db": (b"code-017", b"name-017", record[-40:]), "audio.db": (b"Z" * 64,)}
    assert all(trace in decrypted(store, name) for name in traces for trace in traces[name])
    store.erase_person(leaver.person.id)
    assert not any(trace in decrypted(store, name) for name in traces for trace in traces[name])
    assert (store.count(), store.unfinished()) == (119, [])


def test_someone_who_withdrew_cannot_come_back_by_id_or_by_code(store):
    store.save_unfinished(begun := progress("P07"))
    store.erase_person(begun.person.id)
    with pytest.raises(WithdrawnError):
        store.save_result(result(begun))
    with pytest.raises(WithdrawnError):
        store.people.save(Person(code="p07"))


def test_retention_erases_old_screenings_with_their_audio_and_people(store):
    store.save_site(replace(store.site, retention_days=30))
    old, recent = progress("old", keeps_audio=True), progress("recent")
    store.keep_audio(old, "clip", np.ones(100, np.float32))
    store.save_result(result(old, NOW - timedelta(days=31)))
    store.save_result(result(recent, NOW - timedelta(days=30)))
    assert (store.retention_due(), store.apply_retention(TODAY), store.retention_due()) == (1, 1, 0)
    assert (store.people.search(), store.audio("clip")) == ([recent.person], None)


def test_a_wrong_clock_never_triggers_retention(store):
    store.save_site(replace(store.site, retention_days=30))
    store.save_result(result(progress("then"), NOW.replace(year=1970, day=1), clock_trusted=False))
    store.save_result(result(progress("now"), NOW - timedelta(days=400)))
    with pytest.raises(StoreError, match="Nothing was erased"):
        store.apply_retention(TODAY - timedelta(days=399))  # The calendar is right, and the clock has jumped.
    assert store.count() == 2
    assert store.apply_retention(TODAY) == 1
    assert store.database.run("SELECT known_by FROM screenings") == [(TODAY.isoformat(),)]


def test_nobody_outlasts_their_last_screening_or_the_retention_period(store):
    store.save_result(done := result(progress("done")))
    store.save_unfinished(paused := progress("paused"))
    store.people.save(idle := Person(name="Never screened"))
    store.discard(done.id, paused.id)
    assert store.people.search() == [idle]
    store.save_site(replace(store.site, retention_days=30))
    store.apply_retention(TODAY)
    assert b"never screened" not in decrypted(store, "screenings.db")


def test_an_erasure_stands_on_a_full_disk_and_its_traces_go_later(store, monkeypatch):
    def full(_):
        raise DiskFullError

    store.save_result(done := result())
    with monkeypatch.context() as patched:
        patched.setattr(Database, "rebuild", full)
        store.erase_person(done.person.id)
    assert (store.count(), has_traces(store.database)) == (0, True)
    open_store().close()
    assert not has_traces(store.database)
