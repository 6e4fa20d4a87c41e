import subprocess

from tests.support.outside import program


def lynx(*arguments):
    command = [program("lynx"), "-display_charset=utf-8", "-number_fields", *map(str, arguments)]
    env = {"TERM": "vt100", "LANG": "C.UTF-8", "LINES": "60", "COLUMNS": "80"}
    return subprocess.run(
        command, capture_output=True, env=env, timeout=100, check=True
    ).stdout.decode()


def test_the_table_reads_well_with_no_style(serve):
    server = serve()
    actor = server.actor(server.friends(p1="Zoë", p2="Bob"))
    text = " ".join(lynx("-dump", server.origin + actor["url"]).split())
    places = [
        text.index(words)
        for words in ("Hand 1", "Pot 30", "Your cards", "Zoë 9", "Your turn", "Fold", "Call 10")
    ]
    assert places == sorted(places)


def test_some_hands_in_lynx(serve, tmp_path):
    server = serve()

    def press(label):
        """Search for a button's label, which moves the cursor to it."""
        return ["/", *(key if key != " " else "<space>" for key in label), "^J", "^J"]

    keys = press("Play now") + press("Fold") * 4 + ["Q"]
    (tmp_path / "keys").write_text("".join(f"key {key}\n" for key in keys))
    lynx(f"-cmd_script={tmp_path / 'keys'}", server.origin + "/")
    table = server.get("/j/" + server.get("/").json["tables"][0]["code"]).json
    assert server.log.count("POST table.move 303") == 4
    assert table["hand"] >= 5
