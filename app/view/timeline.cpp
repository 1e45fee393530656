#include "view/timeline.hpp"

#include <algorithm>
#include <utility>

#include "render/text.hpp"

namespace carom::app {
namespace {

std::string describe(const Scene& scene, const Event& event) {
    if (event.type == EventType::isolated) {
        return label(scene, event.body);
    }
    if (event.type == EventType::joint_break) {
        const std::string name = scene.name(event.broken.joint);
        return name.empty() ? label(scene, event.broken.a) + ", " + label(scene, event.broken.b) : legible(name);
    }
    return label(scene, event.contact.a.body) + ", " + label(scene, event.contact.b.body);
}

}  // namespace

std::string label(const Scene& scene, BodyId body) {
    if (!body) {
        return "the world";
    }
    const std::string name = scene.name(body);
    return name.empty() ? "#" + std::to_string(body.index) : legible(name);
}

Timeline::Timeline(Scene scene, std::size_t budget_in_bytes)
    : scene_(std::move(scene)), budget_(budget_in_bytes), last_(now()) {
    add_keyframe(false);
}

std::optional<Error> Timeline::advance(const std::optional<Pull>& pull) {
    const std::uint64_t step = now() + 1;
    if (pull) {
        drop_future();
        pulls_[step] = *pull;
    }
    const auto recorded = pulls_.find(step);
    hold(recorded != pulls_.end() ? &recorded->second : nullptr);
    std::optional<Error> error = scene_.step();
    if (now() > last_) {
        last_ = now();
        log_events();
        if (now() - keyframes_.rbegin()->first >= keyframe_interval) {
            add_keyframe(false);
        }
    } else if (const auto keyframe = keyframes_.find(now()); keyframe != keyframes_.end() && keyframe->second.edited) {
        return restore(keyframe->second);
    }
    return error;
}

std::optional<Error> Timeline::seek(std::uint64_t step) {
    step = std::clamp(step, first(), last());
    const auto& [keyframe_step, keyframe] = *std::prev(keyframes_.upper_bound(step));
    std::optional<Error> error;
    if (now() > step || now() < keyframe_step) {
        error = restore(keyframe);
    }
    while (!error && now() < step) {
        error = advance();
    }
    return error;
}

void Timeline::move(BodyId body, Vec2 position) {
    if (world().exists(body)) {
        drop_future();
        hold(nullptr);
        scene_.world().teleport(body, position, world().angle(body));
        add_keyframe(true);
    }
}

void Timeline::hold(const Pull* pull) {
    World& world = scene_.world();
    const bool holds = pull != nullptr && world.exists(pull->body) && world.type(pull->body) == BodyType::dynamic;
    if (world.exists(mouse_) && (!holds || world.bodies(mouse_).second != pull->body)) {
        world.destroy(mouse_);
    }
    if (!holds) {
        mouse_ = {};
        return;
    }
    const MouseJoint joint{.target = pull->target, .anchor_b = pull->anchor};
    if (world.exists(mouse_)) {
        world.set_joint(mouse_, joint);
    } else {
        // Strong enough to lift a pile, yet too weak to force the body through a wall.
        const WorldDef def = world.def();
        const float acceleration = 100 * std::max(length(def.gravity), 10 * def.units_per_meter);
        const float max_force = acceleration * world.mass_properties(pull->body).mass;
        mouse_ = world.create_joint({}, pull->body, joint, {.max_force = max_force});
    }
}

void Timeline::drop_future() {
    last_ = now();
    pulls_.erase(pulls_.upper_bound(last_), pulls_.end());
    while (keyframes_.rbegin()->first > last_) {
        drop_keyframe(std::prev(keyframes_.end()));
    }
    while (!log_.empty() && log_.back().step > last_) {
        log_.pop_back();
    }
}

void Timeline::log_events() {
    const std::span<const Event> events = world().events();
    for (const Event& event : events.last(std::min(events.size(), most_log_entries))) {
        log_.push_back({now(), event.type, describe(scene_, event)});
        if (log_.size() > most_log_entries) {
            log_.pop_front();
        }
    }
}

void Timeline::add_keyframe(bool edited) {
    Keyframe& keyframe = keyframes_[now()];
    scene_.snapshot(keyframe.snapshot);
    keyframe.mouse = mouse_;
    keyframe.edited = edited;
    used_ -= keyframe.bytes;
    keyframe.bytes = estimate_bytes(keyframe.snapshot);
    used_ += keyframe.bytes;
    while (used_ > budget_ && keyframes_.size() > 2) {
        drop_keyframe(keyframes_.begin());
    }
    pulls_.erase(pulls_.begin(), pulls_.upper_bound(first()));
}

void Timeline::drop_keyframe(std::map<std::uint64_t, Keyframe>::iterator keyframe) {
    used_ -= keyframe->second.bytes;
    keyframes_.erase(keyframe);
}

std::optional<Error> Timeline::restore(const Keyframe& keyframe) {
    mouse_ = keyframe.mouse;
    return scene_.restore(keyframe.snapshot);
}

// Encoding is the only measure of a snapshot, and too slow to do for each, so it is redone when the world has grown.
std::size_t Timeline::estimate_bytes(const Snapshot& snapshot) {
    const Statistics counts = world().statistics();
    const std::size_t items = 1 + counts.bodies + counts.shapes + counts.joints + counts.pairs;
    if (items > measured_items_ + measured_items_ / 4) {
        measured_items_ = items;
        measured_bytes_ = snapshot.encode().size();
    }
    constexpr std::size_t bookkeeping = 4096;
    return bookkeeping + measured_bytes_ + measured_bytes_ / 4;
}

}  // namespace carom::app
