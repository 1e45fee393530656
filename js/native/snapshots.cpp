// Snapshots, in memory and as bytes.
#include "session.hpp"

#include <cstring>
#include <memory>

namespace carom::js {

struct Saved {
    Snapshot world;
    State state;
};

namespace {

// Calls `visit` with each list of the states. WebAssembly lays them out the same on every machine.
void each_list(auto visit, auto&... state) {
    const auto table = [&](auto&... of) {
        visit(of.rows...);
        visit(of.own...);
        visit(of.unused...);
    };
    table(state.bodies...);
    table(state.shapes...);
    table(state.constraints...);
    table(state.joints...);
    table(state.touches...);
    visit(state.body_rows...);
    visit(state.overshoots...);
}

template <class Item>
std::string_view bytes_of(const std::vector<Item>& list) {
    return {reinterpret_cast<const char*>(list.data()), list.size() * sizeof(Item)};
}

template <class Item>
void fill(std::vector<Item>& list, std::string_view bytes) {
    list.resize(bytes.size() / sizeof(Item));
    bytes.copy(reinterpret_cast<char*>(list.data()), list.size() * sizeof(Item));
}

// An assignment would add its own code for each kind of list to the download.
void copy(State& to, const State& from) {
    to.applied = from.applied;
    each_list([](auto& list, const auto& source) { fill(list, bytes_of(source)); }, to, from);
}

// Changes with the layout of the rows, of State, or of the tape in src/simulation.
constexpr std::string_view signature = "carom/matter 1\n";

void append(std::string& out, const void* data, std::uint32_t size) {
    out.append(reinterpret_cast<const char*>(&size), sizeof size).append(static_cast<const char*>(data), size);
}

// What `append` wrote, or nothing if it is not all there.
std::string_view take(std::string_view& in) {
    std::uint32_t size = 0;
    std::memcpy(&size, in.data(), std::min(sizeof size, in.size()));
    in.remove_prefix(std::min(sizeof size, in.size()));
    const std::string_view taken = in.substr(0, size);
    in.remove_prefix(taken.size());
    return taken;
}

}  // namespace

Saved* create_saved() { return std::make_unique<Saved>().release(); }

void destroy_saved(Saved* saved) { const std::unique_ptr<Saved> owned(saved); }

bool save(Session* session, Saved* saved) {
    copy(saved->state, *session);
    return session->world.snapshot(saved->world);
}

bool restore(Session* session, Saved* saved) {
    if (!session->world.restore(saved->world)) {
        return false;
    }
    copy(*session, saved->state);
    return true;
}

int encode(Saved* saved, int size) {
    std::string& out = saved->world.attachment;
    out = signature;
    append(out, exchange().bytes.data(), size);
    append(out, &saved->state.applied, sizeof saved->state.applied);
    each_list([&](const auto& list) { append(out, list.data(), bytes_of(list).size()); }, saved->state);
    exchange().bytes = saved->world.encode();
    out = {};
    return static_cast<int>(exchange().bytes.size());
}

int decode(Saved* saved, int size) {
    Result<Snapshot> decoded = Snapshot::decode(std::string_view(exchange().bytes).substr(0, size));
    if (!decoded || !decoded->attachment.starts_with(signature)) {
        exchange().message =
            decoded ? "the snapshot is not of a Matter engine, or is from a newer carom" : decoded.error().message;
        return -1;
    }
    const std::string attachment = std::exchange(decoded->attachment, {});
    std::string_view in = std::string_view(attachment).substr(signature.size());
    saved->world = std::move(*decoded);
    exchange().bytes = take(in);
    take(in).copy(reinterpret_cast<char*>(&saved->state.applied), sizeof saved->state.applied);
    each_list([&](auto& list) { fill(list, take(in)); }, saved->state);
    return static_cast<int>(exchange().bytes.size());
}

}  // namespace carom::js
