"""Yes and no: check a question or a claim against the clause that fits it best."""
