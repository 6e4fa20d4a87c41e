// For keypads: a digit does what its access key does, and on a small screen the arrows reach everything.
function stepFocus(direction) {
  var stops = all("a[href], input, select, textarea, summary").filter(function (stop) { return stop.getBoundingClientRect().height; });
  // A small screen draws the header last, so the order of the page is not that of its markup.
  if ($("header").getBoundingClientRect().top > $("main").getBoundingClientRect().top) {
    stops = stops.concat(stops.splice(0, stops.filter(function (stop) { return $("header").contains(stop); }).length));
  }
  var at = stops.indexOf(document.activeElement), next = stops[at + direction];
  if (at < 0) {
    var seen = stops.filter(function (stop) { return stop.getBoundingClientRect().top >= 0; });
    next = $(".call input") || seen[0] || stops[stops.length - 1];
  }
  // Text between two stops is scrolled through, so that it can be read.
  var box = next && next.getBoundingClientRect(), reach = innerHeight * 0.7;
  if (box && box.top < innerHeight + reach && box.bottom > -reach) next.focus();
  if (!box || document.activeElement !== next) scrollBy(0, direction * reach);
}

var TYPING_PAUSE = 1500, typedAt = 0;

// The 0 of an amount or a message that missed its box must not go all-in, so that key counts only alone.
function isSlip(target, field) {
  return target === $('#moves [data-key="0"]') && (field.type === "range" || Date.now() - typedAt < TYPING_PAUSE);
}

document.addEventListener("keydown", function (event) {
  var field = event.target, key = event.key || "", direction = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (!/^(text|select)/.test(field.type)) {
    direction = direction || (field.type !== "range" && { ArrowRight: 1, ArrowLeft: -1 }[key]);
    var target = /^\d$/.test(key) && !event.repeat && $('[data-key="' + key + '"]');
    if (target && !isSlip(target, field)) ($("[type=submit]", target) || target).click();
  }
  if (key.length === 1) typedAt = Date.now();
  if (direction && innerWidth <= 320) {
    event.preventDefault();
    stepFocus(direction);
  }
});
