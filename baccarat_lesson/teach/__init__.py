"""Questions, misconceptions, practice, exercises and the record. Data, never markup."""
