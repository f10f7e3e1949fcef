"""BattleScribe's catalogues, game systems and rosters: `.cat`, `.gst`, `.ros` and their zipped forms."""
