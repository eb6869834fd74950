"""Thin views. Python draws each one as HTML; view.js handles keys, focus and timing."""
