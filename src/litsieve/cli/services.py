"""The commands `up` and `down`."""

import typer

import litsieve
from litsieve.cli.output import AsJson, print_json
from litsieve.progress import say
from litsieve.settings import load_settings

app = typer.Typer()


@app.command(epilog="Example: litsieve up")
def up(as_json: AsJson = False) -> None:
    """Start Dagster's UI and daemon, on loopback. The daemon harvests daily."""
    from litsieve.launch import services

    with litsieve.open() as library:
        say("Starting Dagster.")
        url = services.start(library)
    if as_json:
        print_json({"url": url})
    else:
        print(url)


@app.command(epilog="Example: litsieve down")
def down(as_json: AsJson = False) -> None:
    """Stop Dagster and the managed database. Any command starts the database again."""
    from litsieve.launch import services
    from litsieve.store.server import stop_server

    home = load_settings().home
    stopped = {"Dagster": services.stop(home), "PostgreSQL": stop_server(home)}
    names = [name for name, was_running in stopped.items() if was_running]
    if as_json:
        print_json({"stopped": names})
    else:
        print(f"Stopped {' and '.join(names)}." if names else "Nothing was running.")
