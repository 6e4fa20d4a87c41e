import subprocess
import sys
from io import BytesIO

import pytest
from PIL import Image

from tests.support.outside import ROOT
from wapoker.photos import confinement, thumbnails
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

TRY_TO_TRUNCATE = """
import os, sys
from wapoker.photos import confinement
os.chdir(sys.argv[1])
os.truncate("key", 4)
confinement.give_up_files()
print(os.stat("key").st_size, flush=True)
os.truncate("key", 0)"""


def heic():
    Image.new("RGB", (64, 64), "red").save(out := BytesIO(), "HEIF")
    return out.getvalue()


def test_the_process_that_decodes_cannot_read_the_key(site):
    key = site.settings.data / "key"
    command = [sys.executable, "-c", TRY_TO_READ, key]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.stdout.split() == [str(key.stat().st_size), "refused"]


def test_the_process_that_decodes_cannot_truncate_the_key(tmp_path):
    (key := tmp_path / "key").write_text("secret")
    for path in (tmp_path, key):  # so that only the sandbox stands in the way
        path.chmod(0o777)
    command = [sys.executable, "-c", TRY_TO_TRUNCATE, tmp_path]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    kernel_can_bar_it = confinement.landlock_version() >= confinement.TRUNCATE_SINCE
    assert (result.stdout, key.read_text()) == ("4\n", "secr" if kernel_can_bar_it else "")


def test_heic_opens_in_the_sandbox():
    red, green, _ = Image.open(BytesIO(prepare(heic(), ()))).getpixel((48, 48))
    assert red > 200 > 50 > green


def test_without_its_decoder_heic_is_refused_with_the_reason(monkeypatch):
    data = heic()
    monkeypatch.setattr(thumbnails, "READS_HEIC", False)
    with pytest.raises(BadPhoto, match="HEIC, which this server cannot open"):
        thumbnails.thumbnail(data)
