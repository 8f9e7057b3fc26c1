"""Club nights: members, rounds of tables and standings, on top of ordinary rooms."""
