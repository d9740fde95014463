"""The main window: toolbar, alerts, palette, docking and layouts."""
