// Snapshots as bytes.
#include "base/float_mode.hpp"
#include "snapshot/data.hpp"
#include "snapshot/envelope.hpp"
#include "snapshot/fields.hpp"
#include "solver/budget.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace carom {
namespace detail::snapshot_file {
namespace {

// What each byte adds to a checksum when it is followed by 0 to 7 others.
using CrcTables = std::array<std::array<std::uint32_t, 256>, 8>;

// Not constexpr, which would put them in the npm package's download.
CrcTables make_crc_tables() {
    CrcTables tables{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t rest = byte;
        for (auto& table : tables) {
            for (int bit = 0; bit < 8; ++bit) {
                rest = (rest >> 1U) ^ ((rest & 1U) != 0 ? 0xEDB88320U : 0U);
            }
            table[byte] = rest;
        }
    }
    return tables;
}

// The CRC-32 of zlib and PNG, eight bytes at a time (Kounavis and Berry, 2005). It is written out so that the engine
// depends on nothing.
std::uint32_t checksum_of(std::string_view bytes) {
    static const CrcTables tables = make_crc_tables();
    std::uint32_t crc = ~0U;
    const auto term = [&](std::size_t i, std::uint32_t carried, std::size_t followers) {
        return tables[followers][(carried ^ static_cast<unsigned char>(bytes[i])) & 0xFFU];
    };
    for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
        crc = (term(4, 0, 3) ^ term(5, 0, 2) ^ term(6, 0, 1) ^ term(7, 0, 0)) ^
              (term(0, crc, 7) ^ term(1, crc >> 8U, 6) ^ term(2, crc >> 16U, 5) ^ term(3, crc >> 24U, 4));
    }
    for (; !bytes.empty(); bytes.remove_prefix(1)) {
        crc = term(0, crc, 0) ^ (crc >> 8U);
    }
    return ~crc;
}

Error damaged(const std::string& cause) { return {ErrorCode::bad_file, "the snapshot is damaged: " + cause}; }

std::optional<Error> check_envelope(std::string_view file) {
    if (!Snapshot::is_encoded(file)) {
        return Error{ErrorCode::bad_file, "this is not a snapshot"};
    }
    if (file.size() < header_size + checksum_size) {
        return damaged("it is cut short within its header");
    }
    if (!file.starts_with(signature)) {
        return damaged("its signature has changed, as happens when a file is copied as text");
    }
    std::uint32_t version = 0;
    std::uint64_t size = 0;
    std::uint32_t checksum = 0;
    Reader(file, signature.size())(version, size);
    Reader(file, file.size() - checksum_size)(checksum);

    if (const std::uint64_t found = file.size() - header_size - checksum_size; found != size) {
        return damaged(std::string(found < size ? "it is cut short" : "it is too long") + ", with " +
                       std::to_string(found) + " bytes of content in place of " + std::to_string(size));
    }
    if (checksum != checksum_of(file.substr(0, file.size() - checksum_size))) {
        return damaged("its checksum does not match");
    }
    if (version > format_version) {
        return Error{ErrorCode::bad_file, "the snapshot is from a newer carom: its format is version " +
                                              std::to_string(version) + ", and this carom reads up to version " +
                                              std::to_string(format_version)};
    }
    return version == 0 ? std::optional(damaged("its version is 0")) : std::nullopt;
}

// Version 1 said how often a body's substeps were doubled. Its other new fields keep their defaults.
void migrate_from_version_1(SavedWorld& world) {
    for (SavedBody& body : world.bodies) {
        if (body.substep_doublings != 0) {
            const double substeps = std::ldexp(world.def.substeps, body.substep_doublings);
            body.node.wanted_substeps =
                static_cast<std::uint8_t>(std::clamp<double>(substeps, 0, most_adaptive_substeps));
        }
    }
}

}  // namespace

std::string wrap(std::string_view content, std::uint32_t version) {
    std::uint64_t size = content.size();
    Writer file;
    file.bytes.reserve(header_size + content.size() + checksum_size);
    file.bytes += signature;
    file(version, size);
    file.bytes += content;
    std::uint32_t checksum = checksum_of(file.bytes);
    file(checksum);
    return std::move(file.bytes);
}

}  // namespace detail::snapshot_file

bool Snapshot::is_encoded(std::string_view bytes) {
    // Without the line end, so that decode can say what happened to it.
    constexpr std::string_view signature = detail::snapshot_file::signature;
    return bytes.starts_with(signature.substr(0, signature.find('\r')));
}

std::string Snapshot::encode() const {
    namespace format = detail::snapshot_file;
    if (empty()) {
        return {};
    }
    detail::State thawed;
    data_->state.thaw_into(thawed);
    format::SavedWorld world = format::capture(thawed);
    std::string extra = attachment;
    format::Writer content;
    content(world, extra);
    return format::wrap(content.bytes);
}

Result<Snapshot> Snapshot::decode(std::string_view bytes) {
    const detail::StandardFloatMode float_mode;
    namespace format = detail::snapshot_file;
    if (std::optional<Error> error = format::check_envelope(bytes)) {
        return std::move(*error);
    }
    Snapshot snapshot;
    format::SavedWorld world;
    format::Reader content(bytes.substr(0, bytes.size() - format::checksum_size), format::header_size);
    format::Reader(bytes, format::signature.size())(content.version);
    content(world, snapshot.attachment);
    if (!content.require(content.left() == 0, "the last record ends too soon")) {
        return format::damaged(*content.failure());
    }
    if (content.version == 1) {
        format::migrate_from_version_1(world);
    }
    Result<detail::FrozenState> state = format::rebuild(std::move(world));
    if (!state) {
        return format::damaged(state.error().message);
    }
    snapshot.data_ = std::make_unique<Data>(Data{{}, *state, nullptr, nullptr});
    return snapshot;
}

}  // namespace carom
