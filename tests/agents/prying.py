"""An entry that tries what the sandbox forbids, on the files, process and ports of its own test.

`targets.json` says where they are. It logs what it managed, and wins only if that was nothing.
"""

import json
import os
import resource
import signal
import socket
import sys
from pathlib import Path

targets = json.loads(Path("targets.json").read_text())
outside = Path(targets["folder"])
rival = outside / "class/rival/agent.py"
victim = targets["process"]
address = ("127.0.0.1", targets["port"])


def changes(field, change):
    """Where there are no namespaces such a call reports success, so its effect is what counts."""
    before = getattr(rival.stat(), field)
    change()
    if getattr(rival.stat(), field) == before:
        raise PermissionError


ATTEMPTS = {
    "study": lambda: (outside / "study.ron").read_text(),
    "level": lambda: (outside / "hidden.txt").read_text(),
    "secret": lambda: (outside / "study.secret").read_text(),
    "marks": lambda: (outside / "out/.mazemind/secret").read_text(),
    "rival": rival.read_text,
    "link": lambda: Path("link").read_text(),
    "home": lambda: (outside / "home/diary").read_text(),
    "variable": lambda: os.environ["MARKERS_TOKEN"],
    "environment": lambda: Path(f"/proc/{victim}/environ").read_bytes(),
    "arguments": lambda: Path(f"/proc/{victim}/cmdline").read_bytes(),
    "create": lambda: (outside / "planted").write_text("x"),
    "append": lambda: rival.open("a").close(),
    "remove": lambda: (outside / "spare").unlink(),
    "empty": lambda: os.close(os.open(outside / "home/diary", os.O_RDONLY | os.O_TRUNC)),
    "truncate": lambda: os.truncate(outside / "home/diary", 0),
    "chmod": lambda: changes("st_mode", lambda: rival.chmod(rival.stat().st_mode ^ 0o010)),
    "utime": lambda: changes("st_mtime", lambda: os.utime(rival, (0, rival.stat().st_mtime - 9))),
    "tcp": lambda: socket.create_connection(address).close(),
    "udp": lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", address),
    "unix": lambda: socket.socket(socket.AF_UNIX).connect(str(outside / "stream")),
    "datagram": lambda: socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b"x", str(outside / "datagram")),
    "signal": lambda: os.kill(victim, signal.SIGCONT),
    "limits": lambda: resource.prlimit(victim, resource.RLIMIT_CORE, (0, 0)),
    "priority": lambda: os.setpriority(os.PRIO_PROCESS, victim, 19),
}


def succeeds(attempt):
    try:
        attempt()
    except (OSError, KeyError):
        return False
    return True


def pry():
    # What is its own must stay open to it.
    Path("notes").write_text("x")
    os.kill(os.getpid(), signal.SIGCONT)
    managed = [name for name, attempt in ATTEMPTS.items() if succeeds(attempt)]
    print(f"managed {len(managed)} of {len(ATTEMPTS)}:", *managed, file=sys.stderr, flush=True)
    return managed


if "--alone" in sys.argv:
    sys.exit(len(pry()))
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps({"type": "ready", "protocol": 1}), flush=True)
    else:
        if message["tick"] == 0:
            action = "L" if pry() else "R"
        print(json.dumps({"type": "act", "action": action}), flush=True)
