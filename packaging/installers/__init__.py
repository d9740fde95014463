"""Builds what a GM downloads. docs/packaging.md gives the overview."""
