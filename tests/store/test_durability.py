import multiprocessing
import random
import time

import pytest
from support.stored import answer, progress, result, with_evidence

from voxcog.device.store.errors import StoreError
from voxcog.device.store.opening import open_store


def screen_people(names, saved=None):
    with open_store() as store:
        for name in names:
            store.save_unfinished(begun := progress(name))
            if saved:
                saved.send(begun.id)
            store.save_result(result(begun))


@pytest.fixture
def processes():
    return multiprocessing.get_context("fork")


def test_a_kill_at_any_point_loses_no_saved_subtest(store, processes):
    store.close()
    chance, saved = random.Random(0), []
    for round_ in range(12):
        receiver, sender = processes.Pipe(duplex=False)
        child = processes.Process(
            target=screen_people, args=((f"{round_}-{n}" for n in range(10**6)), sender)
        )
        child.start()
        saved.append(receiver.recv())
        time.sleep(chance.uniform(0, 0.02))
        child.kill()
        child.join()
        while receiver.poll():
            saved.append(receiver.recv())
        with open_store() as reopened:
            assert reopened.database.value("PRAGMA integrity_check") == "ok"
            assert {one.id for one in (*reopened.unfinished(), *reopened.all_entries())} >= set(saved)


def test_two_processes_on_one_store_both_succeed(store, processes):
    store.close()
    children = [processes.Process(target=screen_people, args=([f"{c}{n}" for n in range(15)],)) for c in "ab"]
    for child in children:
        child.start()
    for child in children:
        child.join()
    with open_store() as reopened:
        assert ([child.exitcode for child in children], reopened.count()) == ([0, 0], 30)


def test_a_full_disk_is_named_and_costs_only_the_write_that_failed(store):
    store.save_unfinished(begun := progress())
    store.database.run("PRAGMA max_page_count = 1")  # SQLite then acts as it does on a full disk.
    longer = with_evidence(begun, answers=(answer(" ".join(map(str, range(3000)))),))
    with pytest.raises(StoreError, match="disk is full"):
        store.save_result(result(longer))
    assert store.unfinished() == [begun]
    store.database.run("PRAGMA max_page_count = 100000")
    store.save_result(result(longer))
    assert store.count() == 1
