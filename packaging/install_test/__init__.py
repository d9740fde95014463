"""Installs what ships on clean machines and plays with it, as a GM would."""
