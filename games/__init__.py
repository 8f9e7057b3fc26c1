"""The product, in folders that are layers. `docs/architecture.md` has the map."""
