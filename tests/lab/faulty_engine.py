"""A Hub engine that misbehaves in the way its argument names."""

import subprocess
import sys
import time

fault = sys.argv[1]
for line in sys.stdin:
    command = line.split()[0]
    if fault == "mute":
        continue
    if fault == "listen":
        with open(sys.argv[2], "a") as heard:
            heard.write(line)
        if command == "hub":
            print("param name=book value=true type=bool\nparam name=bb-size value=6 type=int")
    if command in ("hub", "init"):
        print({"hub": "wait", "init": "ready"}[command], flush=True)
    elif command == "go":
        if fault == "crash":
            sys.exit(3)
        if fault == "hang":
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(1000)"])
            if sys.argv[2:]:
                with open(sys.argv[2], "a") as pids:
                    print(child.pid, file=pids)
            time.sleep(100)
        while fault == "flood":
            print("info " + "x" * 1000)
        print("done move=1-2" if fault == "illegal" else "done", flush=True)
