// "Notices": subscribes this browser to Web Push. The service worker is fetched only on the click.

var data = page.dataset;

function sayFailed() { add($("section"), "p", { className: "notice", textContent: data.failed }).setAttribute("role", "alert"); }

function whenActive(registration) {
  var worker = registration.installing || registration.waiting;
  return registration.active ? registration : new Promise(function (resolve) {
    worker.onstatechange = function () { if (worker.state === "activated") resolve(registration); };
  });
}

function post(subscription) {
  var sent = subscription.toJSON(), form = add(page, "form", { method: "post", action: data.action });
  var fields = { endpoint: sent.endpoint, p256dh: sent.keys.p256dh, auth: sent.keys.auth };
  for (var name in fields) add(form, "input", { type: "hidden", name: name, value: fields[name] });
  form.submit();
}

function subscribe() {
  // A registration takes one server key, and tables keep the key that they were made with.
  var scope = data.worker.replace(/worker\.js.*/, data.push.slice(0, 12) + "/");
  Notification.requestPermission()
    .then(function () { return navigator.serviceWorker.register(data.worker, { scope: scope }); })
    .then(whenActive)
    .then(function (registration) { return registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: data.push }); })
    .then(post, sayFailed);
}

var place = $("section").insertBefore(add(page, "div", { className: "row" }), $("section > p:last-of-type").nextSibling);
add(place, "input", { type: "submit", value: data.label, onclick: navigator.serviceWorker && window.PushManager ? subscribe : sayFailed });
