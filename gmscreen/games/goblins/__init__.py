"""Les 13 Reliques at the table: its rules applied to a campaign."""

from gmscreen.campaign.draft import Draft
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.sheet import Sheet

GoblinDraft = Draft[Sheet, Rules]
