"""Tables, pages and pictures of results."""

from .answer_plot import plot_answer
from .attention_plots import plot_attention, plot_label_attention
from .pictures import Picture

__all__ = ["Picture", "plot_answer", "plot_attention", "plot_label_attention"]
