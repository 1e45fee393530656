// Who collides, and why.
#include "c/forward.hpp"

namespace carom::detail::c_api {
namespace {

// The strings go into the buffer one after another, each with its zero.
struct ExplanationPlace {
    One<carom_explanation> fields;
    Text buffer;

    [[nodiscard]] bool check() const { return fields.check() && buffer.check(); }

    void write(const Explanation& cpp) const {
        write(PairExplanation{.collides = cpp.collides, .events = cpp.events, .reason = cpp.reason});
    }

    void write(const PairExplanation& cpp) const {
        std::size_t needed = 0;
        const auto put = [&](const std::string& text) -> const char* {
            const std::size_t start = std::exchange(needed, needed + text.size() + 1);
            if (start >= buffer.capacity) {
                return "";
            }
            copy_text(text, buffer.text + start, buffer.capacity - start);
            return buffer.text + start;
        };
        fields.write(carom_explanation{put(cpp.reason), put(cpp.change), put(cpp.events_reason), put(cpp.events_change),
                                       cpp.collides, cpp.events});
        buffer.room().report(needed - 1, needed);
    }
};

}  // namespace
}  // namespace carom::detail::c_api

using namespace carom;
using namespace carom::detail::c_api;

carom_status carom_shape_get_filter(const carom_world* world, carom_shape_id shape, carom_filter* filter) {
    return ask(__func__, world, one(filter), CAROM_METHOD(filter), shape);
}

carom_status carom_shape_set_filter(carom_world* world, carom_shape_id shape, const carom_filter* filter) {
    return tell(__func__, world, CAROM_METHOD(set_filter), shape, filter);
}

carom_status carom_body_set_filter(carom_world* world, carom_body_id body, const carom_filter* filter) {
    return tell(__func__, world, CAROM_METHOD(set_filter), body, filter);
}

carom_status carom_world_layer(carom_world* world, const char* name, uint64_t* category) {
    return ask(__func__, world, one(category),
               [&](World& self) { return present(name, "the name") ? self.layer(name) : 0; });
}

carom_status carom_world_get_layer_name(const carom_world* world, int32_t bit, char* text, size_t capacity,
                                        size_t* length) {
    return ask(__func__, world, Text{text, capacity, length}, [&](const World& self) {
        require(bit >= 0 && bit < 64, "the bit must be from 0 to 63");
        const std::vector<std::string> names = self.layer_names();
        const auto index = static_cast<size_t>(bit);
        return index < names.size() ? names[index] : "";
    });
}

carom_status carom_world_next_category(carom_world* world, uint64_t* category) {
    return ask(__func__, world, one(category), CAROM_METHOD(next_category));
}

carom_status carom_world_next_group(carom_world* world, carom_group_kind kind, int32_t* group) {
    return ask(__func__, world, one(group), [&](World& self) {
        return is_constant(kind, GroupKind::non_colliding, "kind") ? self.next_group(static_cast<GroupKind>(kind)) : 0;
    });
}

carom_status carom_explain_shapes(const carom_world* world, carom_shape_id a, carom_shape_id b,
                                  carom_explanation* explanation, size_t size, char* text, size_t capacity,
                                  size_t* length) {
    return ask(__func__, world, ExplanationPlace{one(explanation, size), {text, capacity, length}},
               CAROM_METHOD(explain), a, b);
}

carom_status carom_explain_bodies(const carom_world* world, carom_body_id a, carom_body_id b,
                                  carom_explanation* explanation, size_t size, char* text, size_t capacity,
                                  size_t* length) {
    return ask(__func__, world, ExplanationPlace{one(explanation, size), {text, capacity, length}},
               CAROM_METHOD(explain), a, b);
}

carom_status carom_body_set_ignored(carom_world* world, carom_body_id a, carom_body_id b, bool ignored) {
    return tell(__func__, world, CAROM_METHOD(set_ignored), a, b, ignored);
}

carom_status carom_body_get_ignored(const carom_world* world, carom_body_id body, carom_body_id* bodies,
                                    size_t capacity, size_t* count) {
    return ask(__func__, world, list(bodies, capacity, count), CAROM_METHOD(ignored), body);
}
