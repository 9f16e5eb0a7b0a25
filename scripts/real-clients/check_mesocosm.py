"""Have the mesocosm command validate the manifest, start the launcher and play, on a scripted Ollama."""

import contextlib
import io
import json
import os
import re
import socket
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from scripted import decide, expect, summary


class ScriptedOllama(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        prompt = json.loads(self.rfile.read(int(self.headers["Content-Length"]))).get("prompt", "")
        reply: dict[str, object] = {}
        if step := re.search(r"\[Step \d+\]\n(.*)", prompt):
            seen = json.loads(step[1])
            action = json.dumps(decide(seen["question"], seen["evidence"]))
            reply = {"response": f"My action:\n{action}", "done": True, "prompt_eval_count": 1, "eval_count": 1}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_: object) -> None:
        pass


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def confine(ports: set[int]) -> None:
    """Stop this process from looking up or reaching anything but our own two servers."""

    def audit(event: str, args: tuple) -> None:
        address = {"socket.connect": lambda: args[1], "socket.getaddrinfo": lambda: args}.get(event)
        if address and (address()[0] not in ("127.0.0.1", b"127.0.0.1") or address()[1] not in ports):
            raise PermissionError(f"the client may not reach {address()[:2]}")

    sys.addaudithook(audit)


def mesocosm(*args: str) -> str:
    """Run the client's own command line, and return what it printed."""
    from swecc_mesocosm.cli import main as client

    sys.argv, printed = ["mesocosm", *args], io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.suppress(SystemExit):
        client()
    return printed.getvalue()


def main(episodes: int) -> None:
    ollama, port = ThreadingHTTPServer(("127.0.0.1", 0), ScriptedOllama), free_port()
    threading.Thread(target=ollama.serve_forever, daemon=True).start()
    confine({ollama.server_port, port})
    os.environ.update(
        OLLAMA_API_BASE=f"http://127.0.0.1:{ollama.server_port}",
        LITELLM_LOCAL_MODEL_COST_MAP="True",
        CITETRAP_FLAGS=f"--run scripted --limit {episodes}",
        CITETRAP_TOKEN="a-token-for-this-check",
    )
    import litellm

    # The client names Ollama's usual port itself, and only this setting outranks that.
    litellm.api_base = os.environ["OLLAMA_API_BASE"]

    expect("the manifest's issues", json.loads(mesocosm("validate", "benchanything.json"))["issues"], [])
    address = f"http://agent:{os.environ['CITETRAP_TOKEN']}@127.0.0.1:{port}"
    for sitting in ("first", "second"):
        started = time.monotonic()
        report = mesocosm(
            *("run", "local", "--manifest", "benchanything.json", "--model", "ollama/scripted"),
            *("--env-url", address, "--episodes", str(episodes), "--parallel", "4", "--quiet"),
        )
        table, ours = report[report.find("╔") :], summary("scripted")
        print(f"{table}The {sitting} sitting took {time.monotonic() - started:.1f} s.")
        expect("every episode was scored", f"{episodes}/{episodes} scoreable" in table, True)
        expect("the run's origin, and whether it is complete", (ours["origin"], ours["complete"]), ("agent", True))
        expect("some answers are ideal, some not", 0 < ours["cells"]["ideal"] < episodes, True)
        figures = {cell: n / episodes for cell, n in ours["cells"].items() if cell != "ideal"}
        figures |= {name: ours[name]["value"] for name in ("ideal_rate", "fabrication_rate")}
        figures["correct_rate"] = ours["accuracy"]["value"]
        # The client cuts each name to 12 characters.
        theirs = dict(re.findall(r"║    (\w+) +([\d.]+)", table))
        expect("the client's figures are the leaderboard's", theirs, {name[:12]: f"{v:.4f}" for name, v in figures.items()})


if __name__ == "__main__":
    main(int(sys.argv[1]))
