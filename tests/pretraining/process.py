"""One process under torchrun. It notes what it reads and learns, then resumes a copy of the run."""

import json
import os
import shutil
import sys
from pathlib import Path
from unittest.mock import patch

from accelerate import PartialState

from spacy_korqa.training.pretraining.objectives import MaskedLM
from tests.pretraining.made_up import korqa

seen = {"rows": [], "weights": []}
forward = MaskedLM.forward


def watched(model, **batch):
    seen["rows"].append(batch["originals"].tolist())
    seen["weights"].append(sum(weight.sum().item() for weight in model.parameters()))
    if len(seen["rows"]) == 4 and os.environ["RANK"] == "0":
        shutil.copytree("out", "resumed")
    return forward(model, **batch)


with (
    patch.object(MaskedLM, "forward", watched),
    patch.object(PartialState, "destroy_process_group"),
):
    korqa(sys.argv[1])
Path(f"process-{os.environ['RANK']}.json").write_text(json.dumps(seen))
korqa(sys.argv[1].replace(" out ", " resumed "))
