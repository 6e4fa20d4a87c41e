"""`wapoker.wsgi:application`, for any WSGI server. The WAPOKER_* variables set it up."""

from argparse import ArgumentParser
from typing import Any

from wapoker.commands.arguments import add_settings, settings_from
from wapoker.tables.startup import open_data
from wapoker.tables.tables import Tables
from wapoker.web.app import create_app


def _application() -> Any:
    parser = ArgumentParser(prog="wapoker", exit_on_error=False)
    add_settings(parser)
    settings = settings_from(parser.parse_args([]))
    store, keyring = open_data(settings)
    store.close()  # the server may fork, and each process must connect for itself
    return create_app(Tables(store, keyring, settings))


application = _application()
