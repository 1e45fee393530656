#include "view/panels.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <functional>

#include "render/text.hpp"

namespace carom::app {
namespace {

constexpr float side_width = 340;
constexpr float bar_height = 48;
constexpr ImGuiWindowFlags pinned = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;

const ImColor good_color(104, 217, 138);
const ImColor bad_color(255, 128, 128);
const ImColor accent_color(96, 170, 255);

// Users' text never goes in as a format or a label, where "%" and "##" mean something.
void paragraph(const std::string& text, const ImVec4& color = ImGui::GetStyleColorVec4(ImGuiCol_Text)) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

void note(const std::string& text) { paragraph(text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled)); }

bool section(const char* title) {
    ImGui::Spacing();
    return ImGui::CollapsingHeader(title, ImGuiTreeNodeFlags_DefaultOpen);
}

bool button(const char* name, const char* hint, float width = 0) {
    const bool pressed = ImGui::Button(name, {width, 0});
    if (ImGui::IsItemHovered()) {
        ImGui::SetTooltip("%s", hint);
    }
    return pressed;
}

void draw_transport(Session& session) {
    if (button("Restart", "Load the scene again (R)")) {
        session.reload();
    }
    ImGui::PushButtonRepeat(true);
    ImGui::SameLine();
    if (button("Back", "One step back (Left)")) {
        session.step_back();
    }
    ImGui::SameLine();
    if (button("Step", "One step on (Right)")) {
        session.step_forward();
    }
    ImGui::PopButtonRepeat();
    ImGui::SameLine();
    if (button(session.paused ? "Play###play" : "Pause###play", "Play or pause (Space)", 64)) {
        session.paused = !session.paused;
    }

    constexpr float speed_width = 110;
    constexpr float fit_width = 44;
    const std::uint64_t first = session.timeline().first();
    const std::uint64_t last = session.timeline().last();
    std::uint64_t step = session.timeline().now();
    const std::string format = "step %llu of " + std::to_string(last);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-(speed_width + fit_width + 2 * ImGui::GetStyle().ItemSpacing.x));
    ImGui::SliderScalar("##step", ImGuiDataType_U64, &step, &first, &last, format.c_str(), ImGuiSliderFlags_NoInput);
    if (ImGui::IsItemActive()) {
        session.seek(step);
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(speed_width);
    ImGui::SliderFloat("##speed", &session.speed, 0.0625F, 4, "speed %.2g",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoInput);
    ImGui::SameLine();
    if (button("Fit", "Show the whole scene (F)", fit_width)) {
        session.fit();
    }
}

void draw_legend(const std::vector<Legend::Entry>& entries) {
    constexpr std::size_t most = 12;
    for (std::size_t i = 0; i < std::min(entries.size(), most); ++i) {
        const auto& [name, color] = entries[i];
        if (i > 0) {
            ImGui::SameLine(0, 14);
            if (ImGui::CalcTextSize(name.c_str()).x + 16 > ImGui::GetContentRegionAvail().x) {
                ImGui::NewLine();
            }
        }
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        ImGui::GetWindowDrawList()->AddCircleFilled({corner.x + 5, corner.y + ImGui::GetFontSize() / 2}, 5,
                                                    ImColor(color.red, color.green, color.blue));
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + 16);
        ImGui::TextUnformatted(name.c_str());
    }
    if (entries.size() > most) {
        note("and " + std::to_string(entries.size() - most) + " more");
    }
}

void draw_overlays(Session& session) {
    if (ImGui::BeginTable("overlays", 3)) {
        for (const Overlay& overlay : overlays) {
            ImGui::TableNextColumn();
            ImGui::Checkbox(overlay.name, &(session.options.*overlay.shown));
        }
        ImGui::EndTable();
    }
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("Colour by");
    for (std::size_t i = 0; i < color_by_names.size(); ++i) {
        ImGui::SameLine();
        if (ImGui::RadioButton(color_by_names[i], session.options.color_by == static_cast<ColorBy>(i))) {
            session.options.color_by = static_cast<ColorBy>(i);
        }
    }
    draw_legend(session.legend().entries(session.options.color_by));
}

void draw_body(const Session& session, BodyId body) {
    constexpr std::array types{"static", "kinematic", "dynamic"};
    const BodyDef def = session.world().def(body);
    paragraph(label(session.timeline().scene(), body));
    ImGui::TextDisabled("%s, mass %.4g%s", types[static_cast<std::size_t>(def.type)],
                        session.world().mass_properties(body).mass,
                        def.type == BodyType::fixed || def.awake ? "" : ", asleep");
    ImGui::TextDisabled("position %.3f, %.3f   angle %.3f", def.position.x, def.position.y, def.angle);
    ImGui::TextDisabled("velocity %.3f, %.3f   spin %.3f", def.velocity.x, def.velocity.y, def.angular_velocity);
}

void draw_verdict(const char* verdict, bool yes, const std::string& reason, const std::string& change) {
    paragraph(verdict, yes ? good_color : bad_color);
    paragraph(legible(reason, 1000));
    if (!change.empty()) {
        note("To reverse it: " + legible(change, 1000));
    }
}

void draw_explanation(const Session& session, BodyId a, BodyId b) {
    const Scene& scene = session.timeline().scene();
    paragraph(label(scene, a) + " and " + label(scene, b));
    const Explanation whole = session.world().explain(a, b);
    if (whole.pairs.empty()) {
        paragraph(legible(whole.reason, 1000));
        return;
    }
    // One pair of shapes that pushes, or reports, decides for the bodies.
    const auto decisive = [&](bool PairExplanation::*outcome) -> const PairExplanation& {
        const auto pair = std::find_if(whole.pairs.begin(), whole.pairs.end(), std::mem_fn(outcome));
        return pair != whole.pairs.end() ? *pair : whole.pairs.front();
    };
    const PairExplanation& pushing = decisive(&PairExplanation::collides);
    const PairExplanation& reporting = decisive(&PairExplanation::events);
    draw_verdict(whole.collides ? "They collide" : "They do not collide", whole.collides, pushing.reason,
                 pushing.change);
    draw_verdict(whole.events ? "They report events" : "They report no events", whole.events, reporting.events_reason,
                 reporting.events_change);
    if (whole.pairs.size() > 1) {
        note("carom explain lists all " + std::to_string(whole.pairs.size()) + " pairs of shapes.");
    }
}

void draw_selection(const Session& session) {
    std::vector<BodyId> selection = session.options.highlight;
    std::erase_if(selection, [&](BodyId body) { return !session.world().exists(body); });
    if (selection.empty()) {
        note("Click two bodies to ask if they collide, and why.");
        note("Drag a body to move it, or the background to pan. Scroll to zoom.");
    } else if (selection.size() == 1) {
        draw_body(session, selection[0]);
        note("Now click another body.");
    } else {
        draw_explanation(session, selection[0], selection[1]);
    }
}

void draw_times(const Session& session) {
    const Statistics counts = session.world().statistics();
    ImGui::TextDisabled("%zu bodies, %zu awake, %zu contacts solved", counts.bodies, counts.awake_bodies,
                        counts.contacts);
    double total = 0;
    for (const PhaseTime& phase : session.phase_times()) {
        total += phase.milliseconds;
    }
    const auto row = [&](std::string_view name, double milliseconds, double share) {
        ImGui::TextUnformatted(name.data(), name.data() + name.size());
        ImGui::SameLine(130);
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float width = static_cast<float>(share) * (ImGui::GetContentRegionAvail().x - 84);
        ImGui::GetWindowDrawList()->AddRectFilled({corner.x, corner.y + 4}, {corner.x + width, corner.y + 12},
                                                  accent_color);
        ImGui::SameLine(ImGui::GetContentRegionMax().x - 74);
        ImGui::Text("%6.3f ms", milliseconds);
    };
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {8, 3});
    for (const PhaseTime& phase : session.phase_times()) {
        row(phase.name, phase.milliseconds, total > 0 ? phase.milliseconds / total : 0);
    }
    if (total > 0) {
        row("whole step", total, 0);
    }
    ImGui::PopStyleVar();
}

// Newest first. A click on an event goes to its step.
void draw_events(Session& session) {
    const auto& log = session.timeline().log();
    const std::uint64_t now = session.timeline().now();
    const auto past =
        std::partition_point(log.begin(), log.end(), [&](const auto& entry) { return entry.step <= now; });
    if (past == log.begin()) {
        note("None yet. Contacts are listed only for pairs that report, as set by contact_test.");
        return;
    }
    constexpr std::array types{"begin", "separate", "break", "isolated"};
    std::optional<std::uint64_t> chosen;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {8, 3});
    ImGui::BeginChild("log", {0, std::max(ImGui::GetContentRegionAvail().y, 100.0F)});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(past - log.begin()));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const Timeline::LogEntry& entry = *(past - row - 1);
            if (ImGui::Selectable((std::to_string(entry.step) + "##" + std::to_string(row)).c_str())) {
                chosen = entry.step;
            }
            const ImColor& color = entry.type == EventType::begin      ? good_color
                                   : entry.type == EventType::separate ? accent_color
                                                                       : bad_color;
            ImGui::SameLine(52);
            ImGui::TextColored(color, "%s", types[static_cast<std::size_t>(entry.type)]);
            ImGui::SameLine(120);
            ImGui::TextUnformatted(entry.text.c_str());
        }
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
    if (chosen) {
        session.seek(*chosen);
    }
}

void begin_panel(const char* name, ImVec2 corner, ImVec2 size, ImGuiWindowFlags flags = 0) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin(name, nullptr, pinned | flags);
}

}  // namespace

void apply_theme() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowBorderSize = 0;
    style.WindowPadding = {12, 12};
    style.FramePadding = {9, 4};
    style.ItemSpacing = {8, 6};
    style.FrameRounding = 4;
    style.GrabRounding = 3;
    style.ScrollbarSize = 10;
    const auto paint = [&](const ImColor& color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = color;
        }
    };
    paint({226, 232, 240}, {ImGuiCol_Text});
    paint({142, 154, 175}, {ImGuiCol_TextDisabled});
    paint({29, 35, 47}, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg});
    paint({44, 53, 70}, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_PopupBg});
    paint({58, 70, 93}, {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
    paint({68, 83, 111}, {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive});
    paint({58, 104, 166}, {ImGuiCol_SliderGrab});
    paint(accent_color, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive});
}

void draw_panels(Session& session) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const ImVec2 stage{window.x - side_width, window.y - bar_height};
    session.resize(static_cast<int>(stage.x), static_cast<int>(stage.y));

    begin_panel("transport", {0, stage.y}, {window.x, bar_height}, ImGuiWindowFlags_NoScrollbar);
    draw_transport(session);
    ImGui::End();

    begin_panel("side", {stage.x, 0}, {side_width, stage.y});
    if (section("Show")) {
        draw_overlays(session);
    }
    if (section("Explain")) {
        draw_selection(session);
    }
    if (section("Time per step")) {
        draw_times(session);
    }
    if (section("Events")) {
        draw_events(session);
    }
    ImGui::End();

    if (!session.problem().empty()) {
        begin_panel("problem", {12, 12}, {stage.x - 24, 0}, ImGuiWindowFlags_NoInputs);
        paragraph(session.problem(), bad_color);
        ImGui::End();
    }
}

}  // namespace carom::app
