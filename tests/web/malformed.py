"""Messages that are no move, to be sent through both doors."""

BAD_BODIES = [
    b"",
    b"[]",
    b"null",
    b"\xff\xfe{",
    b"[" * 4000,
    b'{"action": "fly"}',
    b'{"action": ["roll"]}',
    b'{"action": "roll"}',
    b'{"action": "roll", "player": 1e400, "step": 0}',
    b'{"action": "roll", "player": 99999999999999999999999, "step": 0}',
    b'{"action": "roll", "player": true, "step": NaN}',
    b'{"action": "roll", "player": 1, "step": 0, "held": [0, 0]}',
    b'{"action": "roll", "player": 1, "step": 0, "held": [5]}',
    b'{"action": "roll", "player": 1, "step": 0, "held": [[]]}',
    b'{"action": "add_seat", "name": "\\ud800"}',
    b'{"action": "add_seat", "name": "\\u0000"}',
    b'{"\\ud800": 1}',
]
