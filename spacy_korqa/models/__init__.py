"""Architectures, and the two runtimes behind them."""
