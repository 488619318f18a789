"""Serial card readers: each wire protocol apart from its port, and the port that serves them."""
