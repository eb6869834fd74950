"""Exact odds and simulation, derived from the rules. The only NumPy, besides the charts."""
