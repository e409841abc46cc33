"""What the command, the server and `annotate` share: loading a pipeline, and results as JSON."""
