import json
import subprocess
import sys

import pytest


def command(*words):
    done = subprocess.run([sys.executable, "-m", "mazemind", *words], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


GAMES = [game["name"] for game in json.loads(command("list", "--json"))["games"]]


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture
def cli():
    return command


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
