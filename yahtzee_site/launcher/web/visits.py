"""Notes that the server is in use, and whether another device has got through to it."""

import ipaddress

import ifaddr
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from games.common.devices import visitor
from yahtzee_site.launcher.run import this_run


class NoteVisits(MiddlewareMixin):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        this_run.serving.set()
        # A page that somebody opened: not a script's request, nor a scan of the network.
        if response.status_code == 200 and "text/html" in request.headers.get("Accept", ""):
            this_run.last_used = timezone.now().astimezone().date()
            host = request.get_host()
            if host not in this_run.reached_at and is_another_device(visitor(request).address):
                this_run.reached_at.add(host)
        return response


def is_another_device(address: str) -> bool:
    """This computer's own browser may well come from its wifi address."""
    try:
        source = ipaddress.ip_network(address.removeprefix("::ffff:"))  # IPv6 comes as a /64
    except ValueError:
        return False
    if source.is_loopback:
        return False
    own = (
        ipaddress.ip_address(found.ip if isinstance(found.ip, str) else found.ip[0])
        for adapter in ifaddr.get_adapters()
        for found in adapter.ips
    )
    return not any(mine in source for mine in own)
