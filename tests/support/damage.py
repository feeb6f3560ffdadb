"""Ways to damage a platform's stored files."""


def file_of(platform, version, name):
    (path,) = platform.data.glob(f"blobs/*/versions/{version}/{name}*")
    return path


def flip(path):
    """Changes one byte in the middle. Twice undoes it."""
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


def cut(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def remove(path):
    path.unlink()
