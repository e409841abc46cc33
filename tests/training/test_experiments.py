import re
import shlex

import pytest
from weasel.util import load_project_config, parse_config_overrides

from tests.support import ROOT

COMMANDS = [
    shlex.split(command, comments=True)
    for page in ("encoders.md", "transfer.md")
    for command in re.findall(
        r"^spacy project run (.*)",
        (ROOT / "docs" / page).read_text("utf-8").replace("\\\n", ""),
        re.MULTILINE,
    )
]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
def test_a_documented_command_passes_its_values_on(command, tmp_path):
    name, folder, *options = command
    overrides = parse_config_overrides([*options, "--vars.work", str(tmp_path)])
    project = load_project_config(ROOT / folder, overrides=overrides)
    steps = project["workflows"][name]
    scripts = [each["script"] for each in project["commands"] if each["name"] in steps]
    words = {word for script in scripts for line in script for word in shlex.split(line)}
    assert str(tmp_path) in " ".join(words)
    assert set(options[1::2]) <= words
