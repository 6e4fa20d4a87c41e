// On the table of a player who has Web Push: tells the service worker that they have seen it.

function tellSeen() {
  if (document.hidden) return;
  navigator.serviceWorker.getRegistrations().then(function (registrations) {
    registrations.forEach(function (one) { if (one.active) one.active.postMessage(document.body.dataset.code); });
  });
}

if (navigator.serviceWorker) {
  ["visibilitychange", "click", "keyup"].forEach(function (name) { document.addEventListener(name, tellSeen); });
  tellSeen();
}
