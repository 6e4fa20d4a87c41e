"""Run the server."""

import os
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from wapoker.commands.arguments import add_settings, settings_from
from wapoker.common.errors import CannotStart
from wapoker.server.gate import listen
from wapoker.server.workers import serve, supervise
from wapoker.tables.startup import open_data


def configure(parser: ArgumentParser) -> None:
    add_settings(parser)


def run(args: Namespace) -> int:
    settings = settings_from(args)
    try:
        listeners = listen(settings.host, settings.port, settings.workers)
    except (OSError, ValueError) as error:
        code = getattr(error, "errno", None) or 0
        reason = os.strerror(code) if code > 0 else "no such address"
        raise CannotStart(
            f"cannot listen on {settings.host} port {settings.port}: {reason}"
        ) from None
    settings = replace(settings, port=listeners[0].getsockname()[1])
    store, _ = open_data(settings)  # a fault is told once, before any worker starts
    store.close()
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    print(f"wapoker is at http://{host}:{settings.port}/", flush=True)
    if settings.workers == 1:
        serve(listeners[0], settings)
    else:
        supervise(listeners, settings)
    return 0
