// "Notices": subscribes this browser to Web Push. The service worker is fetched only on the click.

var data = page.dataset, browsers = JSON.parse(data.browsers);
// A registration takes one server key, and tables keep the key that they were made with.
var scope = new URL(data.worker.replace(/worker\.js.*/, data.push.slice(0, 12) + "/"), location.href).href;
var place = add(page, "div", { className: "row" });
var after = $("section > h2") || (browsers.length ? $("section > nav").previousSibling : $("section > p:last-of-type"));
$("section").insertBefore(place, after.nextSibling);

function sayFailed() { add(place, "p", { className: "notice", textContent: data.failed }).setAttribute("role", "alert"); }

function listed(subscription) {
  return browsers.filter(function (one) { return subscription && subscription.endpoint.slice(-16) === one.end; })[0];
}

function whenActive(registration) {
  var worker = registration.installing || registration.waiting;
  return registration.active ? registration : new Promise(function (resolve) {
    worker.onstatechange = function () { if (worker.state === "activated") resolve(registration); };
  });
}

// For the worker, which tells each table when the browser changes the subscription.
function remember(subscription) {
  var table = JSON.stringify({ action: data.action, endpoint: subscription.endpoint, key: data.push });
  return caches.open(scope).then(function (tables) { return tables.put(scope + data.table, new Response(table)); });
}

function post(subscription) {
  var sent = subscription.toJSON(), form = add(page, "form", { method: "post", action: data.action });
  var fields = { endpoint: sent.endpoint, p256dh: sent.keys.p256dh, auth: sent.keys.auth };
  for (var name in fields) add(form, "input", { type: "hidden", name: name, value: fields[name] });
  form.submit();
}

// A browser may hold on to a subscription that its service has dropped.
function fresh(manager) {
  return manager.getSubscription()
    .then(function (held) { return listed(held) && held.unsubscribe(); })
    .then(function () { return manager.subscribe({ userVisibleOnly: true, applicationServerKey: data.push }); });
}

function subscribe() {
  Notification.requestPermission()
    .then(function () { return navigator.serviceWorker.register(data.worker, { scope: scope }); })
    .then(whenActive)
    .then(function (registration) { return fresh(registration.pushManager); })
    .then(post, sayFailed);
}

function offer(subscription) {
  var own = listed(subscription);
  if (own) $("b", $('form[action*="remove=' + own.id + '"]').parentNode).textContent = data.this;
  if (own && !own.dropped) return remember(subscription);
  add(place, "input", { type: "submit", value: data.add, onclick: subscribe });
}

if (navigator.serviceWorker && window.PushManager) {
  navigator.serviceWorker.getRegistration(scope)
    .then(function (registration) { return registration && registration.pushManager.getSubscription(); })
    .then(offer, function () { offer(null); });
} else {
  // An iPad calls itself a Mac, but has a touch screen.
  var isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
  add(place, "p", { textContent: isApple && !navigator.standalone ? data.install : data.unable });
}
