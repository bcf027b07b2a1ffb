"""An agent that wants what its arguments name, and writes down all that it hears."""

import json
import os
import sys

with open("heard", "a") as heard:
    for line in sys.stdin:
        message = json.loads(line)
        print(json.dumps({**message, "pid": os.getpid()}), file=heard)
        if message["type"] == "hello":
            print(json.dumps({"type": "ready", "protocol": 1.0, "wants": sys.argv[1:]}), flush=True)
        elif message["type"] == "turn":
            print(json.dumps({"type": "act", "action": message["legal"][0]}), flush=True)
