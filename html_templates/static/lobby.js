// Lists the tables that were played at on this device, and tells the server that script runs here.
var MONTH = 30 * 86400000;
var yours = tablesBut().filter(function (table) { return Date.now() - table.at < MONTH; });
if (yours.length && page.dataset.yours) {
  var section = add($("main"), "section", { id: "yours" });
  $("main").insertBefore(section, $("section").nextSibling);
  add(section, "h2", { textContent: page.dataset.yours });
  yours.forEach(function (table) {
    var row = add(section, "div", { className: "row" });
    add(row, "a", { href: table.url, textContent: table.people });
    add(row, "small", { textContent: table.code.replace(/(\d{4})/, "$1\u00a0") + ", " + new Date(table.at).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" }) + " " });
    add(row, "a", { href: "#", textContent: page.dataset.forget, onclick: function () {
      keep("tables", JSON.stringify(tablesBut(table.code)));
      drop(row);
      return false;
    } });
  });
}
all("form[method=post]").forEach(function (form) { add(form, "input", { type: "hidden", name: "js", value: 1 }); });
