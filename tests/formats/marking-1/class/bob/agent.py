import json
import sys

for line in sys.stdin:
    is_greeting = json.loads(line)["type"] == "hello"
    reply = {"type": "ready", "protocol": 1} if is_greeting else {"type": "act", "action": "L"}
    print(json.dumps(reply), flush=True)
