"""A room's value as HTML or JSON. It may touch `state` and below, and changes nothing."""
