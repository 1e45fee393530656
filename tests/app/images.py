"""Readers for the pictures that the tests look at, with nothing but the standard library."""

import io
import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass

Color = tuple[int, int, int]


@dataclass
class Image:
    width: int
    height: int
    rgb: bytes

    def at(self, x: float, y: float) -> Color:
        start = 3 * (int(y) * self.width + int(x))
        red, green, blue = self.rgb[start : start + 3]
        return red, green, blue

    def box_of(self, wanted: Callable[[Color], bool], step: int = 1) -> tuple[int, int, int, int] | None:
        """Left, top, right and bottom of the pixels that are wanted."""
        found = [
            (x, y) for y in range(0, self.height, step) for x in range(0, self.width, step) if wanted(self.at(x, y))
        ]
        if not found:
            return None
        return min(x for x, _ in found), found[0][1], max(x for x, _ in found) + 1, found[-1][1] + 1

    def cropped(self, width: int, height: int) -> "Image":
        rows = (self.rgb[3 * y * self.width : 3 * (y * self.width + width)] for y in range(height))
        return Image(width, height, b"".join(rows))


def is_vivid(color: Color) -> bool:
    """True of moving bodies, and not of the background, scenery or text."""
    return max(color) - min(color) > 45


def read_png(data: bytes) -> Image:
    assert data[:8] == b"\x89PNG\r\n\x1a\n"
    width, height, depth, kind = struct.unpack(">IIBB", data[16:26])
    assert (depth, kind) == (8, 2)
    packed, place = b"", 8
    while place < len(data):
        size, name = struct.unpack_from(">I4s", data, place)
        packed += data[place + 8 : place + 8 + size] if name == b"IDAT" else b""
        place += size + 12
    stream = io.BytesIO(zlib.decompress(packed))
    rgb, above = bytearray(), bytearray(3 * width + 3)
    for _ in range(height):
        method = stream.read(1)[0]
        row = bytearray(3) + stream.read(3 * width)
        for i in range(3, len(row)):
            left, up, corner = row[i - 3], above[i], above[i - 3]
            if method == 4:
                guess = min((left, up, corner), key=lambda value: abs(left + up - corner - value))
            else:
                guess = (0, left, up, (left + up) // 2)[method]
            row[i] = (row[i] + guess) % 256
        rgb += row[3:]
        above = row
    return Image(width, height, bytes(rgb))


def unpack_lzw(data: bytes, literal_bits: int) -> bytes:
    clear = 1 << literal_bits
    literals = [bytes([value]) for value in range(clear)] + [b"", b""]
    bits, table, previous, output = int.from_bytes(data, "little"), literals[:], b"", bytearray()
    while True:
        size = min(12, len(table).bit_length())
        code, bits = bits & ((1 << size) - 1), bits >> size
        if code == clear + 1:
            return bytes(output)
        if code == clear:
            table, previous = literals[:], b""
            continue
        entry = table[code] if code < len(table) else previous + previous[:1]
        if previous:
            table.append(previous + entry[:1])
        output += entry
        previous = entry


def read_gif(data: bytes) -> list[tuple[Image, int]]:
    """Each frame as a player shows it, with its delay in centiseconds."""
    stream = io.BytesIO(data)
    signature, width, height, flags = struct.unpack("<6sHHBxx", stream.read(13))
    assert signature == b"GIF89a"
    palette = stream.read(3 * (2 << (flags & 7)))

    def blocks() -> bytes:
        return b"".join(iter(lambda: stream.read(stream.read(1)[0]), b""))

    screen, frames, delay, transparent = bytearray(3 * width * height), [], 0, None
    while (marker := stream.read(1)) != b";":
        if marker == b"!":
            label, content = stream.read(1), blocks()
            if label == b"\xf9":
                flags, delay, index = struct.unpack("<BHB", content)
                transparent = index if flags & 1 else None
            continue
        left, top, across, down, _, literal_bits = struct.unpack("<HHHHBB", stream.read(10))
        indices = unpack_lzw(blocks(), literal_bits)
        assert len(indices) == across * down
        for i, index in enumerate(indices):
            if index != transparent:
                start = 3 * ((top + i // across) * width + left + i % across)
                screen[start : start + 3] = palette[3 * index : 3 * index + 3]
        frames.append((Image(width, height, bytes(screen)), delay))
    return frames


def read_xwd(data: bytes) -> Image:
    """The screen of an Xvfb of depth 24."""
    header = struct.unpack_from(">25I", data)
    width, height, start = header[4], header[5], header[0] + 12 * header[19]
    pixels = data[start : start + 4 * width * height]
    rgb = bytearray(3 * width * height)
    rgb[0::3], rgb[1::3], rgb[2::3] = pixels[2::4], pixels[1::4], pixels[0::4]
    return Image(width, height, bytes(rgb))
