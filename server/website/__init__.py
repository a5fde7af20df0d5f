"""What a web port serves over HTTP: the page's files, and downloads of stored games."""
