// A field for choosing a photo. It is cut down here, since the server takes 16 KB in one request.

function photoField(parent, label, done, failed) {
  add(add(parent, "label", { textContent: label + " " }), "input", { type: "file", accept: "image/*", onchange: function () {
    var reader = new FileReader(), picture = new Image(), canvas = document.createElement("canvas");
    picture.onerror = failed;
    picture.onload = function () {
      var side = Math.min(picture.width, picture.height), pen = canvas.getContext("2d");
      canvas.width = canvas.height = 128;
      pen.fillStyle = "#fff";
      pen.fillRect(0, 0, 128, 128);
      pen.imageSmoothingQuality = "high";
      pen.drawImage(picture, (picture.width - side) / 2, (picture.height - side) * 0.35, side, side, 0, 0, 128, 128);
      (function shrink(quality) {
        canvas.toBlob(function (jpeg) { if (jpeg.size > 15000) shrink(quality * 0.7); else done(jpeg); }, "image/jpeg", quality);
      })(0.9);
    };
    reader.onload = function () { picture.src = reader.result; };
    if (this.files[0]) reader.readAsDataURL(this.files[0]);
  } });
}
