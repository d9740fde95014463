"""Characters as stat blocks, read by their labels and values from the blocks of a document.

Each step feeds the next: `lines` mends cut words, `tables` flattens tables, `label_search` finds the labels,
`fragments` gives each its value, `splitting` parts the characters at the titles that `title_choice` picks,
`bystanders` ends a block at someone with no figures, and `stat_cells` makes each a row for the spreadsheet's `Columns`.
`reading` runs them all, and `figures` finds what looks like a stat block and made nobody.
"""
