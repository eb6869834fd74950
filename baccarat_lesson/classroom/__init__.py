"""For teachers: hand-ins, marks, rosters, reports and worksheets. Nobody's code is ever run."""
