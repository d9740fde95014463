"""The log: what happened, in the order that it did."""
