#include <algorithm>

#include "report.hpp"
#include "terminal.hpp"
#include "verb.hpp"

namespace carom::app {
namespace {

std::string vector_text(Vec2 vector) { return fixed(vector.x, 3) + ", " + fixed(vector.y, 3); }

std::string census(const World& world) {
    const Statistics statistics = world.statistics();
    return counted(statistics.bodies, "body", "bodies") + " (" + std::to_string(statistics.awake_bodies) + " awake), " +
           counted(statistics.shapes, "shape") + ", " + counted(statistics.joints, "joint");
}

// Few enough moving bodies are worth a line each.
std::string body_table(const Scene& scene) {
    constexpr std::size_t max_bodies = 8;
    const World& world = scene.world();
    const std::vector<BodyId> bodies = world.bodies();
    Table table{{"body", "position", "angle", "velocity"}};
    for (std::size_t i = 0; i < bodies.size() && table.size() <= max_bodies + 1; ++i) {
        const BodyId body = bodies[i];
        if (world.type(body) != BodyType::fixed) {
            const std::string name = printable(scene.name(body));
            const std::string motion = world.is_awake(body) ? vector_text(world.velocity(body)) : "asleep";
            table.push_back({name.empty() ? '#' + std::to_string(i) : name, vector_text(world.position(body)),
                             fixed(world.angle(body), 3), world.is_enabled(body) ? motion : "disabled"});
        }
    }
    return table.size() > 1 && table.size() <= max_bodies + 1 ? '\n' + lay_out(table) : "";
}

std::string phase_table(const Profile& profile) {
    Table table{{"phase", "ms", "share"}};
    for (const PhaseTime& phase : profile.phases) {
        const double share = 100 * phase.milliseconds / std::max(profile.total_ms, 1e-9);
        table.push_back({std::string(phase.name), fixed(phase.milliseconds, 2), fixed(share, 0) + '%'});
    }
    table.push_back({"all steps", fixed(profile.total_ms, 2)});
    table.push_back({"slowest step", fixed(profile.max_ms, 2)});
    return '\n' + lay_out(table);
}

class TextReport final : public Report {
  public:
    explicit TextReport(ReportOptions options) : options_(std::move(options)) {}

    void note_step(const Scene& scene) override {
        for (const Event& event : scene.world().events()) {
            begins_ += event.type == EventType::begin ? 1 : 0;
            separates_ += event.type == EventType::separate ? 1 : 0;
            breaks_ += event.type == EventType::joint_break ? 1 : 0;
        }
    }

    void note_frame(const Scene& scene) override {
        const World& world = scene.world();
        print("step " + std::to_string(world.step_count()) + ": hash " + hash_text(world) + ", " + census(world) +
              '\n');
    }

    void finish(const Scene& scene, const Profile& profile) override {
        const World& world = scene.world();
        const Statistics statistics = world.statistics();
        const double seconds = static_cast<double>(world.step_count()) * scene.settings().dt;
        print(printable(options_.title) + " after " + counted(world.step_count(), "step") + " (" + fixed(seconds, 2) +
              " s)\n");
        Table table{{"world", census(world)}, {"events", event_counts()}, {"hash", hash_text(world)}};
        if (profile.steps > 0) {
            table.push_back({"speed", fixed(profile.total_ms / profile.steps, 3) + " ms a step, on " +
                                          std::string(to_string(statistics.simd)) + " and " +
                                          counted(static_cast<std::uint64_t>(statistics.threads), "thread")});
        }
        print(lay_out(table) + body_table(scene) + (options_.profile ? phase_table(profile) : ""));
    }

  private:
    [[nodiscard]] std::string event_counts() const {
        if (begins_ + separates_ + breaks_ == 0) {
            return "none reported";
        }
        return counted(begins_, "begin") + ", " + counted(separates_, "separate") + ", " +
               counted(breaks_, "joint break");
    }

    ReportOptions options_;
    std::uint64_t begins_ = 0;
    std::uint64_t separates_ = 0;
    std::uint64_t breaks_ = 0;
};

}  // namespace

std::unique_ptr<Report> make_text_report(const ReportOptions& options) { return std::make_unique<TextReport>(options); }

}  // namespace carom::app
