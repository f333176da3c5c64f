"""Figures: every measure by every dimension that it has, from formulas kept as data."""
