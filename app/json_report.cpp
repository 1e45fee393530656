#include <cinttypes>
#include <cstdio>
#include <unordered_map>

#include "report.hpp"
#include "scene/json_writer.hpp"
#include "verb.hpp"

namespace carom::app {
namespace {

using scene_file::JsonWriter;
using scene_file::Layout;

void put_name(JsonWriter& json, std::string_view key, const std::string& name) {
    if (name.empty()) {
        json.key(key).null();
    } else {
        json.key(key).value(name);
    }
}

void put_bodies(JsonWriter& json, const Scene& scene) {
    const World& world = scene.world();
    json.key("bodies").begin_list(Layout::line_each);
    for (const BodyId body : world.bodies()) {
        json.begin_object();
        put_name(json, "name", scene.name(body));
        json.key("position").value(world.position(body));
        json.key("angle").value(world.angle(body));
        json.key("velocity").value(world.velocity(body));
        json.key("angular_velocity").value(world.angular_velocity(body));
        json.key("mass").value(world.mass_properties(body).mass);
        json.key("awake").value(world.is_awake(body));
        json.end();
    }
    json.end();
}

void put_joints(JsonWriter& json, const Scene& scene) {
    json.key("joints").begin_list(Layout::line_each);
    for (const JointId joint : scene.world().joints()) {
        const JointReaction reaction = scene.world().reaction(joint);
        json.begin_object();
        put_name(json, "name", scene.name(joint));
        json.key("force").value(length(reaction.force));
        json.key("torque").value(std::abs(reaction.torque));
        json.end();
    }
    json.end();
}

void put_profile(JsonWriter& json, const Statistics& statistics, const Profile& profile) {
    json.key("profile").begin_object(Layout::line_each);
    json.key("step_ms").value(static_cast<float>(profile.total_ms));
    json.key("max_step_ms").value(static_cast<float>(profile.max_ms));
    json.key("phases").begin_object();
    for (const PhaseTime& phase : profile.phases) {
        json.key(phase.name).value(static_cast<float>(phase.milliseconds));
    }
    json.end();
    json.key("simd").value(to_string(statistics.simd));
    json.key("threads").value(statistics.threads);
    json.end();
}

// Frames can outgrow memory, so they come first and are printed as they happen. Events wait for the end.
class JsonReport final : public Report {
  public:
    explicit JsonReport(ReportOptions options) : options_(std::move(options)) {
        json_.begin_object(Layout::line_each);
        if (options_.frames) {
            json_.key("frames").begin_list(Layout::line_each);
        }
        events_.begin_object(Layout::line_each);
        events_.key("events").begin_list(Layout::line_each);
        static_cast<void>(events_.take());
    }

    void note_step(const Scene& scene) override {
        for (const Event& event : scene.world().events()) {
            events_.begin_object();
            events_.key("step").value(scene.world().step_count());
            put_event(scene, event);
            events_.end();
        }
    }

    void note_frame(const Scene& scene) override {
        json_.begin_object();
        json_.key("step").value(scene.world().step_count());
        put_bodies(json_, scene);
        json_.end();
        print(json_.take());
    }

    void finish(const Scene& scene, const Profile& profile) override {
        if (options_.frames) {
            json_.end();
        }
        json_.key("steps").value(scene.world().step_count());
        json_.key("hash").value(hash_text(scene.world()));
        put_bodies(json_, scene);
        put_joints(json_, scene);
        if (options_.profile) {
            put_profile(json_, scene.world().statistics(), profile);
        }
        // From here `events_` goes on, being at the same depth.
        json_.key("events").begin_list(Layout::line_each);
        print(json_.take());
        events_.end();
        events_.end();
        print(events_.take());
    }

  private:
    void put_event(const Scene& scene, const Event& event) {
        switch (event.type) {
            case EventType::begin:
                put_pair(scene, "begin", event.contact);
                events_.key("solid").value(event.contact.solid);
                events_.key("normal").value(event.contact.normal);
                events_.key("points").value(std::vector(event.contact.points.begin(),
                                                        event.contact.points.begin() + event.contact.point_count));
                break;
            case EventType::separate:
                put_pair(scene, "separate", event.contact);
                break;
            case EventType::joint_break:
                events_.key("type").value("joint_break");
                put_name(events_, "joint", scene.name(event.broken.joint));
                break;
            case EventType::isolated:
                events_.key("type").value("isolated");
                put_name(events_, "body", scene.name(event.body));
                break;
        }
    }

    void put_pair(const Scene& scene, std::string_view type, const Contact& contact) {
        events_.key("type").value(type);
        put_name(events_, "a", scene.name(contact.a.body));
        put_name(events_, "b", scene.name(contact.b.body));
        put_shape(scene, "shape_a", contact.a.shape);
        put_shape(scene, "shape_b", contact.b.shape);
    }

    void put_shape(const Scene& scene, std::string_view key, ShapeId shape) {
        if (const std::string name = scene.name(shape); !name.empty()) {
            events_.key(key).value(name);
            return;
        }
        const auto [entry, is_new] = shape_indices_.try_emplace(shape);
        if (is_new) {
            entry->second = scene.index(shape);
        }
        events_.key(key).value(entry->second);
    }

    ReportOptions options_;
    JsonWriter json_;
    JsonWriter events_;
    std::unordered_map<ShapeId, std::size_t> shape_indices_;  // Finding one takes a search of the body.
};

}  // namespace

std::unique_ptr<Report> make_json_report(const ReportOptions& options) { return std::make_unique<JsonReport>(options); }

std::string hash_text(const World& world) {
    std::array<char, 17> digits{};
    static_cast<void>(std::snprintf(digits.data(), digits.size(), "%016" PRIx64, world.state_hash()));
    return digits.data();
}

}  // namespace carom::app
