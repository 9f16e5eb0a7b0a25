import json
import subprocess

import pytest

from pipeline import answers


@pytest.mark.parametrize("answer", answers(), ids=lambda answer: answer["question"])
def test_every_claim_has_its_source(answer: dict[str, object]) -> None:
    checked = subprocess.run(["citetrap", "check"], input=json.dumps(answer), capture_output=True, encoding="utf-8", check=False)
    assert checked.returncode == 0, checked.stdout + checked.stderr
