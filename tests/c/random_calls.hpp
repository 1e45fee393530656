// Makes random calls through all of carom.h, also from inside callbacks, with arguments chosen by their types. Each
// array and struct has a block of just its size, so that a sanitizer sees any overrun. Beyond not crashing:
// - a null pointer, a stale id, a wrong size or a short buffer gives an error, whose message names the call;
// - a call that fails moves nothing, and the world's invariants hold after every call that may change it.
#pragma once

#include "c/geometries.hpp"
#include "c/handles.hpp"
#include "c/random_values.hpp"
#include "world/validate.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <string_view>
#include <tuple>
#include <vector>

namespace carom::test {

template <class T, class... Choices>
concept OneOf = (std::is_same_v<T, Choices> || ...);

template <class T>
concept Sized = requires(T value) {
    value.size;
};

template <class T>
concept Grows = Sized<T> || OneOf<T, carom_statistics, carom_explanation, carom_contact, carom_event, carom_cast_hit,
                                  carom_joint_state, carom_closest_points>;

class RandomCalls {
  public:
    struct Outcomes {
        int successes = 0;
        int failures = 0;
    };
    using Tally = std::map<std::string_view, Outcomes>;

    explicit RandomCalls(std::span<const std::uint8_t> bytes) : in_(bytes) {
        const carom_geometry ball = c_circle(0.5F);
        carom_world_create(nullptr, &world_);
        carom_snapshot_create(&snapshot_);
        carom_prepared_geometry_create(&ball, &prepared_);
        World& world = world_->cpp;
        world.add_shape(world.create_body({.type = BodyType::fixed}), Box{9, 1});
        float height = 0;
        for (const Joint& joint : std::array<Joint, 4>{MouseJoint{}, PinJoint{}, MotorJoint{}, SliderJoint{}}) {
            const BodyId body = world.create_body({.position = {0, height += 0.9F}});
            world.add_shape(body, Box{1, 1}, {.filter = {.contact_test = 1}});
            world.create_joint({}, body, joint);
        }
        carom_world_snapshot(world_, snapshot_);
    }
    RandomCalls(const RandomCalls&) = delete;
    RandomCalls& operator=(const RandomCalls&) = delete;

    ~RandomCalls() {
        carom_prepared_geometry_destroy(prepared_);
        carom_snapshot_destroy(snapshot_);
        carom_world_destroy(world_);
    }

    Tally play() {
        while (!in_.exhausted() && calls_left_ > 0) {
            make_a_call();
            if (in_.below(8) == 0) {
                carom_world_step(world_, 1.0F / 60);
            }
        }
        return tally_;
    }

    [[nodiscard]] static std::size_t call_count() { return entries().size(); }

  private:
    struct Entry {
        std::string_view name;
        void (*attempt)(RandomCalls&, std::string_view name);
    };

    // What is known of one call while its arguments are made.
    struct Attempt {
        std::string_view name;
        std::size_t length = 0;       // Of its arrays.
        std::size_t struct_size = 0;  // If the last argument asks for one.
        std::size_t arguments_made = 0;
        bool must_fail = false;
        bool has_list = false;
        const std::size_t* count = nullptr;
        std::vector<std::shared_ptr<void>> blocks{};

        [[nodiscard]] bool creates() const { return name.find("_create") != std::string_view::npos; }
        // These keep what they did before a failure, and may be given fewer arrays than they take.
        [[nodiscard]] bool is_bulk() const { return name.starts_with("carom_bodies_") || name.ends_with("_rays"); }
    };

    static const std::vector<Entry>& entries() {
        static const std::vector<Entry> all = [] {
#define CAROM_CALL(function) \
    Entry{#function, [](RandomCalls& self, std::string_view name) { self.attempt(name, function); }},
            std::vector<Entry> list{
#include "c_calls.inc"
            };
#undef CAROM_CALL
            // These would pull the ground from under the rest, reach the disk or take long. They have their own tests.
            constexpr std::array<std::string_view, 7> apart{
                "carom_world_destroy", "carom_snapshot_destroy", "carom_prepared_geometry_destroy",
                "carom_set_allocator", "carom_snapshot_save",    "carom_snapshot_load",
                "carom_self_test"};
            std::erase_if(list, [&](const Entry& entry) { return std::ranges::count(apart, entry.name) != 0; });
            return list;
        }();
        return all;
    }

    static void require(bool holds, std::string_view name, std::string_view promise) {
        if (!holds) {
            std::fprintf(stderr, "broken promise in %s: %s (%s)\n", name.data(), promise.data(), carom_error_message());
            std::abort();
        }
    }

    void make_a_call() {
        --calls_left_;
        const auto choice = static_cast<std::size_t>(in_.byte() << 8 | in_.byte());
        const Entry& entry = entries()[choice % entries().size()];
        entry.attempt(*this, entry.name);
    }

    // What every callback does.
    static bool meddle(void* context) {
        auto& self = *static_cast<RandomCalls*>(context);
        if (self.depth_ < 2 && self.calls_left_ > 0 && self.in_.below(4) == 1) {
            ++self.depth_;
            self.make_a_call();
            --self.depth_;
        }
        return !self.in_.rarely();
    }

    template <class Answer, class... Parameters>
    void choose(Answer (*&callback)(void*, Parameters...)) {
        callback = [](void* context, Parameters...) { return static_cast<Answer>(meddle(context)); };
        callback = in_.rarely() ? nullptr : callback;
    }

    template <class Answer, class... Parameters>
    void attempt(std::string_view name, Answer (*function)(Parameters...)) {
        Attempt call{.name = name, .length = static_cast<std::size_t>(in_.rarely() ? 40 : in_.below(4))};
        constexpr std::array<bool, sizeof...(Parameters) + 1> is_size{std::is_same_v<Parameters, std::size_t>...};
        [[maybe_unused]] const auto next_is_size = [&] { return is_size.at(++call.arguments_made); };
        const std::tuple<Parameters...> arguments{argument<Parameters>(call, next_is_size())...};
        const std::uint64_t hash = world_->cpp.state_hash();
        const int calls_left = calls_left_;
        const Answer answer = std::apply(function, arguments);
        if constexpr (std::is_same_v<Answer, bool>) {
            ++(answer ? tally_[name].successes : tally_[name].failures);
        } else {
            judge(call, answer, calls_left == calls_left_ && hash != world_->cpp.state_hash());
        }
        if (OneOf<carom_world*, Parameters...> && depth_ == 0) {
            const std::optional<std::string> fault = detail::find_broken_invariant(world_->cpp);
            require(!fault, name, fault.value_or(""));
        }
        carom_world_destroy(std::exchange(std::get<carom_world*>(created_), nullptr));
        carom_snapshot_destroy(std::exchange(std::get<carom_snapshot*>(created_), nullptr));
        carom_prepared_geometry_destroy(std::exchange(std::get<carom_prepared_geometry*>(created_), nullptr));
    }

    void judge(const Attempt& call, carom_status status, bool moved_something) {
        ++(status == CAROM_OK ? tally_[call.name].successes : tally_[call.name].failures);
        if (status == CAROM_OK) {
            require(!call.must_fail, call.name, "a bad argument is an error");
            require(!call.has_list || call.is_bulk() || call.count == nullptr || *call.count <= call.length, call.name,
                    "a short buffer is an error");
        } else {
            require(status <= CAROM_ERROR_SHORT_BUFFER, call.name, "nothing throws");
            require(std::string_view(carom_error_message()).starts_with(call.name), call.name, "the message names it");
            require(!moved_something || call.is_bulk() || status == CAROM_ERROR_NON_FINITE, call.name,
                    "a call that fails moves nothing");
        }
    }

    template <class T>
    T argument(Attempt& call, bool precedes_a_size) {
        if constexpr (std::is_same_v<T, std::size_t>) {
            return call.struct_size != 0 ? std::exchange(call.struct_size, 0) : call.length;
        } else if constexpr (std::is_same_v<T, void*>) {
            return this;
        } else if constexpr (std::is_function_v<std::remove_pointer_t<T>>) {
            T callback = nullptr;
            if constexpr (!std::is_same_v<T, carom_allocate_callback>) {
                choose(callback);
            }
            return callback;
        } else if constexpr (std::is_pointer_v<T>) {
            const bool is_null = in_.byte() >= 248;
            const bool was_bad = call.must_fail;
            const T made = pointer<std::remove_pointer_t<T>>(call, precedes_a_size);
            if (is_null) {
                call.must_fail = was_bad || !may_be_null<T>(call, precedes_a_size);
                call.has_list = false;
                call.count = nullptr;
            }
            return is_null ? nullptr : made;
        } else {
            T value{};
            fill(value);
            if constexpr (OneOf<T, carom_body_id, carom_shape_id, carom_joint_id>) {
                call.must_fail = call.must_fail || (!exists(value) && !takes_stale_ids(call, value.value));
            }
            return value;
        }
    }

    [[nodiscard]] bool takes_stale_ids(const Attempt& call, std::uint64_t id) const {
        const bool reads_the_removed = depth_ > 0 && (call.name.ends_with("_tag") || call.name.ends_with("_user_data"));
        return call.name.ends_with("_destroy") || reads_the_removed ||
               (call.name == "carom_joint_create" && id >> 32U == 0);
    }

    template <class T>
    static bool may_be_null(const Attempt& call, bool precedes_a_size) {
        using Target = std::remove_const_t<std::remove_pointer_t<T>>;
        const bool is_optional_in_create =
            OneOf<Target, carom_world_def, carom_body_def, carom_shape_def, carom_joint_def, carom_body_id,
                  carom_shape_id, carom_joint_id, carom_listener_id>;
        return OneOf<Target, carom_query_filter, carom_debug_draw_options> ||
               (call.creates() && is_optional_in_create) || (precedes_a_size && call.length == 0) ||
               (call.is_bulk() && !OneOf<Target, carom_world>) ||
               (call.name == "carom_runner_advance" && OneOf<Target, std::int32_t>);
    }

    template <class T>
    T* pointer(Attempt& call, bool precedes_a_size) {
        using Plain = std::remove_const_t<T>;
        if constexpr (OneOf<Plain, carom_world, carom_snapshot, carom_prepared_geometry>) {
            return std::get<Plain*>(std::tuple(world_, snapshot_, prepared_));
        } else if constexpr (std::is_pointer_v<T>) {
            return &std::get<T>(created_);
        } else if constexpr (std::is_same_v<T, const char>) {
            return in_.rarely() ? "" : "water";
        } else if constexpr (std::is_same_v<T, carom_listener_id>) {
            return &listener_;
        } else if constexpr (std::is_same_v<T, const std::uint8_t>) {
            return encoded_snapshot(call);
        } else if constexpr (Sized<Plain>) {
            return precedes_a_size ? output<Plain>(call, true) : sized_input<Plain>(call);
        } else if constexpr (std::is_const_v<T>) {
            const std::size_t length = OneOf<Plain, carom_filter> ? 1 : call.length;
            auto* items = block<Plain>(call, length * sizeof(T));
            std::for_each(items, items + length, [&](Plain& item) { fill(item); });
            return items;
        } else {
            return output<T>(call, precedes_a_size);
        }
    }

    template <class T>
    static T* block(Attempt& call, std::size_t bytes) {
        call.blocks.emplace_back(::operator new(bytes), [](void* memory) { ::operator delete(memory); });
        return static_cast<T*>(call.blocks.back().get());
    }

    // Whole, as an older program has it, or rarely wrong.
    template <class T>
    std::size_t size_of(Attempt& call) {
        if (in_.rarely()) {
            call.must_fail = true;
            return in_.coin() ? sizeof(void*) : sizeof(T) + sizeof(void*);
        }
        const std::size_t older =
            sizeof(void*) * static_cast<std::size_t>(2 + in_.below(sizeof(T) / sizeof(void*) - 1));
        return in_.below(4) == 1 ? older : sizeof(T);
    }

    template <class T>
    T* sized_input(Attempt& call) {
        T whole{};
        fill(whole);
        whole.size = size_of<T>(call);
        T* given = block<T>(call, whole.size);
        std::memcpy(given, &whole, std::min(whole.size, sizeof whole));
        return given;
    }

    template <class T>
    T* output(Attempt& call, bool precedes_a_size) {
        std::size_t size = sizeof(T);
        if constexpr (Grows<T>) {
            size = call.struct_size = size_of<T>(call);
        } else if (OneOf<T, char, std::uint8_t>) {
            call.length = static_cast<std::size_t>(in_.coin() ? 20000 : in_.byte());
        }
        const bool is_list = precedes_a_size && !Grows<T>;
        T* items = block<T>(call, size * (is_list ? call.length : std::max<std::size_t>(call.length, 1)));
        call.has_list = call.has_list || (precedes_a_size && !OneOf<T, carom_explanation>);
        if constexpr (std::is_same_v<T, std::size_t>) {
            call.count = items;
        }
        return items;
    }

    const std::uint8_t* encoded_snapshot(Attempt& call) {
        const std::string bytes = snapshot_->cpp.encode().substr(0, in_.coin() ? 4000 : call.length);
        call.length = bytes.size();
        auto* copy = block<std::uint8_t>(call, bytes.size());
        std::ranges::copy(bytes, copy);
        return copy;
    }

    [[nodiscard]] bool exists(carom_body_id id) const { return carom_body_exists(world_, id); }
    [[nodiscard]] bool exists(carom_shape_id id) const { return carom_shape_exists(world_, id); }
    [[nodiscard]] bool exists(carom_joint_id id) const { return carom_joint_exists(world_, id); }

    // A live id, or rarely a null, stale or made-up one.
    template <class Id>
    std::uint64_t pick(const std::vector<Id>& live) {
        if (live.empty() || in_.rarely()) {
            return std::uint64_t(in_.below(4)) << 32U | std::uint32_t(in_.constant(8));
        }
        const Id id = live[static_cast<std::size_t>(in_.byte()) % live.size()];
        return std::uint64_t{id.generation} << 32U | id.index;
    }

    void fill(auto& value) { in_.fill(value); }
    void fill(carom_body_id& id) { id.value = pick(world_->cpp.bodies()); }
    void fill(carom_joint_id& id) { id.value = pick(world_->cpp.joints()); }
    void fill(carom_listener_id& id) { id.value = in_.rarely() ? pick(std::vector<ListenerId>{}) : listener_.value; }

    void fill(carom_shape_id& id) {
        std::vector<ShapeId> live;
        for (const BodyId body : world_->cpp.bodies()) {
            std::ranges::copy(world_->cpp.shapes(body), std::back_inserter(live));
        }
        id.value = pick(live);
    }

    void fill(carom_geometry& geometry) {
        in_.fill(geometry);
        geometry.prepared = in_.rarely() ? prepared_ : nullptr;
    }

    void fill(carom_query_filter& filter) {
        carom_query_filter_init(&filter, sizeof filter);
        fill(filter.ignore);
        filter.context = this;
        choose(filter.accept);
    }

    void fill(carom_listener_def& def) {
        def.scope = in_.constant(8);
        def.group = in_.constant(2);
        def.layers_a = def.layers_b = 1;
        def.context = this;
        std::apply([&](auto&... ids) { (fill(ids), ...); }, std::tie(def.body_a, def.body_b, def.shape_a, def.shape_b));
        std::apply([&](auto&... callbacks) { (choose(callbacks), ...); },
                   std::tie(def.begin, def.pre_solve, def.post_solve, def.separate, def.before_solve));
    }

    void fill(carom_debug_canvas& canvas) {
        canvas.context = this;
        std::apply([&](auto&... callbacks) { (choose(callbacks), ...); },
                   std::tie(canvas.line, canvas.triangle, canvas.polygon, canvas.circle, canvas.text));
    }

    void fill(carom_character& character) {
        if (!carom_shape_exists(world_, character_.shape)) {
            const carom_geometry box = c_box(1, 2);
            carom_character_create(world_, &box, {1, 1}, nullptr, &character_, sizeof character_);
        }
        character = character_;
        in_.fill(character.velocity, character.max_slope);
    }

    RandomValues in_;
    carom_world* world_ = nullptr;
    carom_snapshot* snapshot_ = nullptr;
    carom_prepared_geometry* prepared_ = nullptr;
    std::tuple<carom_world*, carom_snapshot*, carom_prepared_geometry*> created_{};
    carom_listener_id listener_{};
    carom_character character_{};
    int calls_left_ = 100;
    int depth_ = 0;
    Tally tally_;
};

}  // namespace carom::test
