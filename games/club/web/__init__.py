"""The club's HTTP and sockets: parse, call, answer. It may touch all of the club."""
