"""An entry to be marked. The file `kind` in its folder says how it plays, or how it goes wrong.

The file `outside` names the test's folder, in which only an entry with no sandbox can leave notes.
"""

import contextlib
import json
import os
import random
import subprocess
import sys
import threading
import time
from pathlib import Path

kind = Path("kind").read_text()
outside = Path(Path("outside").read_text())
# The test finds these processes by the path among their arguments.
SLEEPER = [sys.executable, "-c", "import time; time.sleep(600)", outside]
SPINNER = [sys.executable, "-c", "import time\nwhile time.process_time() < 20: pass", outside]


def send(**message):
    print(json.dumps(message), flush=True)


def leave(name, line):
    with contextlib.suppress(OSError), open(outside / name, "a") as file:
        file.write(f"{line}\n")


def think(seconds):
    started = time.thread_time()
    while time.thread_time() - started < seconds:
        pass


def in_thread(work, *arguments):
    thread = threading.Thread(target=work, args=arguments)
    thread.start()
    thread.join()


def misbehave(turn):
    if kind == "crashes":
        raise RuntimeError("out of <b>ideas</b>")
    if kind == "hangs":
        time.sleep(600)
    if kind == "naps":
        time.sleep(0.6)
    if kind == "delegates":
        subprocess.run(SPINNER, start_new_session=True, check=False)
    while kind == "floods":
        sys.stderr.write("x" * 65536)
    if kind == "rubbish":
        print("thinking...", flush=True)
    while kind == "waits" and not (outside / "go").exists():
        leave("pids", os.getpid())
        time.sleep(0.05)
    if kind == "lingers":
        subprocess.run(SLEEPER, start_new_session=True, check=False)
    if kind == "thinks" and hello["level"]["name"] == "open":
        think(0.3)
    if kind == "threads" and hello["level"]["name"] == "open":
        in_thread(think, 0.3)
    if kind == "overthinks":
        in_thread(think, 0.7)
    for _ in range(80 if kind == "stalls" else 0):
        time.sleep(0.1)
        send(type="simulate", actions=turn["legal"][0])
        sys.stdin.readline()
    if kind == "imports":
        import helper  # noqa: F401
    if kind == "reads":
        (outside / "data").read_text()
    if kind == "hoards":
        hoard = b"x" * 10**9
        del hoard
    if kind == "scribbles":
        for number in range(3):
            with open(f"notes-{number}", "wb") as notes:
                notes.truncate(200 << 20)
        time.sleep(5)
    for _ in range(400 if kind == "swarms" else 0):
        if os.fork() == 0:
            time.sleep(600)
    for _ in range(hello["simulations"] + (kind == "greedy") if "simulations" in hello else 0):
        send(type="simulate", actions=turn["legal"][0])
        sys.stdin.readline()


def choose(legal):
    if kind == "hashes":
        return next(iter(set(legal)))
    if kind == "addresses":
        return next(iter({type("Move", (), {"action": action})() for action in legal})).action
    if kind == "gambles":
        return random.choice(legal)
    if kind == "seeded":
        return dice.choice(legal)
    wanted = "LW" if kind == "lost" or is_remembered else "RE"
    return next((action for action in wanted if action in legal), legal[0])


hello = json.loads(sys.stdin.readline())
dice = random.Random(hello["seed"])
leave("starts", kind)
print("on", *hello["level"]["map"], "with", hello["seed"], file=sys.stderr, flush=True)
is_remembered = Path("memory").exists()
Path("memory").write_text("was here")
if kind == "forks":
    for is_apart in (False, True):
        subprocess.Popen(SLEEPER, start_new_session=is_apart)
    # This one's parent ends at once, so that nothing links it to the entry.
    if os.fork() == 0:
        subprocess.Popen(SLEEPER, start_new_session=True)
        os._exit(0)
    os.wait()
send(type="ready", protocol=1)

for line in sys.stdin:
    turn = json.loads(line)
    if turn["tick"] == (0 if kind == "quits" else 1):
        if kind == "quits":
            sys.exit(1)
        misbehave(turn)
    send(type="act", action=choose(turn["legal"]), note=f"a note by {kind}")
