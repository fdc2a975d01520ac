import pytest


@pytest.fixture(scope="session")
def mutated():
    """Damage bytes in one to three places: cut, doubled, or overwritten with what readers look for."""

    def mutate(data, rng):
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(data) + 1)
            end = start + rng.choice([0, 1, 1, 5, 30])
            telling = bytes([rng.choice(b'\t\n\r \\<>|"-._:#019*\x00\xff')])
            data = data[:start] + rng.choice([b"", data[start:end] * 2, telling, telling]) + data[end:]
        return data

    return mutate
