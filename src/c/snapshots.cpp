// Snapshots in memory, and hashes.
#include "c/forward.hpp"

namespace carom::detail::c_api {
namespace {

std::string_view view_of(const std::uint8_t* bytes, std::size_t count) {
    return {reinterpret_cast<const char*>(bytes), count};
}

}  // namespace
}  // namespace carom::detail::c_api

using namespace carom;
using namespace carom::detail::c_api;

carom_status carom_snapshot_create(carom_snapshot** snapshot) {
    return create_handle(__func__, snapshot, std::make_unique<carom_snapshot>);
}

carom_status carom_snapshot_destroy(carom_snapshot* snapshot) {
    delete snapshot;
    return CAROM_OK;
}

carom_status carom_snapshot_copy(carom_snapshot* into, const carom_snapshot* from) {
    return run(__func__, [&] {
        if (present(into, "into") && present(from, "from")) {
            into->cpp = from->cpp;
        }
    });
}

carom_status carom_snapshot_is_empty(const carom_snapshot* snapshot, bool* empty) {
    return compute(__func__, one(empty), [&] { return present(snapshot, "the snapshot") && snapshot->cpp.empty(); });
}

carom_status carom_world_snapshot(const carom_world* world, carom_snapshot* into) {
    return tell(__func__, world,
                [&](const World& self) { return present(into, "the snapshot") && self.snapshot(into->cpp); });
}

carom_status carom_world_restore(carom_world* world, const carom_snapshot* snapshot) {
    return tell(__func__, world,
                [&](World& self) { return present(snapshot, "the snapshot") && self.restore(snapshot->cpp); });
}

carom_status carom_world_get_state_hash(const carom_world* world, uint64_t* hash) {
    return ask(__func__, world, one(hash), CAROM_METHOD(state_hash));
}

carom_status carom_world_first_difference(const carom_world* world, const carom_world* other, carom_body_id* body,
                                          char* text, size_t capacity, size_t* length) {
    return ask(__func__, world, Both<One<carom_body_id>, Text>{one(body), {text, capacity, length}},
               [&](const World& self) {
                   return present(other, "the other world") ? first_difference(self, other->cpp).value_or(Difference{})
                                                            : Difference{};
               });
}

carom_status carom_snapshot_set_attachment(carom_snapshot* snapshot, const uint8_t* bytes, size_t count) {
    return run(__func__, [&] {
        if (present(snapshot, "the snapshot") && is_array(bytes, count, "bytes")) {
            snapshot->cpp.attachment = view_of(bytes, count);
        }
    });
}

carom_status carom_snapshot_get_attachment(const carom_snapshot* snapshot, uint8_t* bytes, size_t capacity,
                                           size_t* count) {
    return compute(__func__, list(bytes, capacity, count),
                   [&] { return present(snapshot, "the snapshot") ? std::string_view(snapshot->cpp.attachment) : ""; });
}

carom_status carom_snapshot_encode(const carom_snapshot* snapshot, uint8_t* bytes, size_t capacity, size_t* count) {
    return compute(__func__, list(bytes, capacity, count), [&] {
        const bool is_filled =
            present(snapshot, "the snapshot") && require(!snapshot->cpp.empty(), "the snapshot is empty");
        return is_filled ? snapshot->cpp.encode() : "";
    });
}

carom_status carom_snapshot_decode(carom_snapshot* into, const uint8_t* bytes, size_t count) {
    return run(__func__, [&] {
        if (present(into, "the snapshot") && is_array(bytes, count, "bytes")) {
            take(Snapshot::decode(view_of(bytes, count)), into->cpp);
        }
    });
}

carom_status carom_snapshot_is_encoded(const uint8_t* bytes, size_t count, bool* encoded) {
    return compute(__func__, one(encoded),
                   [&] { return is_array(bytes, count, "bytes") && Snapshot::is_encoded(view_of(bytes, count)); });
}
