"""Measures the figures in docs/. Run with `python run.py benchmark [PART...]`."""
