import subprocess
import sys
from io import BytesIO

import pytest
from PIL import Image

from tests.support.outside import ROOT
from wapoker.photos import thumbnails
from wapoker.photos.fetch import BadPhoto
from wapoker.photos.sandbox import prepare

TRY_TO_READ = """
import sys
from wapoker.photos import confinement
print(len(open(sys.argv[1]).read()))
confinement.give_up_files()
try:
    print(open(sys.argv[1]).read())
except OSError:
    print("refused")"""


def heic():
    Image.new("RGB", (64, 64), "red").save(out := BytesIO(), "HEIF")
    return out.getvalue()


def test_the_process_that_decodes_cannot_read_the_key(site):
    key = site.settings.data / "key"
    command = [sys.executable, "-c", TRY_TO_READ, key]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.stdout.split() == [str(key.stat().st_size), "refused"]


def test_heic_opens_in_the_sandbox():
    red, green, _ = Image.open(BytesIO(prepare(heic(), ()))).getpixel((48, 48))
    assert red > 200 > 50 > green


def test_without_its_decoder_heic_is_refused_with_the_reason(monkeypatch):
    data = heic()
    monkeypatch.setattr(thumbnails, "READS_HEIC", False)
    with pytest.raises(BadPhoto, match="HEIC, which this server cannot open"):
        thumbnails.thumbnail(data)
