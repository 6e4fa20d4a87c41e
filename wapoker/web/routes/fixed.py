"""What is the same for every table: guides, the style and script, assigned pictures, health."""

from wapoker.errors import StoreDown
from wapoker.pages import assets, guides
from wapoker.photos.faces import face
from wapoker.photos.pictures import wbmp
from wapoker.web import reply
from wapoker.web.reply import Reply
from wapoker.web.site import Site
from wapoker.web.visit import Visit

WBMP = "image/vnd.wap.wbmp"
_GUIDES = {"help": guides.help_page, "rules": guides.rules_page, "wap": guides.wap_page}
_ROBOTS = b"User-agent: *\nDisallow: /t/\nDisallow: /j\nDisallow: /new\nDisallow: /clean\n"


def guide(site: Site, visit: Visit, name: str) -> Reply:
    return reply.page(visit, _GUIDES[name](visit.client, site.settings))


def asset(site: Site, visit: Visit, name: str) -> Reply:
    sent = reply.file(assets.TYPES[name], assets.content(name), "max-age=31536000, immutable")
    sent.headers.append(("Vary", "Accept-Encoding"))
    return reply.squeezed(visit, sent)


def picture(site: Site, visit: Visit, who: str, number: str, kind: str) -> Reply:
    png = face(who == "robot", int(number))
    content_type, body = (WBMP, wbmp(png)) if kind == "wbmp" else ("image/png", png)
    return reply.file(content_type, body, "max-age=604800")


def icon(site: Site, visit: Visit) -> Reply:
    return picture(site, visit, "robot", "0", "png")


def robots(site: Site, visit: Visit) -> Reply:
    return reply.file("text/plain", _ROBOTS, "max-age=86400")


def health(site: Site, visit: Visit) -> Reply:
    """Its status is the answer, so it is the same in every markup."""
    try:
        site.keeper.store.check()
    except StoreDown:
        return reply.file("text/plain", b"the store is down\n")._replace(status=503)
    return reply.file("text/plain", b"ok\n")
