"""The data folder: upgrades, backup and restore. It may touch the models, and no server."""
