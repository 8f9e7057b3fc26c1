"""The HTTP door. Views parse, call `actions` or `rooms`, and send what `screens` gives them."""
