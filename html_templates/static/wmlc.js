// From compiled WML to a tree of { tag, attributes, children }, in which text is a string.
var handset = document.getElementById("handset"), words = handset.dataset, CODES = JSON.parse(words.codes);

function decompile(bytes) {
  var at = 0, table, text = new TextDecoder();

  function byte() {
    if (at >= bytes.length) throw Error("cut short");
    return bytes[at++];
  }

  function number() {
    for (var value = 0, next = 128; next & 128;) value = value << 7 | (next = byte()) & 127;
    return value;
  }

  function string(inline) {
    var source = inline ? bytes : table, start = inline ? at : number(), end = source.indexOf(0, start);
    if (inline) at = end + 1;
    return text.decode(source.subarray(start, end));
  }

  function piece(code) {
    if (code === 2) return String.fromCodePoint(number()).replace("$", "$$$$");
    if (code === 3 || code === 131) return string(code === 3).replace(/\$/g, "$$$$");
    return "$(" + string(code < 128) + ":" + "eun"[code & 3] + ")";
  }

  function element(code) {
    var node = { tag: CODES.tags[code & 63], attributes: {}, children: [] }, name, next;
    while (code & 128 && (next = byte()) !== 1) {
      var start = CODES.attributes[next];
      if (start) node.attributes[name = start.split("=")[0]] = start.slice(name.length + 1);
      else node.attributes[name] += CODES.values[next] || piece(next);
    }
    while (code & 64 && (next = byte()) !== 1) node.children.push(CODES.tags[next & 63] ? element(next) : piece(next));
    return node;
  }

  byte();
  number();
  number();
  var size = number();
  table = bytes.subarray(at, at += size);
  return element(byte());
}

// A type 0 WBMP: two zeros, the width, the height, then rows of bits.
function drawWbmp(bytes, canvas) {
  var width = canvas.width = bytes[2], pen = canvas.getContext("2d");
  canvas.height = bytes[3];
  pen.fillStyle = "#1c2410";
  for (var y = 0; y < canvas.height; y++) {
    for (var x = 0; x < width; x++) {
      if (!(bytes[4 + y * (width + 7 >> 3) + (x >> 3)] & 128 >> x % 8)) pen.fillRect(x, y, 1, 1);
    }
  }
}
