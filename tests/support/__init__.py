"""What the tests, the vector replay and the benchmark share."""
