"""Playing a fight thousands of times, with the same rule functions as the table."""
