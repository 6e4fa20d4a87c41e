from io import BytesIO

from PIL import Image

from tests.support.players import tree
from tests.support.web import Site


def manifest_of(site, url):
    (path,) = tree(site.get(url, "html")).xpath("//link[@rel='manifest']/@href")
    answer = site.get(path)
    assert answer.headers["content-type"] == "application/manifest+json"
    return answer.json


def test_the_site_is_kept_as_an_app_with_icons_under_its_own_path(tmp_path):
    site = Site(tmp_path, url="https://poker.test/poker")
    found = manifest_of(site, "/poker/")
    assert (found["display"], found["start_url"]) == ("standalone", "/poker/")
    sizes = [Image.open(BytesIO(site.get(icon["src"]).body)).size for icon in found["icons"]]
    assert sizes == [(192, 192), (512, 512)]


def test_a_members_icon_has_the_clubs_name_and_opens_their_place(site):
    host = site.new(p1="Ana", club="Tuesdays")
    guest = site.sit(host, "Bo")
    first = manifest_of(site, guest["url"])
    site.do(host, "s")
    later = manifest_of(site, site.look(guest)["url"] + "notify")
    assert (later["name"], later["id"]) == ("Tuesdays", first["id"])
    assert {site.get(one["start_url"]).json["pin"] for one in (first, later)} == {guest["pin"]}


def test_a_turns_page_does_not_pay_for_a_manifest(site):
    assert "manifest" not in site.get(site.actor(site.night())["url"], "html").text
