// Lists what is cut off or overlaps in a window, by the boxes of its words, cards and controls.
view => {
  const page = view.document, style = element => view.getComputedStyle(element), faults = [];
  // These may end in dots, since the log or the seats have them in full.
  const SHORTENED = "#flash, #flash p, .faced bdi";
  const pen = page.createElement("canvas").getContext("2d");
  const isDrawn = element => element.checkVisibility({ opacityProperty: true, visibilityProperty: true })
    && !element.closest("#said, .chips, option, textarea, svg")
    && !(element.closest(".aloud") && style(element.closest(".aloud")).position === "absolute");

  page.getAnimations().forEach(animation => animation.finish());
  // At the page's end, what is under the fixed bar can never be seen. A bar with no colour hides nothing.
  const bar = page.querySelector("#bar");
  view.scrollTo(0, bar && style(bar).backgroundColor === "rgba(0, 0, 0, 0)" ? 0 : 1e6);
  const pieces = [];
  for (const element of page.querySelectorAll(".card, abbr, .bet, input, select, textarea, img")) {
    const name = element.value || element.textContent || element.name || element.tagName;
    if (isDrawn(element) && element.getClientRects().length === 1) pieces.push({ element, name, box: element.getBoundingClientRect() });
  }
  const texts = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT), range = page.createRange();
  for (let node; node = texts.nextNode();) {
    const element = node.parentElement;
    if (!node.data.trim() || element.closest(".card, abbr, .bet") || !isDrawn(element)) continue;
    range.selectNode(node);
    for (const line of range.getClientRects()) {
      // A line's box is taller than its letters.
      const box = new DOMRect(line.x, line.y + line.height / 5, line.width, line.height * 3 / 5);
      if (box.width) pieces.push({ element, name: node.data, box, isText: true });
    }
  }

  for (const piece of pieces) {
    const { element, name, box } = piece;
    let isCut = box.left < -1 || box.right > view.innerWidth + 1;
    for (let outer = element; outer !== page.body; outer = outer.parentElement) {
      if (style(outer).overflow === "visible" && !outer.matches("#seats li, .button")) continue;
      if (outer.matches("#seats li") && element.closest(".marks, .bet, .card")) continue;
      const edge = outer.getBoundingClientRect(), hidden = box.top < edge.top - 1 || box.bottom > edge.bottom + 1;
      if (outer.matches("#log, #chat")) piece.isAway ||= hidden;
      else if (outer.matches(SHORTENED)) piece.box.width = Math.min(box.width, edge.right - box.left);
      else isCut ||= hidden || box.left < edge.left - 1 || box.right > edge.right + 1;
    }
    if (element.closest(SHORTENED)) isCut = false;
    if (element.type === "submit") {
      isCut ||= element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 1;
    }
    if (element.tagName === "SELECT") {
      const { font, fontSize, paddingLeft, paddingTop, whiteSpace } = style(element);
      pen.font = font;
      for (const option of element.options) {
        const lines = Math.floor((element.clientHeight - 2 * parseFloat(paddingTop)) / (1.15 * parseFloat(fontSize)));
        const room = (element.clientWidth - 2 * parseFloat(paddingLeft) - 16) * (whiteSpace === "normal" ? lines : 1);
        if (pen.measureText(option.text).width > room) faults.push(`cut: ${option.text}`);
      }
    }
    if (isCut) faults.push(`cut: ${name}`);
  }

  const shown = pieces.filter(piece => !piece.isAway);
  shown.forEach((a, n) => shown.slice(0, n).forEach(b => {
    const across = Math.min(a.box.right, b.box.right) - Math.max(a.box.left, b.box.left);
    const down = Math.min(a.box.bottom, b.box.bottom) - Math.max(a.box.top, b.box.top);
    if (across > 1 && down > 1 && a.element !== b.element) faults.push(`overlap: ${a.name} / ${b.name}`);
  }));

  // The backs of cards have no element, so they are found by what is on top of a seat's words.
  const scrolled = view.scrollY;
  for (const { element, name, box } of pieces.filter(piece => piece.isText && piece.element.closest("li.live"))) {
    view.scrollTo(0, scrolled + box.top - 40);
    const y = box.top + box.height / 2 + scrolled - view.scrollY;
    const isCovered = [box.left + 2, box.right - 12, box.right - 2]
      .some(x => x > box.left && page.elementFromPoint(x, y)?.matches("li.live"));
    if (isCovered) faults.push(`covered: ${name}`);
  }
  view.scrollTo(0, 0);
  if (page.documentElement.scrollWidth > view.innerWidth) faults.push("too wide");
  return [...new Set(faults)];
}
