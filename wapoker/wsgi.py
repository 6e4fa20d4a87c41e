"""`wapoker.wsgi:application`, for any WSGI server. The WAPOKER_* variables set it up."""

from argparse import ArgumentParser
from typing import Any

from wapoker.commands.arguments import add_settings, settings_from
from wapoker.live.startup import open_data
from wapoker.live.tables import Tables
from wapoker.notices.waker import Waker
from wapoker.web.app import create_app
from wapoker.web.site import Site


def _application() -> Any:
    parser = ArgumentParser(prog="wapoker", exit_on_error=False)
    add_settings(parser)
    settings = settings_from(parser.parse_args([]))
    store, keyring = open_data(settings)
    store.close()  # the server may fork, and each process must connect for itself
    tables = Tables(store, keyring, settings)
    app, waker = create_app(Site(tables)), Waker(tables)

    def with_waker(environ: dict[str, Any], start_response: Any) -> Any:
        waker.start()
        return app(environ, start_response)

    return with_waker


application = _application()
