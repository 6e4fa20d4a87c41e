// The service worker. It shows notices, opens one on a click, and renews a changed subscription.

// A page's address has a token and not the table's code, so the server is asked which table it is.
function showsTable(client, code) {
  var table = /^.*\/t\/[\w-]+\/(?=\?|$)/.exec(client.url);
  if (!table || client.visibilityState !== "visible") return false;
  return fetch(table[0], { headers: { Accept: "application/json" } })
    .then(function (answer) { return answer.json(); })
    .then(function (found) { return found.code === code; }, function () { return false; });
}

// Safari ends a subscription at its third push that shows nothing. These two allow it while in view.
function maySkip(code) {
  if (!/(Chrome|Firefox)\//.test(navigator.userAgent)) return Promise.resolve(false);
  return self.clients.matchAll({ type: "window", includeUncontrolled: true })
    .then(function (found) { return Promise.all(found.map(function (client) { return showsTable(client, code); })); })
    .then(function (inView) { return inView.indexOf(true) >= 0; });
}

// A tag should be enough to replace a notice, but Safari keeps both.
function closeNotices(code) {
  return self.registration.getNotifications({ tag: code })
    .then(function (shown) { shown.forEach(function (notice) { notice.close(); }); }, function () {});
}

self.addEventListener("push", function (event) {
  var message = event.data.json();
  var details = { body: message.table_name, tag: message.code, renotify: true, data: message.link, icon: "icon192.png" };
  event.waitUntil(
    closeNotices(message.code)
      .then(function () { return maySkip(message.code); })
      .then(function (skips) { return skips || self.registration.showNotification(message.text, details); })
  );
});

self.addEventListener("notificationclick", function (event) {
  event.notification.close();
  event.waitUntil(self.clients.openWindow(event.notification.data));
});

// `table` is what push.js has kept under `name`. The server takes it only in place of the old one.
function renewAt(tables, name, table) {
  var manager = self.registration.pushManager;
  return manager.subscribe({ userVisibleOnly: true, applicationServerKey: table.key }).then(function (subscription) {
    var sent = subscription.toJSON();
    if (sent.endpoint === table.endpoint) return;
    var fields = { endpoint: sent.endpoint, p256dh: sent.keys.p256dh, auth: sent.keys.auth, replaces: table.endpoint };
    return fetch(table.action, { method: "POST", headers: { Accept: "application/json" }, body: new URLSearchParams(fields) })
      .then(function (answer) {
        table.endpoint = sent.endpoint;
        if (answer.ok) return tables.put(name, new Response(JSON.stringify(table)));
        if (answer.status === 404 || answer.status === 410) return tables.delete(name);
      });
  });
}

// One table after another, so that all get the same subscription. One that fails is tried next time.
function renew() {
  return caches.open(self.registration.scope).then(function (tables) {
    return tables.keys().then(function (names) {
      return names.reduce(function (earlier, name) {
        return earlier
          .then(function () { return tables.match(name); })
          .then(function (kept) { return kept.json(); })
          .then(function (table) { return renewAt(tables, name, table); })
          .catch(function () {});
      }, Promise.resolve());
    });
  });
}

self.addEventListener("pushsubscriptionchange", function (event) { event.waitUntil(renew()); });

// From seen.js. Not every browser tells of a changed subscription, so this looks too.
self.addEventListener("message", function (event) { event.waitUntil(closeNotices(event.data).then(renew)); });
