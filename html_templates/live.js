// Extras for the table page, which is a whole game without them. Old syntax, for old browsers.
(function () {
  "use strict";
  var POLL = 600, STEADY = 500, PATIENCE = 20000;
  var page = document.body, etag = "", steadyAt = 0, shownAt = Date.now();
  var timer, busy = false, latest = 0, audio, sound = true, drawn = {};

  if (!window.fetch || !window.AbortController || !Element.prototype.replaceChildren) {
    var seconds = page.getAttribute("data-refresh");
    if (seconds) setTimeout(function () { location.replace(page.getAttribute("data-here")); }, seconds * 1000);
    return;
  }

  function $(selector, root) { return (root || document).querySelector(selector); }

  function add(parent, tag, properties) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
  }

  // Talking to the server

  function ask(url, options) {
    var mine = ++latest, stop = new AbortController();
    var giveUp = setTimeout(function () { stop.abort(); }, PATIENCE);
    clearTimeout(timer);
    options.signal = stop.signal;
    options.cache = "no-store";
    return fetch(url, options).then(function (answer) {
      if (answer.status >= 500) throw Error();
      return answer.text().then(function (text) {
        if (mine !== latest) return false;
        offline(false);
        if (answer.status === 304) return true;
        var next = new DOMParser().parseFromString(text, "text/html");
        if ($("#felt", next)) {
          etag = answer.headers.get("ETag") || "";
          show(next);
          return true;
        }
        if (!options.method) location.reload();
        else warn($(".notice", next).textContent);
        return false;
      });
    }).catch(function () {
      if (mine === latest) offline(true);
      return false;
    }).then(function (done) {
      clearTimeout(giveUp);
      var lost = !$("#offline").hidden;
      if (mine === latest && (lost || "live" in page.dataset)) timer = setTimeout(poll, lost || document.hidden ? 2000 : POLL);
      return done;
    });
  }

  function poll() { ask(page.dataset.here, { headers: etag ? { "If-None-Match": etag } : {} }); }

  function offline(lost) {
    var line = $("#offline");
    line.hidden = !lost;
    line.textContent = lost ? line.dataset.text : "";
  }

  function warn(text) {
    drawn.news = "";
    $("#news").replaceChildren();
    add($("#news"), "p", { className: "notice", textContent: text });
  }

  // Updating in place

  // A newer token alone is no change, so focus stays put. The older one still works.
  function print(part) {
    return part.dataset.turn || part.innerHTML.replace(/\/t\/[\w-]+/g, "");
  }

  function show(next) {
    var turn = $("#moves").dataset.turn, focused = $("#moves").contains(document.activeElement);
    Object.keys(drawn).forEach(function (id) {
      var fresh = $("#" + id, next), part = $("#" + id), now = print(fresh);
      if (id === "moves" && !fresh.dataset.turn && $("form", part) && now === drawn[id]) {
        $("form", part).action = $("form", fresh).getAttribute("action");
      }
      Object.assign(part.dataset, fresh.dataset);
      if (now === drawn[id]) return;
      drawn[id] = now;
      if (id === "status") shownAt = Date.now();
      part.replaceChildren.apply(part, fresh.childNodes);
      // A click that was on its way to the old buttons must not land on the new ones.
      if (id === "moves") steadyAt = Date.now() + STEADY;
      if (id === "moves" && focused) $("#moves").focus({ preventScroll: true });
    });
    document.title = next.title;
    page.dataset.here = next.body.dataset.here;
    history.replaceState(null, "", page.dataset.here);
    dress();
    if ("live" in page.dataset && $("#moves").dataset.turn && $("#moves").dataset.turn !== turn) beep();
  }

  function dress() {
    var form = $(".raise"), copy = $("#copy");
    if (form && !$("[type=range]", form)) slider(form);
    if (copy && !copy.firstChild) add(copy, "input", { type: "submit", value: copy.dataset.label, onclick: copyLink });
    $("#chat").scrollTop = $("#chat").scrollHeight;
  }

  function slider(form) {
    var box = form.elements.by, data = form.dataset, least = +data.least, span = data.most - least;
    var range = add(form, "input", { type: "range", max: 100, value: 0 });
    range.setAttribute("aria-label", box.getAttribute("aria-label"));
    function label() {
      var amount = +box.value.replace(/[\s,]/g, "") || 0;
      $("[type=submit]", form).value = data.label.replace("#", +data.bet + amount);
      range.setAttribute("aria-valuetext", amount);
      return amount;
    }
    // Squared, so that the small raises, which are the usual ones, get most of the track.
    range.oninput = function () {
      var extra = Math.round(span * Math.pow(range.value / 100, 2) / 5) * 5;
      box.value = least + (+range.value === 100 ? span : Math.min(extra, span));
      label();
    };
    box.oninput = function () { range.value = 100 * Math.sqrt(Math.max(label() - least, 0) / span); };
    label();
  }

  function copyLink(event) {
    var link = $("#invitation");
    function done() { event.target.value = $("#copy").dataset.done; }
    function bySelection() {
      getSelection().selectAllChildren(link);
      if (document.execCommand("copy")) done();
    }
    // Plain HTTP has no clipboard API.
    if (navigator.clipboard) navigator.clipboard.writeText(link.href).then(done, bySelection);
    else bySelection();
  }

  function countDown() {
    var bar = $(".clock progress");
    if (!bar) return;
    var left = Math.max(0, (bar.dataset.from = bar.dataset.from || bar.value) - Math.floor((Date.now() - shownAt) / 1000));
    var text = $(".clock span");
    bar.value = left;
    text.textContent = text.textContent.replace(/\d+/, left);
  }

  // Sound. Browsers allow it only after a click or a key.

  function wake() {
    if (window.AudioContext) (audio = audio || new AudioContext()).resume();
  }

  function beep() {
    if (!sound || !audio) return;
    var tone = audio.createOscillator(), volume = audio.createGain(), now = audio.currentTime;
    tone.frequency.value = 880;
    volume.gain.setValueAtTime(0.2, now);
    volume.gain.exponentialRampToValueAtTime(0.001, now + 0.3);
    tone.connect(volume).connect(audio.destination);
    tone.start();
    tone.stop(now + 0.3);
  }

  // Setting up

  var tools = $("#tools"), words = tools.dataset;
  if ($("#chat").dataset.say) {
    var say = add(tools, "form", { id: "say" });
    add(say, "input", { name: "text", maxLength: 80, autocomplete: "off", required: true, placeholder: words.message })
      .setAttribute("aria-label", words.message);
    add(say, "input", { type: "submit", value: words.send });
  }
  try { sound = localStorage.sound !== "off"; } catch (error) { sound = true; }
  var toggle = add(tools, "label");
  add(toggle, "input", { type: "checkbox", id: "sound", checked: sound, onchange: function () {
    sound = this.checked;
    beep();
    try { localStorage.sound = sound ? "on" : "off"; } catch (error) { return; }
  } });
  toggle.append(" " + words.sound);
  add(tools, "p", { textContent: words.keys });

  document.addEventListener("submit", function (event) {
    var form = event.target, chat = form.id === "say";
    if (!chat && !/\/t\//.test(form.action)) return;
    event.preventDefault();
    if (busy || (!chat && Date.now() < steadyAt)) return;
    var body = new URLSearchParams(new FormData(form)), solo = !("live" in page.dataset);
    busy = true;
    page.classList.add("busy");
    ask(chat ? $("#chat").dataset.say : form.action, { method: "POST", body: body }).then(function (done) {
      busy = false;
      page.classList.remove("busy");
      if (done && chat && form.elements.text.value === body.get("text")) form.reset();
      if (done && solo && $("#moves").dataset.turn) beep();
    });
  });

  document.addEventListener("pointerdown", wake);
  document.addEventListener("keydown", function (event) {
    wake();
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.type === "text") return;
    var target = $({ f: ".fold input", c: ".call input", r: ".raise input" }[event.key.toLowerCase()] || "#none");
    if (!target) return;
    event.preventDefault();
    if (target.type === "text") target.select(); else target.click();
  });

  ["title", "nav", "news", "felt", "status", "moves", "log", "chat"].forEach(function (id) { drawn[id] = print($("#" + id)); });
  $("#moves").tabIndex = -1;
  page.classList.add("js");
  dress();
  setInterval(countDown, 250);
  if ("live" in page.dataset) timer = setTimeout(poll, POLL);
})();
