// A scene's shapes, sorted into the few kinds that filter alike.
#pragma once

#include <carom/scene.hpp>

#include <map>
#include <vector>

namespace carom::app {

// Comparing kinds costs their count squared.
inline constexpr std::size_t max_kinds = 500;

struct Kind {
    Filter filter{};
    bool sensor = false;
    BodyType type = BodyType::dynamic;
    std::string example{};       // The first body that has such a shape.
    std::size_t first_body = 0;  // Its number.
    bool on_several_bodies = false;
    bool grouped_with_others = true;  // Every such shape shares a positive group with another body.
};

// Whether there are shapes of these two kinds on two different bodies.
[[nodiscard]] inline bool can_meet(const Kind& a, const Kind& b) {
    return a.on_several_bodies || b.on_several_bodies || a.first_body != b.first_body;
}

struct Census {
    ReportWhen report_when = ReportWhen::either;
    std::vector<std::string> layers{};
    std::vector<Kind> kinds{};                            // Groups aside.
    std::map<std::int32_t, std::vector<Kind>> groups{};   // The kinds within each.
    std::vector<std::pair<std::string, Field>> fields{};  // Each with its body's label.
    bool complete = true;                                 // False if there were more kinds than the limit.
};

// Covers the bodies that the script has yet to add.
[[nodiscard]] Census take_census(const Scene& scene);

// The body's name, or its place in the file. It is safe to print.
[[nodiscard]] std::string body_label(const std::string& name, std::size_t index);

}  // namespace carom::app
