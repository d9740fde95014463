"""Import and export in the window: the preview, dropped files and the clipboard."""
