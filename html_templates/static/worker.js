// The service worker. It shows a notice, unless its table is in view, and opens it on a click.

// A page's address has a token and not the table's code, so the server is asked which table it is.
function showsTable(client, code) {
  var table = /^.*\/t\/[\w-]+\/(?=\?|$)/.exec(client.url);
  if (!table || client.visibilityState !== "visible") return false;
  return fetch(table[0], { headers: { Accept: "application/json" } })
    .then(function (answer) { return answer.json(); })
    .then(function (found) { return found.code === code; }, function () { return false; });
}

self.addEventListener("push", function (event) {
  var message = event.data.json();
  event.waitUntil(
    self.clients.matchAll({ type: "window", includeUncontrolled: true })
      .then(function (found) { return Promise.all(found.map(function (client) { return showsTable(client, message.code); })); })
      .then(function (inView) {
        if (inView.indexOf(true) >= 0) return;
        var details = { body: message.table_name, tag: message.code, renotify: true, data: message.link, icon: "robot0.png" };
        return self.registration.showNotification(message.text, details);
      })
  );
});

self.addEventListener("notificationclick", function (event) {
  event.notification.close();
  event.waitUntil(self.clients.openWindow(event.notification.data));
});
