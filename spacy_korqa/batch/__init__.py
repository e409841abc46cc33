"""Annotate files of rows, in one process or on Ray."""

import os

# Once imported, ONNX Runtime would report to Microsoft, from here and from each of Ray's workers.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
