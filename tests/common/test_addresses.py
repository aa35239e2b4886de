import ifaddr
import pytest

from common.addresses import lan_addresses, shareable_origin


@pytest.fixture(autouse=True)
def _laptop(monkeypatch):
    ips = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "10.0.0.5",
        "usb0": "169.254.1.1",
        "wlan0": "192.168.0.7",
    }
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name), ifaddr.IP(("fe80::1", 0, 1), 64, name)])
        for name, ip in ips.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_likeliest_wi_fi_address_comes_first():
    assert lan_addresses() == ["192.168.0.7", "10.0.0.5", "172.17.0.1"]


@pytest.mark.parametrize(
    ("host", "on_lan", "origin"),
    [
        ("localhost:8000", False, None),
        ("127.0.0.1:8123", True, "http://192.168.0.7:8123"),
        ("10.0.0.5:8000", True, "http://10.0.0.5:8000"),
    ],
)
def test_a_shared_link_never_leads_a_phone_to_itself(rf, settings, host, on_lan, origin):
    settings.ON_LAN, settings.ALLOWED_HOSTS = on_lan, ["*"]
    assert shareable_origin(rf.get("/", headers={"Host": host})) == origin
