// One live region says each thing once, in order. wapoker/pages/table/speech.py has the words.

var voice = add(page, "div", { id: "said" }), price = "", spokenTurn = $("#moves").dataset.turn, heard = all("#chat p, #news .alert, #news .row b").map(textOf);
voice.setAttribute("aria-live", "polite");

function textOf(element) { return element.textContent; }

function say(sentences) {
  if (!sentences.length) return;
  add(voice, "p", { textContent: sentences.join(" ") });
  while (voice.childNodes.length > 8) drop(voice.firstChild);
}

// What a new page adds: the log since the last, new chat and alerts, and the price at a new turn.
function sayNews(next) {
  var data = next.body.dataset, turn = $("#moves", next).dataset.turn, lines = all("#chat p, #news .alert, #news .row b", next).map(textOf);
  var fresh = lines.filter(function (line) { return heard.indexOf(line) < 0; });
  var status = textOf($("#status strong", next)), atRest = !$(".pot", next) && status !== voice.status;
  heard = lines;
  price = data.price;
  say(JSON.parse(data.spoken || "[]").concat(fresh, turn && turn !== spokenTurn ? price : atRest ? status : []));
  spokenTurn = turn;
  voice.status = status;
}

function sayPosition() {
  skipPlay();
  var cards = all(".own, .board").map(function (line) {
    var names = all(".card", line).map(function (card) { return card.getAttribute("aria-label"); });
    return names.length ? textOf(line.firstChild).trim() + ": " + names.join(", ") + "." : "";
  });
  var rest = all(price ? ".faced" : ".faced, .pot, #status strong").map(function (line) { return textOf(line) + "."; });
  say(cards.concat(rest, price).filter(Boolean));
}
