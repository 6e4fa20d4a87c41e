// "My photo": a file can be chosen, as well as an address typed.

function sayUnread() { add($("section"), "p", { className: "notice", textContent: page.dataset.unread }).setAttribute("role", "alert"); }

if (page.dataset.upload && window.FileReader) {
  photoField($("section").insertBefore(add(page, "p"), $("form")), page.dataset.photo, function (jpeg) {
    var request = new XMLHttpRequest();
    request.open("POST", page.dataset.upload);
    request.setRequestHeader("Accept", "text/html");
    request.onerror = sayUnread;
    request.onload = function () { location.href = request.responseURL; };
    request.send(jpeg);
  }, sayUnread);
}
