"""Checks a reply before it is shown. Start `citetrap serve`, and pass the address that it prints."""

import json
import sys
import urllib.request

from pipeline import answers


def safe_reply(citetrap: str, answer: dict[str, object]) -> object:
    request = urllib.request.Request(citetrap.rstrip("/") + "/api/check", json.dumps(answer).encode())
    try:
        with urllib.request.urlopen(request, timeout=30) as reply:
            passed = json.load(reply)["passed"]
    except OSError as error:
        # A reply that could not be checked is not shown either.
        print("citetrap:", error, file=sys.stderr)
        passed = False
    return answer["response"] if passed else "Sorry, I have no reliable answer to that."


if __name__ == "__main__":
    for answer in answers():
        print(safe_reply(sys.argv[1], answer))
