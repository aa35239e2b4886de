"""Addresses at which another device can reach this site."""

from ipaddress import IPv4Address, IPv4Network

import ifaddr
import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

_HOME_NETWORKS = IPv4Network("192.168.0.0/16")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale")


def lan_addresses() -> list[str]:
    """This machine's own, the likeliest to be its Wi-Fi first. Nothing is sent to find them."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), address not in _HOME_NETWORKS, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not (address.is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def shareable_origin(request: HttpRequest) -> str | None:
    """None when only this machine can reach the site. A QR code of 127.0.0.1 would lead a phone to itself."""
    host, port = split_domain_port(request.get_host())
    if host not in ("localhost", "127.0.0.1", "[::1]"):
        return f"{request.scheme}://{request.get_host()}"
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    if settings.ON_LAN and (addresses := lan_addresses()):
        return f"http://{addresses[0]}:{port or 80}"
    return None


def shareable_url(request: HttpRequest, path: str) -> str:
    origin = shareable_origin(request)
    return origin + path if origin else request.build_absolute_uri(path)


def link_with_code(request: HttpRequest, path: str) -> dict[str, str]:
    url = shareable_url(request, path)
    return {"url": url, "code": segno.make_qr(url, error="m").svg_data_uri(border=3, light="#fff", omitsize=True)}
