"""Drops three balls on a floor, through ctypes alone: python3 drop.py path/to/libcarom.so"""

import ctypes
import sys
from ctypes import POINTER, Structure, byref, c_bool, c_float, c_int32, c_int64, c_size_t, c_uint64, c_void_p, sizeof

BODY_FIXED, BODY_DYNAMIC = 0, 2
GEOMETRY_CIRCLE, GEOMETRY_BOX = 0, 1
SCOPE_BODY = 1

Id = c_uint64  # Each id is a struct of one such number, and is passed as one.


class Vec2(Structure):
    _fields_ = [("x", c_float), ("y", c_float)]


# A binding may end a struct early, at a multiple of 8 bytes. The fields that it leaves out take their defaults.
class BodyDef(Structure):
    _fields_ = [("size", c_size_t), ("name", ctypes.c_char_p), ("tag", c_int64), ("user_data", c_uint64)]
    _fields_ += [("type", c_int32), ("position", Vec2), ("angle", c_float)]


class Geometry(Structure):
    _fields_ = [("size", c_size_t), ("type", c_int32), ("radius", c_float), ("width", c_float), ("height", c_float)]


class ContactSide(Structure):
    _fields_ = [("body", Id), ("shape", Id), ("tag", c_int64), ("body_data", c_uint64), ("shape_data", c_uint64)]


class Contact(Structure):
    _fields_ = [("a", ContactSide), ("b", ContactSide)]


Begin = ctypes.CFUNCTYPE(c_bool, c_void_p, c_void_p, POINTER(Contact))


class ListenerDef(Structure):
    _fields_ = [("size", c_size_t), ("scope", c_int32), ("group", c_int32), ("bodies", Id * 2), ("shapes", Id * 2)]
    _fields_ += [("tags", c_int64 * 2), ("layers", c_uint64 * 2), ("owner", Id), ("context", c_void_p)]
    _fields_ += [("begin", Begin)]


library = ctypes.CDLL(sys.argv[1])
library.carom_error_message.restype = ctypes.c_char_p


def call(name: str, *arguments: object) -> None:
    """Each argument is a ctypes value, or None for a null pointer."""
    if library[f"carom_{name}"](*arguments) != 0:
        raise RuntimeError(library.carom_error_message().decode())


def add(world: c_void_p, body_def: BodyDef, geometry: Geometry) -> Id:
    body_def.size, geometry.size = sizeof(body_def), sizeof(geometry)
    body = Id()
    call("body_create", world, byref(body_def), byref(body))
    call("shape_create", world, body, byref(geometry), None, None)
    return body


def on_begin(_context: int | None, _world: int, contact: "ctypes._Pointer[Contact]") -> bool:
    print(f"ball {contact.contents.b.tag} lands")
    return True


def main() -> None:
    world = c_void_p()
    call("world_create", None, byref(world))
    floor = add(world, BodyDef(type=BODY_FIXED, position=Vec2(0, -1)), Geometry(type=GEOMETRY_BOX, width=20, height=2))
    balls = (Id * 3)()
    for n in range(len(balls)):
        ball = BodyDef(type=BODY_DYNAMIC, position=Vec2(3 * n, 5 - n), tag=n)
        balls[n] = add(world, ball, Geometry(type=GEOMETRY_CIRCLE, radius=0.25 * (n + 1)))

    # This keeps the callback alive for as long as the world needs it.
    listener = ListenerDef(size=sizeof(ListenerDef), scope=SCOPE_BODY, bodies=(floor, 0), begin=Begin(on_begin))
    call("listener_create", world, byref(listener), None)
    for _ in range(120):
        call("world_step", world, c_float(1 / 60))

    positions = (Vec2 * len(balls))()
    call("bodies_get_poses", world, balls, c_size_t(len(balls)), positions, None, None)
    print("they rest at", *(f"{position.y:.2f}" for position in positions))

    try:
        call("world_step", world, c_float(-1))
    except RuntimeError as error:
        print(error)
    call("world_destroy", world)


if __name__ == "__main__":
    main()
