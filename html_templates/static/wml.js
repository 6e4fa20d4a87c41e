// Runs WML: cards, history, variables, tasks and timers. It fetches from this server alone.
var BYTES_A_SECOND = 1200, variables = {}, places = [], timer, loading = false, total = 0;

function find(node, tag) {
  return node.children.reduce(function (found, child) {
    return child.tag ? found.concat(child.tag === tag ? [child] : [], find(child, tag)) : found;
  }, []);
}

function expand(text, inUrl) {
  return (text || "").replace(/\$(?:(\$)|\((\w+):(\w)\))/g, function (whole, dollar, name, how) {
    var value = variables[name] || "";
    return dollar || (how === "e" || (inUrl && how !== "n" && how !== "u") ? encodeURIComponent(value) : value);
  });
}

function place() { return places[places.length - 1]; }

function fetchBytes(url, posted) {
  var began = Date.now(), headers = { Accept: "application/vnd.wap.wmlc, image/vnd.wap.wbmp", "Accept-Language": document.documentElement.lang };
  if (new URL(url).origin !== location.origin) return Promise.reject(Error("another site"));
  if (posted) headers["Content-Type"] = "application/x-www-form-urlencoded";
  return fetch(url, { method: posted ? "POST" : "GET", body: posted, headers: headers, cache: "no-store" }).then(function (answer) {
    return answer.arrayBuffer().then(function (body) {
      var sent = url.length + (posted || "").length, received = body.byteLength;
      answer.headers.forEach(function (value, name) { received += name.length + value.length + 4; });
      var line = document.getElementById("slow").checked ? (sent + received) / BYTES_A_SECOND * 1000 : 0;
      return new Promise(function (arrived) { setTimeout(arrived, line); }).then(function () {
        showCost([sent, received, ((Date.now() - began) / 1000).toFixed(1), total += sent + received]);
        return new Uint8Array(body);
      });
    });
  });
}

// `instead` replaces the newest place, as a reload or a step back does.
function open(href, posted, settings, instead) {
  var url = new URL(href, places.length ? place().url : location.href), id = url.hash.slice(1);
  function enter(deck, address, sent) {
    var cards = find(deck, "card");
    var card = cards.filter(function (one) { return one.attributes.id === id; })[0] || cards[0];
    if (card.attributes.newcontext === "true") { variables = {}; places = []; }
    Object.assign(variables, settings);
    places = places.slice(-20, instead ? -1 : undefined).concat({ url: address, deck: deck, card: card, posted: sent });
    enterCard();
  }
  if (loading) return;
  clearTimeout(timer);
  if (href[0] === "#") return enter(place().deck, place().url, place().posted);
  loading = true;
  showStatus(words.busy);
  url.hash = "";
  fetchBytes(url.href, posted).then(decompile).then(function (deck) {
    loading = false;
    enter(deck, url.href, posted);
  }).catch(function () {
    loading = false;
    showStatus(words.failed);
    if (places.length) startTimer();
  });
}

function back() {
  if (places.length < 2 || loading) return;
  var left = places.pop(), before = place();
  if (before.deck === left.deck) enterCard(); else open(before.url, before.posted, {}, true);
}

function run(task) {
  var settings = {}, fields = find(task, "postfield").map(function (field) {
    return encodeURIComponent(field.attributes.name) + "=" + encodeURIComponent(expand(field.attributes.value));
  }).join("&");
  find(task, "setvar").forEach(function (one) { settings[one.attributes.name] = expand(one.attributes.value); });
  if (task.tag === "go" || task.tag === "a") {
    var href = expand(task.attributes.href, true), posts = task.attributes.method === "post";
    return open(posts || !fields ? href : href + (href.indexOf("?") < 0 ? "?" : "&") + fields, posts ? fields || "x=1" : null, settings);
  }
  Object.assign(variables, settings);
  if (task.tag === "prev") back(); else if (task.tag === "refresh") enterCard();
}

function taskOf(node) {
  return node.tag === "a" ? node : node.children.filter(function (child) { return /^(go|prev|refresh|noop)$/.test(child.tag); })[0];
}

function chosen(select) {
  var options = find(select, "option"), value = variables[select.attributes.name] || expand(select.attributes.value);
  return options.filter(function (option) { return expand(option.attributes.value) === value; })[0] || options[0];
}

// The card's own, then those of the deck's template that it does not hide.
function softKeys() {
  var keys = {};
  find(place().deck, "template").concat(place().card).forEach(function (owner) {
    find(owner, "do").forEach(function (key) { keys[key.attributes.type] = key; });
  });
  return keys;
}

function startTimer() {
  var card = place().card, tenths = find(card, "timer")[0];
  clearTimeout(timer);
  if (tenths) timer = setTimeout(function () { open(expand(card.attributes.ontimer, true)); }, expand(tenths.attributes.value) * 100);
}

function enterCard() {
  var card = place().card;
  find(card, "input").forEach(function (input) {
    variables[input.attributes.name] = variables[input.attributes.name] || expand(input.attributes.value);
  });
  find(card, "select").forEach(function (select) { variables[select.attributes.name] = expand(chosen(select).attributes.value); });
  startTimer();
  showCard();
}
