"""An agent that plays two good moves and then goes wrong in the way that its argument names."""

import json
import os
import random
import subprocess
import sys
import time

fault = sys.argv[1]


def send(**message):
    print(json.dumps(message), flush=True)


def leave_pids(*pids):
    with open("pids", "a") as file:
        file.write("".join(f"{pid}\n" for pid in pids))


if fault == "mute":
    time.sleep(600)
if fault == "deaf":
    send(type="ready", protocol=1)
    while True:
        send(type="act", action="N")

hello = json.loads(sys.stdin.readline())
declared = [{"name": "x", "default": 5, "min": 0, "max": 1}] if fault == "declares-badly" else []
send(type="ready", protocol=2 if fault == "future" else 1, parameters=declared)

for line in sys.stdin:
    turn = json.loads(line)
    if fault in ("stubborn", "fickle"):
        send(type="act", action=turn["legal"][hello["seed"] % 2 if fault == "fickle" else 0])
        continue
    if fault == "erratic":
        send(type="act", action=random.choice(turn["legal"]))
        continue
    if fault == "always-says":
        print(sys.argv[2], flush=True)
        continue
    if fault == "tells":
        send(type="simulate", actions="NNNNNNNN")
        with open("heard", "a") as file:
            file.write(json.dumps([hello, turn, json.loads(sys.stdin.readline())]) + "\n")
    elif turn["tick"] >= 2:
        print("last words", file=sys.stderr, flush=True)
        if fault == "crashes":
            raise RuntimeError("out of ideas")
        if fault in ("hangs", "leaves-a-child"):
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
            leave_pids(os.getpid(), child.pid)
            if fault == "hangs":
                time.sleep(600)
            sys.exit(3)
        if fault == "waits":
            leave_pids(os.getpid())
            while not os.path.exists("go"):
                time.sleep(0.01)
        if fault == "slow":
            time.sleep(0.3)
        if fault == "junk":
            print("thinking...", flush=True)
        while fault == "endless-line":
            sys.stdout.write("x" * 65536)
        while fault == "floods":
            sys.stderr.write("last words\n" * 6000)
        if fault == "illegal":
            send(type="act", action="Z")
        if fault == "says":
            print(sys.argv[2], flush=True)
    send(type="act", action="N", values={"N": 1.5}, paint={"path": [[1, 1], [2, 1]]}, note="resting")
