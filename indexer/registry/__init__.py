"""What a plugin is: the record, its identity and verdict, and parsing the feed and catalogues."""
