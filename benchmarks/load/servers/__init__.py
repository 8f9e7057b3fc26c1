"""The three servers that are driven: this one, the peer and the floor."""
