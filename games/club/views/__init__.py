"""The club’s HTTP door."""
