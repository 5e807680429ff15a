"""Files, folders, archives and encodings. Nothing here knows about games."""
