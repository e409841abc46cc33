"""What the command, the server and `annotate` share: loading, progress, and results as JSON."""
