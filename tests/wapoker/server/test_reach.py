"""How other devices find the server."""

from ipaddress import ip_network

import pytest

from tests.support.processes import wapoker
from tests.support.web import MARKUPS, Site
from wapoker import __version__
from wapoker.common.errors import CannotStart
from wapoker.common.settings import Settings
from wapoker.server import kannel


def invitation(site, markup, host):
    url = site.new(open=1)["url"]
    site.host = host
    return site.get(url, markup).text + site.get(url + "invite", markup).text


@pytest.mark.parametrize("markup", MARKUPS)
def test_an_invitation_to_this_machine_alone_says_so(site, markup):
    assert invitation(site, markup, "127.0.0.1:8080").count("only on this machine") == 2
    assert "only on this machine" not in invitation(site, markup, "poker.test")


def test_on_every_interface_an_invitation_names_the_networks_address(tmp_path):
    site = Site(tmp_path, shared_origin="http://192.168.1.5:8080")
    text = invitation(site, "html", "localhost:8080")
    assert "http://192.168.1.5:8080/j/" in text
    assert "localhost" not in text


def test_networks_become_kannels_patterns():
    networks = tuple(map(ip_network, ["10.0.0.0/8", "192.168.2.0/23", "1.2.3.4", "0.0.0.0/0"]))
    assert kannel.patterns(networks) == [
        "10.*.*.*",
        "192.168.2.*",
        "192.168.3.*",
        "1.2.3.4",
        "*.*.*.*",
    ]


def test_without_kannel_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr("shutil.which", lambda name, path: None)
    with pytest.raises(CannotStart, match="apt install kannel"):
        kannel.Gateway(Settings())


def test_the_version_is_printed():
    assert wapoker("--version").stdout == f"wapoker {__version__}\n"
