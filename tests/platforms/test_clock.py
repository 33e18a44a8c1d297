"""When the clock counts. A folder stands in for a board's /sys."""

import sys
import time
from datetime import UTC, datetime, timedelta

import pytest

from voxcog.device.session import clock
from voxcog.device.session.clock import confirm_clock, examine_clock, keeps_own_time, trust_clock

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="TZ does not set Windows' zone")
LONDON, NEW_YORK = "GMT0BST,M3.5.0/1,M10.5.0", "EST5EDT,M3.2.0,M11.1.0"


class Device:
    def __init__(self, folder, patch):
        self.folder, self.patch, self.synchronised = folder, patch, False
        self.now = datetime(2027, 3, 1, 15, tzinfo=UTC)
        patch.setattr(clock, "SYSTEM", folder / "sys")
        patch.setattr(clock, "clock_is_synchronised", lambda: self.synchronised)
        patch.setattr(clock, "_now", lambda: self.now.astimezone())
        self.set_zone(LONDON)

    def set_zone(self, zone):
        self.patch.setenv("TZ", zone)
        time.tzset()

    def is_a_board(self, **chip):
        (self.folder / "sys/firmware/devicetree/base").mkdir(parents=True)
        for name, value in chip.items():
            (self.folder / "sys/class/rtc/rtc0").mkdir(parents=True, exist_ok=True)
            (self.folder / "sys/class/rtc/rtc0" / name).write_text(f"{value}\n")

    @property
    def doubt(self):
        return examine_clock(self.folder).doubt


@pytest.fixture
def device(tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        yield Device(tmp_path, patch)
    time.tzset()


def test_a_computer_is_trusted_without_systemd_and_is_asked_once(device):
    assert trust_clock(None)
    assert trust_clock(device.folder)
    assert examine_clock(device.folder).needs_asking
    confirm_clock(device.folder, True)
    device.now += timedelta(days=130)  # Into summer time.
    assert not examine_clock(device.folder).needs_asking


@pytest.mark.parametrize("year", [1970, 2001, 2099])
def test_an_impossible_date_is_not_trusted(device, year):
    device.now, device.synchronised = device.now.replace(year=year), True
    assert (device.doubt, trust_clock(None)) == ("impossible", False)


def test_a_clock_that_has_gone_backward_waits_for_confirmation_or_the_network(device):
    trust_clock(device.folder)
    device.now -= timedelta(minutes=2)
    assert trust_clock(device.folder)
    device.now -= timedelta(days=40)
    assert [trust_clock(device.folder), trust_clock(device.folder), device.doubt] == [
        False,
        False,
        "backward",
    ]
    device.synchronised = True
    assert not device.doubt
    device.synchronised = False
    confirm_clock(device.folder, True)
    assert trust_clock(device.folder)


def test_a_change_of_zone_is_noticed(device):
    device.synchronised = True
    confirm_clock(device.folder, True)
    device.set_zone(NEW_YORK)
    assert (device.doubt, examine_clock(device.folder).zone) == ("other-zone", "EST, UTC-05:00")
    confirm_clock(device.folder, True)
    assert not device.doubt


def test_a_clock_that_was_called_wrong_stays_so_until_it_is_confirmed(device):
    confirm_clock(device.folder, False)
    assert not trust_clock(device.folder)
    confirm_clock(device.folder, True)
    assert trust_clock(device.folder)
    (device.folder / "clock.json").write_text("{")
    assert examine_clock(device.folder).needs_asking


def test_a_synchronised_pi_that_is_left_on_london_time_is_not_trusted(device):
    device.is_a_board()
    device.synchronised = True
    assert (device.doubt, trust_clock(None)) == ("unknown-zone", False)
    device.set_zone(NEW_YORK)
    confirm_clock(device.folder, True)
    device.now += timedelta(days=3)
    assert trust_clock(device.folder)


def test_staff_vouch_for_a_board_until_the_day_ends_or_the_power_goes(device):
    device.is_a_board()
    assert device.doubt == "unsynchronised"
    confirm_clock(device.folder, True)
    device.now += timedelta(hours=3)
    assert not device.doubt
    device.now += timedelta(days=1)
    assert device.doubt == "unsynchronised"
    confirm_clock(device.folder, True)
    device.patch.setattr(clock, "_boot", lambda: "another")
    assert device.doubt == "unsynchronised"


@pytest.mark.parametrize(
    ("chip", "keeps"),
    [
        ({"hctosys": 1, "battery_voltage": 0}, False),
        ({"hctosys": 1, "battery_voltage": 2_950_000}, True),
        ({"hctosys": 1}, True),
        ({"hctosys": 0}, False),
    ],
)
def test_a_boards_clock_chip_counts_only_with_a_battery(device, chip, keeps):
    device.is_a_board(**chip)
    assert keeps_own_time() == keeps
