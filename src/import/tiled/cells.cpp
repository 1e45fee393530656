#include "import/tiled/cells.hpp"

#include "import/fields.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <limits>

namespace carom::importing::tiled {
namespace {

using Bytes = std::vector<unsigned char>;
using Ids = std::vector<std::uint32_t>;

constexpr std::uint32_t flip_x_bit = 1U << 31;
constexpr std::uint32_t flip_y_bit = 1U << 30;
constexpr std::uint32_t flip_diagonal_bit = 1U << 29;
constexpr std::uint32_t turn_120_bit = 1U << 28;

Error bad(std::string message) { return {ErrorCode::bad_file, std::move(message)}; }

Error too_long() { return bad("the data unpacks to more tiles than the width and height say"); }

Result<Bytes> from_base64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Bytes bytes;
    std::uint32_t bits = 0;
    int count = 0;
    for (const char c : text) {
        if (const std::size_t digit = digits.find(c); digit != std::string_view::npos) {
            bits = bits << 6 | static_cast<std::uint32_t>(digit);
            count += 6;
        } else if (std::string_view("= \t\r\n").find(c) == std::string_view::npos) {
            return bad("the data is not base64");
        }
        if (count >= 8) {
            count -= 8;
            bytes.push_back(static_cast<unsigned char>(bits >> count));
        }
    }
    return bytes;
}

// Reads both zlib and gzip.
Result<Bytes> inflate_at_most(const Bytes& packed, std::size_t size) {
    constexpr int detect_header = 32;
    Bytes bytes(size + 1);
    z_stream stream{};
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = bytes.data();
    stream.avail_out = static_cast<uInt>(bytes.size());
    const bool finished =
        inflateInit2(&stream, MAX_WBITS + detect_header) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    const std::string cause = stream.msg != nullptr ? stream.msg : "it is cut short";
    bytes.resize(stream.total_out);
    inflateEnd(&stream);
    if (bytes.size() > size) {
        return too_long();
    }
    if (!finished) {
        return bad("the compressed data is damaged: " + cause);
    }
    return bytes;
}

Result<Bytes> unzstd_at_most(const Bytes& packed, std::size_t size) {
    Bytes bytes(size);
    const std::size_t written = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
    if (ZSTD_getErrorCode(written) == ZSTD_error_dstSize_tooSmall) {
        return too_long();
    }
    if (ZSTD_isError(written) != 0) {
        return bad(std::string("the compressed data is damaged: ") + ZSTD_getErrorName(written));
    }
    bytes.resize(written);
    return bytes;
}

Result<Ids> binary_ids(std::string_view text, std::string_view compression, std::size_t count) {
    Result<Bytes> bytes = from_base64(text);
    if (bytes && (compression == "zlib" || compression == "gzip")) {
        bytes = inflate_at_most(*bytes, 4 * count);
    } else if (bytes && compression == "zstd") {
        bytes = unzstd_at_most(*bytes, 4 * count);
    } else if (!compression.empty() && bytes) {
        return bad("the compression " + in_quotes(compression) + " is unknown: use zlib, gzip or zstd");
    }
    if (!bytes) {
        return bytes.error();
    }
    if (bytes->size() % 4 != 0) {
        return bad("the data ends in the middle of a tile");
    }
    Ids ids(bytes->size() / 4);
    for (std::size_t i = 0; i < bytes->size(); ++i) {
        ids[i / 4] |= std::uint32_t{(*bytes)[i]} << (8 * (i % 4));
    }
    return ids;
}

// Some tools write ids with a sign, so that a flipped one is negative.
std::optional<std::uint32_t> to_id(std::string_view text) {
    const auto id = to_integer(text);
    if (!id || *id < std::numeric_limits<std::int32_t>::min() || *id > std::numeric_limits<std::uint32_t>::max()) {
        return std::nullopt;
    }
    return static_cast<std::uint32_t>(*id);
}

Result<Ids> text_ids(std::string_view text) {
    constexpr std::string_view separators = ", \t\r\n";
    Ids ids;
    for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        const std::string_view word = text.substr(start, end - start);
        const auto id = to_id(word);
        if (!id) {
            return bad(in_quotes(word) + " is not a tile id");
        }
        ids.push_back(*id);
        start = text.find_first_not_of(separators, end);
    }
    return ids;
}

// One element or one quoted number for each tile.
Result<Ids> listed_ids(const Node& data) {
    Ids ids;
    for (const Node& tile : data.children) {
        if (tile.name == "tile" || data.kind == Node::Kind::list) {
            const std::string_view word = tile.name.empty() ? tile.text : tile.text_of("gid");
            const auto id = word.empty() && !tile.name.empty() ? 0 : to_id(word);
            if (!id) {
                return bad(in_quotes(word) + " is not a tile id");
            }
            ids.push_back(*id);
        }
    }
    return ids;
}

// `format` has the encoding and the compression.
Result<Ids> read_ids(const Node& data, const Node& format, std::size_t count) {
    const std::string_view encoding = format.text_of("encoding");
    if (encoding == "base64" && data.kind != Node::Kind::list) {
        return binary_ids(data.text, format.text_of("compression"), count);
    }
    if (!encoding.empty() && encoding != "csv" && encoding != "base64") {
        return bad("the encoding " + in_quotes(encoding) + " is unknown: use csv or base64");
    }
    return trim(data.text).empty() ? listed_ids(data) : text_ids(data.text);
}

}  // namespace

std::vector<Chunk> read_chunks(const Node& layer, bool infinite, std::int64_t& cells_left, Report& report) {
    // XML keeps the chunks and the format in <data>, and JSON keeps them in the layer.
    const Node* data = layer.find("data");
    const Node& format = data != nullptr && data->kind == Node::Kind::record ? *data : layer;
    const std::string label = "layer " + in_quotes(layer.text_of("name")) + ": ";
    std::vector<const Node*> parts = format.items("chunk", "chunks");
    const bool has_tiles = data != nullptr && (!trim(data->text).empty() || data->find("tile") != nullptr);
    if (parts.empty() && (has_tiles || !infinite)) {
        parts.push_back(&layer);
    }
    std::vector<Chunk> chunks;
    for (const Node* part : parts) {
        const Fields fields(*part, report);
        Chunk chunk{.column = fields.integer("x", -max_coordinate, max_coordinate, 0),
                    .row = fields.integer("y", -max_coordinate, max_coordinate, 0),
                    .width = fields.integer("width", 0, max_coordinate)};
        const std::int64_t count = chunk.width * fields.integer("height", 0, max_coordinate);
        cells_left -= count;
        if (cells_left < 0) {
            report.fail(part->place, label + "the map has more than " + std::to_string(max_cells) + " cells");
        }
        if (report.failed()) {
            break;
        }
        const Node& source = part->find("data") != nullptr ? *part->find("data") : *part;
        Result<Ids> ids = read_ids(source, format, static_cast<std::size_t>(count));
        if (!ids) {
            report.fail(source.place, label + ids.error().message);
        } else if (std::ssize(*ids) != count) {
            report.fail(source.place, label + "the data has " + std::to_string(ids->size()) +
                                          " tiles, but the width and height say " + std::to_string(count));
        } else {
            chunk.ids = std::move(*ids);
            chunks.push_back(std::move(chunk));
        }
    }
    return chunks;
}

Cell to_cell(std::uint32_t global_id, const TilesetIndex& index, Place place, Report& report) {
    const std::uint32_t id = global_id & (turn_120_bit - 1);
    if (id == 0) {
        return {};
    }
    auto tileset = index.upper_bound(id);
    if (tileset == index.begin()) {
        report.fail(place, "tile " + std::to_string(id) + " is in none of the tilesets");
        return {};
    }
    --tileset;
    if (tileset->second != nullptr && tileset->second->missing) {
        report.fail(*tileset->second->missing);
        return {};
    }
    return {.tileset = tileset->second,
            .id = id - tileset->first,
            .flip_x = (global_id & flip_x_bit) != 0,
            .flip_y = (global_id & flip_y_bit) != 0,
            .flip_diagonal = (global_id & flip_diagonal_bit) != 0,
            .turn_120 = (global_id & turn_120_bit) != 0};
}

}  // namespace carom::importing::tiled
