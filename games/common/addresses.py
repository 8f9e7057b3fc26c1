"""The address at which phones reach this server."""

import ipaddress
import re

import ifaddr
from cachetools.func import ttl_cache
from django.conf import settings
from django.http.request import split_domain_port

_VIRTUAL_ADAPTER = re.compile(
    r"docker|^br-|veth|virbr|vmnet|vmware|vbox|virtualbox|hyper-v|wsl|^u?tun|^tap|tailscale|vpn|^wg",
    re.IGNORECASE,
)


@ttl_cache(maxsize=1, ttl=10)
def lan_addresses() -> list[str]:
    """The IPv4 addresses that the server listens on, the likeliest to be on the wifi first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = bool(_VIRTUAL_ADAPTER.search(adapter.nice_name))
        for found in adapter.ips:
            address = ipaddress.ip_address(found.ip) if isinstance(found.ip, str) else None
            if address and not address.is_loopback:
                rank = (address.is_link_local, virtual, not address.is_private)
                ranked.append((rank, str(address)))
    ranked.sort(key=lambda entry: entry[0])
    return [address for _, address in ranked if settings.LISTENS_ON in ("0.0.0.0", address)]


def only_reaches_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def origin_for_phones(scheme: str, host_header: str) -> str:
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    origin = f"{scheme}://{host_header}"
    if only_reaches_this_machine(split_domain_port(host_header)[0]) and lan_addresses():
        return with_host(origin, lan_addresses()[0])
    return origin


def with_host(origin: str, host: str) -> str:
    scheme, _, host_header = origin.partition("://")
    port = split_domain_port(host_header)[1]
    return f"{scheme}://{host}:{port}" if port else f"{scheme}://{host}"
