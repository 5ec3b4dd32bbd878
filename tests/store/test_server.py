import json
import os
import shutil
import socket
import stat
import subprocess

import psutil
import psycopg
import pytest
from psycopg import sql

import litsieve
from litsieve.store import privileges
from litsieve.store.server import stop_server
from support import paper, run, run_json, start, write_parquet


def server_process(home):
    return psutil.Process(int((home / "postgres/data/postmaster.pid").read_text().split()[0]))


def show(library, setting):
    return library.database.value(sql.SQL(f"SHOW {setting}").format())


def test_commands_that_start_at_once_share_one_private_server(environment):
    commands = [start("status", "--json") for _ in range(4)]
    outputs = [command.communicate(timeout=120) for command in commands]
    assert [json.loads(out)["papers"] for out, _ in outputs] == [0] * 4, outputs
    with litsieve.open() as library:
        assert (show(library, "fsync"), show(library, "listen_addresses")) == ("on", "")
        sockets = show(library, "unix_socket_directories")
    assert stat.S_IMODE(os.stat(sockets).st_mode) == 0o700  # noqa: PTH116


@pytest.mark.parametrize("with_children", [True, False])
def test_a_killed_server_comes_back_with_its_data(environment, tmp_path, with_children):
    run("import", write_parquet(tmp_path / "p.parquet", [paper(1), paper(2)]))
    killed = server_process(environment)
    for process in [killed, *(killed.children() if with_children else [])]:
        process.kill()
    assert run_json("status")["papers"] == 2
    assert server_process(environment).pid != killed.pid


def test_a_copied_home_gets_a_server_of_its_own(environment, tmp_path):
    deep = tmp_path / ("very deep " * 20) / "copy"
    with litsieve.open() as original:
        original.database.run(sql.SQL("CHECKPOINT").format())
        shutil.copytree(environment, deep)
        try:
            with litsieve.open(deep) as copy:
                copy.import_files(write_parquet(tmp_path / "p.parquet", [paper(1)]))
                assert (copy.status().papers, original.status().papers) == (1, 0)
        finally:
            stop_server(deep)
        assert original.status().papers == 0


def test_down_stops_the_server_and_says_so(environment):
    assert run_json("down") == {"stopped": []}
    run("status")
    process = server_process(environment)
    assert run_json("down") == {"stopped": ["PostgreSQL"]}
    assert not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
@pytest.mark.parametrize("account", privileges._ACCOUNTS_FOR_ROOT, ids=lambda one: one.prefix[0])
def test_root_needs_no_folder_opened(account, environment, tmp_path, monkeypatch):
    if not shutil.which(account.prefix[0]) or subprocess.call([*account.prefix, "true"]):
        pytest.skip("this machine forbids it")
    monkeypatch.setattr(privileges, "_ACCOUNTS_FOR_ROOT", (account,))
    tmp_path.chmod(0o700)
    with litsieve.open() as library:
        assert library.status().papers == 0
    assert server_process(environment).uids().real == account.file_owner
    assert {stat.S_IMODE(path.stat().st_mode) for path in (tmp_path, environment)} == {0o700}


def test_an_unreachable_database_says_what_to_do(environment, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgresql://me:hunter2@127.0.0.1:{closed.getsockname()[1]}/papers"
        monkeypatch.setenv("LITSIEVE_DATABASE_URL", url)
        message = run("status", expect=1).stderr
    assert "LITSIEVE_DATABASE_URL" in message and "unset it" in message
    assert "hunter2" not in message


def test_a_malformed_address_is_not_echoed(environment, monkeypatch):
    monkeypatch.setenv("LITSIEVE_DATABASE_URL", "mysql://me:hunter2@127.0.0.1/papers")
    message = run("status", expect=1).stderr
    assert "postgresql://USER" in message and "hunter2" not in message


def test_a_users_database_keeps_its_own_tables(environment, new_database):
    url = new_database("template0")
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE TABLE papers AS SELECT 'mine' AS owner")
        with litsieve.open(database_url=url) as library:
            assert library.status().papers == 0
        assert connection.execute("TABLE public.papers").fetchall() == [("mine",)]
    assert not (environment / "postgres").exists()


def test_a_newer_database_is_refused(library):
    library.database.run(sql.SQL("INSERT INTO migrations VALUES (999, 'future')").format())
    with pytest.raises(litsieve.InputError, match="newer litsieve"):
        litsieve.open()


def test_variables_win_over_the_config_file(environment, monkeypatch):
    from litsieve.settings import load_settings

    environment.mkdir()
    (environment / "config.yaml").write_text("judge: systemone\noai_delay: 9\n")
    settings = load_settings()
    assert (settings.judge, settings.oai_delay, settings.harvest_set) == ("systemone", 0, "cs")
    monkeypatch.setenv("LITSIEVE_JUDGE", "oracle")
    with pytest.raises(litsieve.InputError, match="LITSIEVE_JUDGE is wrong"):
        load_settings()
    monkeypatch.delenv("LITSIEVE_JUDGE")
    (environment / "config.yaml").write_text("jugde: local\n")
    with pytest.raises(litsieve.InputError, match="Did you mean 'judge'"):
        load_settings()
