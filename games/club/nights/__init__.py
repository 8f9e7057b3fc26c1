"""Running a night: joining, seating, rounds and the bell. It may touch `results` and `rooms`."""
