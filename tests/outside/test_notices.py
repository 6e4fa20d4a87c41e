"""Notices through the real programs that carry them."""

import json

from tests.support.outside import program
from tests.support.processes import eventually, free_port, in_private_network
from tests.support.push_service import KEYS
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
    assert turns[0]["message"] == f"À vous - Table\u00a0: Zoë: <&>\n{turns[0]['click']}"


def test_kannel_carries_a_text_and_a_wap_push():
    for name in ("bearerbox", "smsbox", "fakesmsc", "wbxml2xml"):
        program(name)
    assert "both arrived" in (said := in_private_network("tests.support.kannel_sms")), said


# Chromium has no push service here, so the subscription is made up and DevTools delivers the push.
SUBSCRIBE = """sent => {
    const subscription = { endpoint: sent.endpoint, toJSON: () => sent };
    PushManager.prototype.subscribe = () => Promise.resolve(subscription);
    PushManager.prototype.getSubscription = () => Promise.resolve(subscription);
}"""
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
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1"


def subscription(name):
    return {"endpoint": f"https://push.test/{name}", "keys": KEYS}


class Subscriber:
    """The host of a table, in a browser that has subscribed. It is never told anything."""

    def __init__(self, serve, visit):
        port = free_port()
        self.server = serve("--port", port, "--url", f"http://127.0.0.1:{port}")
        self.table, _guest = self.server.night(clock=0)
        self.url, self._registered = self.server.origin + self.table["url"], []
        self.page = page = visit(self.url + "notify", permissions=["notifications"])
        self._devtools = page.context.new_cdp_session(page)
        self._devtools.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda event: self._registered.extend(event["registrations"]),
        )
        self._devtools.send("ServiceWorker.enable")
        assert not page.evaluate("navigator.serviceWorker.getRegistrations().then(r => r.length)")
        page.evaluate(SUBSCRIBE, subscription("first"))
        page.add_init_script(f"({SUBSCRIBE})({json.dumps(subscription('first'))})")
        page.get_by_role("button", name="Add this browser").click()
        page.get_by_text("This browser", exact=True).wait_for()
        assert self.server.look(self.table)["notices"]["via"] == "push"
        (self.worker,) = page.context.service_workers
        self.worker.evaluate(SUBSCRIBE, subscription("first"))
        self.worker.evaluate(COUNT_HANDLED)

    def push(self, code):
        """It waits until that is handled: Chromium drops a notice that is read before it shows."""
        handled = self.worker.evaluate("self.handled")
        data = json.dumps({"text": "Your turn", "table_name": code, "link": "/n/x", "code": code})
        registration = self._registered[0]["registrationId"]
        push = {"origin": self.server.origin, "registrationId": registration, "data": data}
        self._devtools.send("ServiceWorker.deliverPushMessage", push)
        eventually(lambda: self.worker.evaluate("self.handled") > handled)


def test_the_service_worker_is_silent_while_its_table_is_in_view_except_in_safari(serve, visit):
    me = Subscriber(serve, visit)
    code, other = me.table["code"], [["Your turn", "00000000", "/n/x"]]
    me.page.goto(me.url)
    me.push(code)
    me.push("00000000")
    assert me.page.evaluate(SHOWN) == other
    me.worker.evaluate(
        "value => { Object.defineProperty(navigator, 'userAgent', { value }) }", IPHONE
    )
    me.push(code)
    assert ["Your turn", code, "/n/x"] in me.page.evaluate(SHOWN)
    me.page.keyboard.press("Shift")  # playing on takes it away
    eventually(lambda: me.page.evaluate(SHOWN) == other)


def test_a_changed_subscription_is_renewed_and_another_device_is_not_this_browser(serve, visit):
    me = Subscriber(serve, visit)
    (before,) = me.server.look(me.table)["notify"]["ways"]
    eventually(lambda: me.worker.evaluate("caches.open(registration.scope).then(c => c.keys())"))
    me.worker.evaluate(SUBSCRIBE, subscription("second"))
    me.worker.evaluate(
        """() => { const event = new Event("pushsubscriptionchange");
            event.waitUntil = () => {}; dispatchEvent(event); }"""
    )
    eventually(lambda: before not in me.server.look(me.table)["notify"]["ways"])
    assert [way["state"] for way in me.server.look(me.table)["notify"]["ways"]] == ["on"]
    other = visit(me.url + "notify")
    other.get_by_role("button", name="Add this browser").wait_for()
    assert other.locator(".row b").all_inner_texts() == ["A browser"]
    iphone = visit("about:blank", user_agent=IPHONE, has_touch=True)
    iphone.add_init_script("delete window.PushManager")
    iphone.goto(me.url + "notify")
    iphone.get_by_text("Add to Home Screen").wait_for()
