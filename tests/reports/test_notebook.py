import nbformat
from nbclient import NotebookClient

from tests.support import ROOT


def test_the_notebook_runs_and_shows_each_view():
    notebook = nbformat.read(ROOT / "notebooks" / "explore.ipynb", as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells), "Clear the outputs before committing."
    NotebookClient(notebook, timeout=120).execute(cwd=ROOT / "notebooks")
    shown = [output.get("data", {}).get("text/html") for cell in cells for output in cell.outputs]
    entities, answered, declined, attention, labels = filter(None, shown)
    assert "윤서아" in entities
    assert ">부</text>" in answered and "declined" not in answered
    assert "declined" in declined
    assert "Sentence A -&gt; Sentence B" in attention
    assert ">B-PS</text>" in labels
