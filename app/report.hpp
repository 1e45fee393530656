// What `carom run` prints: one report for programs, and one for people.
#pragma once

#include <carom/scene.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace carom::app {

// Wall time inside World::step, over a whole run.
struct Profile {
    int steps = 0;
    double total_ms = 0;
    double max_ms = 0;
    std::vector<PhaseTime> phases{};
};

class Report {
  public:
    virtual ~Report() = default;

    virtual void note_step(const Scene& scene) = 0;
    virtual void note_frame(const Scene& scene) = 0;
    virtual void finish(const Scene& scene, const Profile& profile) = 0;
};

struct ReportOptions {
    std::string title{};
    bool frames = false;
    bool profile = false;
};

[[nodiscard]] std::unique_ptr<Report> make_json_report(const ReportOptions& options);
[[nodiscard]] std::unique_ptr<Report> make_text_report(const ReportOptions& options);

// World::state_hash as sixteen hexadecimal digits.
[[nodiscard]] std::string hash_text(const World& world);

}  // namespace carom::app
