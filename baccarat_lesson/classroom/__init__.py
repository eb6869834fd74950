"""For teachers: hand-ins, rosters and gradebooks."""
