"""The command line: each command parses its options and calls the public function of its name."""
