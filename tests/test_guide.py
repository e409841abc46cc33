"""Follow docs/guide.md to the letter."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support import ROOT, python


def test_the_guide_ends_in_an_installed_pipeline(tmp_path):
    guide = (ROOT / "docs" / "guide.md").read_text("utf-8")
    for folder in ("assets", "configs"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    site = str(tmp_path / "site")
    env = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PIP_TARGET": site,
        "PIP_NO_DEPS": "1",
    }
    commands = "".join(re.findall(r"```sh\n(.*?)```", guide, re.DOTALL))
    subprocess.run(["sh", "-ec", commands], cwd=tmp_path, env=env, check=True)
    assert "PRODUCT" in (tmp_path / "metrics" / "products.html").read_text("utf-8")

    [program] = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    printed = python("-c", program, cwd=site).stdout
    assert f"# {printed}" == program.splitlines(keepends=True)[-1]
