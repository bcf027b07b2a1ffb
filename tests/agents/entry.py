"""An entry to be marked. The file `kind` in its folder says how it plays, or how it goes wrong."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

kind = Path("kind").read_text()
SLEEPER = [sys.executable, "-c", "import time; time.sleep(600)"]
SPINNER = [sys.executable, "-c", "import time\nwhile time.process_time() < 20: pass"]


def send(**message):
    print(json.dumps(message), flush=True)


def leave(name, line):
    with open(name, "a") as file:
        file.write(f"{line}\n")


hello = json.loads(sys.stdin.readline())
leave("starts", hello["level"]["name"])
print("on", *hello["level"]["map"], file=sys.stderr, flush=True)
if kind == "forks":
    for is_apart in (False, True):
        leave("../../pids", subprocess.Popen(SLEEPER, start_new_session=is_apart).pid)
    # This one's parent ends at once, so that nothing links it to the entry.
    if os.fork() == 0:
        leave("../../pids", subprocess.Popen(SLEEPER, start_new_session=True).pid)
        os._exit(0)
    os.wait()
send(type="ready", protocol=1)

for line in sys.stdin:
    turn = json.loads(line)
    if turn["tick"] == 1:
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
        while kind == "waits" and not os.path.exists("../../go"):
            leave("../../pids", os.getpid())
            time.sleep(0.05)
        for _ in range(hello["simulations"] + (kind == "greedy") if "simulations" in hello else 0):
            send(type="simulate", actions=turn["legal"][0])
            sys.stdin.readline()
    wanted = "L" if kind == "lost" else "R"
    send(type="act", action=wanted if wanted in turn["legal"] else turn["legal"][0])
