"""The theme, and the parts that several panels use. None of them changes a campaign."""
