"""Programs on a virtual screen. Set SCREENSHOTS to a folder to keep the tests' pictures."""

import os
import subprocess
from pathlib import Path

from PIL import ImageGrab

from tests.support.outside import program
from tests.support.processes import end


def pictures(folder):
    return Path(os.environ.get("SCREENSHOTS", folder))


class Screen:
    def __init__(self, stack, size, home):
        command = [
            program("Xvfb"),
            *f"-displayfd 1 -screen 0 {size}x24 -noreset -nolisten tcp".split(),
        ]
        xvfb = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(end, xvfb)
        self.env = os.environ | {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "HOME": str(home)}
        self.stack, self.folder = stack, pictures(home)

    def start(self, *command):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.stack.callback(end, subprocess.Popen(command, env=self.env, **quiet))

    def grab(self):
        return ImageGrab.grab(xdisplay=self.env["DISPLAY"])

    def xdotool(self, words):
        subprocess.run([program("xdotool"), *words.split()], env=self.env, check=True)
