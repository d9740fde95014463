"""Kosmos at the table: its rules applied to a campaign."""

from gmscreen.campaign.draft import Draft
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Sheet

KosmosDraft = Draft[Sheet, Rules]
