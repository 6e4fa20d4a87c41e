"""Notices through the real programs that carry them."""

import json

from tests.support.outside import program
from tests.support.processes import eventually, free_port, in_private_network
from tests.support.services import Ntfy


def test_a_real_ntfy_server_carries_a_notice_of_a_time_out(serve, tmp_path, request):
    ntfy = Ntfy(program("ntfy"), tmp_path)
    request.addfinalizer(ntfy.stop)
    server = serve("--url", "http://poker.test", "--ntfy", ntfy.url)
    host = server.new(p1="Zoë: <&>", open=1, clock=2)
    guest = server.ok(server.post(server.sit(host)["url"] + "notify?l=fr", via="ntfy"))
    server.do(host, "s")
    turns = eventually(
        lambda: [m for m in ntfy.messages(guest["notices"]["url"]) if "vous" in m["message"]]
    )
    assert turns[0]["message"] == f"À vous - Zoë: <&>\n{turns[0]['click']}"


def test_kannel_carries_a_text_and_a_wap_push():
    for name in ("bearerbox", "smsbox", "fakesmsc", "wbxml2xml"):
        program(name)
    assert "both arrived" in (said := in_private_network("tests.support.kannel_sms")), said


# Chromium has no push service here, so the subscription is made up and DevTools delivers the push.
SUBSCRIBE = """PushManager.prototype.subscribe = () => Promise.resolve({ toJSON: () => (%s) })"""
# Run in the service worker, this counts the pushes that it has finished handling.
COUNT_HANDLED = """() => {
    self.handled = 0;
    PushEvent.prototype.waitUntil = function (work) {
        ExtendableEvent.prototype.waitUntil.call(this, work.then(() => self.handled++));
    };
}"""
SHOWN = """async () => {
    const [registration] = await navigator.serviceWorker.getRegistrations();
    return (await registration.getNotifications()).map(one => [one.title, one.body, one.data]);
}"""


def test_the_service_worker_loads_when_asked_for_and_is_silent_while_its_table_is_in_view(
    serve, visit
):
    port = free_port()
    server = serve("--port", port, "--url", f"http://127.0.0.1:{port}")
    host, _guest = server.night(clock=0)
    page = visit(f"{server.origin}{host['url']}notify", permissions=["notifications"])
    devtools, registered = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: registered.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    assert page.evaluate("navigator.serviceWorker.getRegistrations().then(all => all.length)") == 0
    keys = {"p256dh": page.get_attribute("body", "data-push"), "auth": "A" * 22}
    page.evaluate(
        f"() => {{ {SUBSCRIBE % json.dumps({'endpoint': 'https://push.test/', 'keys': keys})} }}"
    )
    page.get_by_role("button", name="This browser").click()
    page.get_by_text("Notices are on").wait_for()
    assert server.look(host)["notices"]["via"] == "push"
    page.goto(server.origin + host["url"])
    (worker,) = page.context.service_workers
    worker.evaluate(COUNT_HANDLED)
    for code in (host["code"], "00000000"):
        data = json.dumps({"text": "Your turn", "table_name": code, "link": "/n/x", "code": code})
        push = {
            "origin": server.origin,
            "registrationId": registered[0]["registrationId"],
            "data": data,
        }
        devtools.send("ServiceWorker.deliverPushMessage", push)
    # Wait for both pushes first: Chromium drops a notice that is read before it is on the screen.
    eventually(lambda: worker.evaluate("self.handled") == 2)
    assert page.evaluate(SHOWN) == [["Your turn", "00000000", "/n/x"]]
