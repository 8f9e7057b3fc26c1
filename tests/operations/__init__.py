"""Running the server: starting, failing, backing up, and several processes."""
