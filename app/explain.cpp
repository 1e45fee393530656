#include <algorithm>
#include <limits>
#include <memory>

#include "open_scene.hpp"
#include "scene/json_writer.hpp"
#include "scene/state.hpp"
#include "scene/text.hpp"
#include "terminal.hpp"

namespace carom::app {
namespace {

using scene_file::Layout;

struct ExplainArguments {
    std::string source{};
    std::string a{};
    std::string b{};
    int steps = 0;
    bool json = false;
};

// The world cannot know what a listener will answer, but the scene knows its own.
void apply_on_begin(const Scene& scene, BodyId body, Explanation& explanation) {
    const auto listeners = detail::SceneState::of(scene).stage.listeners();
    const auto listener = listeners.find(body);
    if (listener == listeners.end() || !explanation.collides) {
        return;
    }
    const std::string name = scene.name(body);
    const std::string reason =
        name + (listener->second == scene_file::OnBegin::ignore
                    ? R"('s on_begin is "ignore", which vetoes each contact as it begins)"
                    : R"('s on_begin is "remove_other", which removes a body before it can push)");
    for (PairExplanation& pair : explanation.pairs) {
        if (pair.collides && pair.events) {
            pair.collides = false;
            pair.reason = reason;
            pair.change = "remove " + name + "'s on_begin";
        }
    }
    const auto solid = std::ranges::find(explanation.pairs, true, &PairExplanation::collides);
    explanation.collides = solid != explanation.pairs.end();
    explanation.reason = explanation.collides ? solid->reason : reason;
}

void put_shape(scene_file::JsonWriter& json, const Scene& scene, ShapeId shape) {
    if (const std::string name = scene.name(shape); !name.empty()) {
        json.value(name);
    } else {
        json.value(scene.index(shape));
    }
}

std::string as_json(const Scene& scene, const Explanation& explanation) {
    scene_file::JsonWriter json;
    json.begin_object(Layout::line_each);
    json.key("collides").value(explanation.collides);
    json.key("events").value(explanation.events);
    json.key("reason").value(explanation.reason);
    json.key("pairs").begin_list(Layout::line_each);
    for (const PairExplanation& pair : explanation.pairs) {
        json.begin_object(Layout::line_each);
        put_shape(json.key("shape_a"), scene, pair.shape_a);
        put_shape(json.key("shape_b"), scene, pair.shape_b);
        json.key("collides").value(pair.collides);
        json.key("events").value(pair.events);
        json.key("reason").value(pair.reason);
        json.key("change").value(pair.change);
        json.key("events_reason").value(pair.events_reason);
        json.key("events_change").value(pair.events_change);
        json.end();
    }
    json.end();
    json.end();
    return json.take();
}

std::string pair_text(const PairExplanation& pair) {
    return lay_out({{pair.collides ? "collide:" : "no collision:", printable(pair.reason)},
                    {"  to change:", printable(pair.change)},
                    {pair.events ? "events:" : "no events:", printable(pair.events_reason)},
                    {"  to change:", printable(pair.events_change)}});
}

std::string as_text(const Scene& scene, const ExplainArguments& arguments, const Explanation& explanation) {
    constexpr std::size_t max_pairs = 12;
    std::string text = printable(arguments.a + " and " + arguments.b) +
                       (explanation.collides ? " collide" : " do not collide") +
                       (explanation.events ? ", and report events.\n" : ", and report no events.\n");
    const std::span pairs = explanation.pairs;
    if (pairs.size() <= 1) {
        return text + (pairs.empty() ? lay_out({{printable(explanation.reason)}}) : pair_text(pairs.front()));
    }
    const auto label = [&](ShapeId shape) {
        const std::string name = scene.name(shape);
        return printable(name.empty() ? "shape " + std::to_string(scene.index(shape)) : name);
    };
    for (const PairExplanation& pair : pairs.first(std::min(pairs.size(), max_pairs))) {
        text += '\n' + printable(arguments.a) + "'s " + label(pair.shape_a) + " and " + printable(arguments.b) + "'s " +
                label(pair.shape_b) + '\n' + pair_text(pair);
    }
    if (pairs.size() > max_pairs) {
        text += "\n--json also lists the other " + counted(pairs.size() - max_pairs, "pair") + ".\n";
    }
    return text;
}

int refuse_name(const Scene& scene, const ExplainArguments& arguments, const std::string& name) {
    std::string hint = detail::SceneState::of(scene).stage.suggest_name(name);
    if (const std::optional<std::uint64_t> step = step_that_adds(scene, name)) {
        const std::uint64_t start = scene.world().step_count() - static_cast<std::uint64_t>(arguments.steps);
        hint = " yet; the script adds it, so try --steps " + std::to_string(*step - 1 - start);
    }
    return fail(arguments.source + ": there is no body named " + scene_file::in_quotes(name) + hint);
}

int explain(const ExplainArguments& arguments) {
    constexpr std::size_t max_pairs = 1'000'000;
    Result<Scene> scene = open_scene(arguments.source);
    if (!scene) {
        return fail(scene.error());
    }
    // The answer is for the coming step, so that step's script entries act too.
    for (int step = 0; step <= arguments.steps; ++step) {
        if (const std::optional<Error> error = step < arguments.steps ? scene->step() : scene->run_script()) {
            return fail(arguments.source + ": " + error->message);
        }
    }
    const BodyId a = scene->find_body(arguments.a);
    const BodyId b = scene->find_body(arguments.b);
    if (!a || !b) {
        return refuse_name(*scene, arguments, a ? arguments.b : arguments.a);
    }
    if (scene->world().shapes(a).size() * scene->world().shapes(b).size() > max_pairs) {
        return fail(arguments.source + ": these bodies have more pairs of shapes than the limit of " +
                    std::to_string(max_pairs));
    }
    Explanation explanation = scene->world().explain(a, b);
    apply_on_begin(*scene, a, explanation);
    apply_on_begin(*scene, b, explanation);
    print(arguments.json ? as_json(*scene, explanation) : as_text(*scene, arguments, explanation));
    return exit_success;
}

}  // namespace

Verb explain_verb() {
    const auto arguments = std::make_shared<ExplainArguments>();
    return {.name = "explain",
            .summary = "Say why two bodies collide and report, or do not",
            .options = {scene_argument(arguments->source),
                        {.names = "A", .target = &arguments->a, .help = "A body's name", .required = true},
                        {.names = "B", .target = &arguments->b, .help = "Another body's name", .required = true},
                        {.names = "--steps",
                         .target = &arguments->steps,
                         .help = "Take this many steps first (0)",
                         .value_name = "N",
                         .range = Range{0, std::numeric_limits<int>::max() - 1}},
                        {.names = "--json", .target = &arguments->json, .help = "Print as JSON"}},
            .footer = "Example:\n  carom explain masks ghost1 ghost2",
            .run = [arguments] { return explain(*arguments); }};
}

}  // namespace carom::app
