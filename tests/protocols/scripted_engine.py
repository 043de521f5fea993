"""A Hub engine that answers each command as a JSON script says.

The script maps a command to its replies. "!exit" ends the program, "!child" starts a process and
"!deaf" stops reading. What it hears, and the process numbers, go to the file `heard`.
"""

import json
import os
import subprocess
import sys
import time

script = {"hub": ["wait"], "init": ["ready"], "ping": ["pong"], "quit": ["!exit"]}
script |= json.loads(sys.argv[1])


def note(text):
    with open(sys.argv[2], "a") as heard:
        print(text, file=heard)


note(f"pid {os.getpid()}")
for line in sys.stdin:
    note(line.strip())
    for reply in script.get(line.split()[0], []):
        if reply == "!exit":
            print("out of cheese", file=sys.stderr)
            sys.exit(3)
        elif reply == "!child":
            sleeper = subprocess.Popen(
                [sys.executable, "-S", "-c", "import time; time.sleep(1000)"]
            )
            note(f"pid {sleeper.pid}")
        elif reply == "!deaf":
            time.sleep(1000)
        else:
            print(reply, flush=True)
