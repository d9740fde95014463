"""Cards, sheets and the log on paper."""
