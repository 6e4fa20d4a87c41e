"""The yardstick: Bottle on cheroot, serving 1 KB, with the backlog and keep-alive limits lifted."""

import bottle
from cheroot import wsgi


def main() -> None:
    app = bottle.Bottle()
    app.route("/t/<token>/", callback=lambda token: b"x" * 1024)
    server = wsgi.Server(("127.0.0.1", 0), app, request_queue_size=1024)
    server.keep_alive_conn_limit = 10_000
    server.prepare()
    print(f"bare Bottle is at http://127.0.0.1:{server.bind_addr[1]}/", flush=True)
    server.serve()


if __name__ == "__main__":
    main()
