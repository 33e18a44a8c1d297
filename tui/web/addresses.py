"""The address at which a tablet can reach this device."""

import re
import socket
from ipaddress import AddressValueError, IPv4Address

import psutil

from ...models.errors import VoxcogError
from .certificates import LOCAL_NETWORKS

_WIRELESS = re.compile(r"wl|ap\d|uap|wi-?fi|en0", re.IGNORECASE)
_VIRTUAL = re.compile(r"docker|br-|virbr|veth|vbox|vmnet|u?tun|wg", re.IGNORECASE)


def local_address(named: str = "") -> IPv4Address:
    """The one that is named, or else this device's on Wi-Fi, or else on a cable."""
    own = _own_addresses()
    choices = ", ".join(str(one) for one in own if not one.is_loopback) or "none"
    if not named:
        if found := next((one for one in own if not one.is_loopback), None):
            return found
        raise VoxcogError("This device is on no local network. Join a Wi-Fi network, or start a hotspot.")
    try:
        address = IPv4Address(named)
    except AddressValueError:
        address = None
    if address is None or address not in own:
        raise VoxcogError(f"--pair takes this device's address on a local network. It has: {choices}.")
    return address


def _own_addresses() -> list[IPv4Address]:
    is_up = {name: facts.isup for name, facts in psutil.net_if_stats().items()}
    found = [
        (bool(_VIRTUAL.match(name)), not _WIRELESS.match(name), IPv4Address(one.address))
        for name, addresses in psutil.net_if_addrs().items()
        for one in addresses
        if one.family == socket.AF_INET and is_up.get(name)
    ]
    found.sort(key=lambda one: (one[2].is_link_local, one))
    return [address for *_, address in found if any(address in network for network in LOCAL_NETWORKS)]
