#include "world/query/explain.hpp"

#include "world/model/ignored.hpp"
#include "world/query/category_text.hpp"

#include <algorithm>
#include <bit>

namespace carom::detail {
namespace {

// One of the two shapes, and what to call it.
struct Subject {
    std::uint32_t shape = 0;
    std::uint32_t body = 0;
    std::string name{};  // The body's alone if it has no other shape.
    std::string body_name{};
    Filter filter{};
};

std::string body_name(const State& state, std::uint32_t body) {
    const String& name = state.catalog->bodies[body].name;
    return name.empty() ? "body " + std::to_string(body) : std::string(name);
}

// All the shapes of the body, or only the one that is given.
Vector<Subject> subjects_of(const State& state, std::uint32_t body, std::uint32_t only = 0) {
    Vector<Subject> subjects;
    std::size_t index = 0;
    for_each_shape(state, body, [&](std::uint32_t shape) {
        const ShapeInfo& info = state.catalog->shapes[shape];
        if (only == 0 || only == shape) {
            Subject subject{shape, body, body_name(state, body), body_name(state, body), info.def.filter};
            if (index > 0 || info.next != 0) {
                subject.name +=
                    info.def.name.empty() ? ".shapes[" + std::to_string(index) + ']' : '.' + std::string(info.def.name);
            }
            subjects.push_back(std::move(subject));
        }
        ++index;
    });
    return subjects;
}

void add_clause(std::string& text, const std::string& clause) {
    if (!clause.empty()) {
        text.append(text.empty() ? "" : ", and ").append(clause);
    }
}

Categories accepted(const Subject& by, const Subject& other) { return by.filter.mask & other.filter.category; }
Categories watched(const Subject& by, const Subject& other) { return by.filter.contact_test & other.filter.category; }

class Explainer {
  public:
    Explainer(const State& state, const PairRules& rules, const Subject& a, const Subject& b)
        : state_(state), rules_(rules), a_(a), b_(b), verdict_(rules.judge(info(a).first_part, info(b).first_part)) {}

    [[nodiscard]] PairExplanation explain() const {
        const bool collides = verdict_.solid() && !is_vetoed();
        return {.shape_a = state_.shape_id(a_.shape),
                .shape_b = state_.shape_id(b_.shape),
                .collides = collides,
                .events = verdict_.reports(),
                .reason = collision_reason(),
                .change = collides ? how_to_filter_out() : how_to_collide(),
                .events_reason = report_reason(),
                .events_change = verdict_.reports() ? how_to_silence() : how_to_report()};
    }

  private:
    [[nodiscard]] const ShapeInfo& info(const Subject& subject) const { return state_.catalog->shapes[subject.shape]; }
    [[nodiscard]] const Node& node(const Subject& subject) const { return state_.nodes[subject.body]; }
    [[nodiscard]] std::int32_t shared_group() const { return a_.filter.group == b_.filter.group ? a_.filter.group : 0; }
    [[nodiscard]] std::string both() const { return a_.name + " and " + b_.name; }
    [[nodiscard]] std::string both_bodies() const { return a_.body_name + " and " + b_.body_name; }

    [[nodiscard]] bool is_vetoed() const {
        const ShapeId first = state_.shape_id(std::min(a_.shape, b_.shape));
        const ShapeId second = state_.shape_id(std::max(a_.shape, b_.shape));
        const std::uint64_t key = shapes_key(first.index, second.index);
        const Touch* const live = find_touch<const Touch>(state_.touches.live, key);
        const Touch* const touch = live != nullptr ? live : state_.touches.resting.find(key);
        return touch != nullptr && touch->a.shape == first && touch->b.shape == second && touch->ignored;
    }

    // Joins what `phrase(one, other)` says of A and of B.
    template <class Phrase>
    [[nodiscard]] std::string each_way(Phrase phrase) const {
        std::string text = phrase(a_, b_);
        add_clause(text, phrase(b_, a_));
        return text;
    }

    [[nodiscard]] std::vector<std::string> layers() const {
        return {state_.catalog->layer_names.begin(), state_.catalog->layer_names.end()};
    }

    [[nodiscard]] std::string listed(Categories bits) const { return category_text(bits, layers()); }

    [[nodiscard]] std::string members(Categories bits) const {
        return std::has_single_bit(bits) ? layer_text(std::countr_zero(bits), layers()) : listed(bits);
    }

    // As in "coin's mask [world] lacks player's category [player]".
    [[nodiscard]] std::string compare(const Subject& one, std::string_view field, Categories bits,
                                      const Subject& other) const {
        return one.name + "'s " + std::string(field) + ' ' + listed(bits) +
               ((bits & other.filter.category) != 0 ? " has " : " lacks ") + other.name + "'s category " +
               listed(other.filter.category);
    }

    // Nothing if the field already has the other's category.
    [[nodiscard]] std::string how_to_include(const Subject& one, std::string_view field, Categories bits,
                                             const Subject& other) const {
        const Categories category = other.filter.category;
        if ((bits & category) != 0) {
            return {};
        }
        if (category == 0) {
            return "give " + other.name + " a category that is also in " + one.name + "'s " + std::string(field);
        }
        return "add " + members(category & (0 - category)) + " to " + one.name + "'s " + std::string(field);
    }

    [[nodiscard]] std::string how_to_exclude(const Subject& one, std::string_view field, Categories bits) const {
        return bits == 0 ? "" : "remove " + members(bits) + " from " + one.name + "'s " + std::string(field);
    }

    [[nodiscard]] std::string joint_name(std::uint32_t joint) const {
        const std::string name(state_.catalog->joints[joint].def.name);
        return name.empty() ? "the joint between " + both_bodies() : "the joint " + name;
    }

    [[nodiscard]] std::string filter_reason() const {
        const std::string group = std::to_string(shared_group());
        switch (verdict_.collision) {
            case CollisionRule::same_body:
                return "both shapes belong to " + a_.body_name + ", and a body ignores itself";
            case CollisionRule::negative_group:
                return both() + " share the negative group " + group + ", whose members ignore each other";
            case CollisionRule::disabled:
                return each_way([&](const Subject& one, const Subject&) {
                    return node(one).enabled ? "" : one.body_name + " is disabled";
                });
            case CollisionRule::both_static:
                return both_bodies() + " are both static";
            case CollisionRule::joined:
                return joint_name(muting_joint(state_, a_.body, b_.body)) + " has collide off";
            case CollisionRule::ignored:
                return both_bodies() + " are set to ignore each other";
            case CollisionRule::positive_group:
                return both() + " share the positive group " + group + ", whose members collide whatever their masks";
            case CollisionRule::masks_differ:
            case CollisionRule::masks_match:
                break;
        }
        return each_way([&](const Subject& one, const Subject& other) {
            return verdict_.passes() || accepted(one, other) == 0 ? compare(one, "mask", one.filter.mask, other) : "";
        });
    }

    [[nodiscard]] bool has_field(const Subject& subject) const { return info(subject).def.rare().field.has_value(); }

    // Empty if neither is a field.
    [[nodiscard]] std::string field_reason() const {
        return each_way([&](const Subject& one, const Subject& other) -> std::string {
            if (!has_field(one)) {
                return {};
            }
            if (!verdict_.passes()) {
                return "so the field " + one.name + " does not act on " + other.name;
            }
            return one.name + " is a field, which is never solid" +
                   (state_.is_dynamic(other.body) ? ", but acts on " + other.name
                                                  : ", and leaves " + other.name + " alone, as it is not dynamic");
        });
    }

    [[nodiscard]] std::string collision_reason() const {
        const std::string of_fields = field_reason();
        if (!verdict_.passes()) {
            return filter_reason() + (of_fields.empty() ? "" : "; " + of_fields);
        }
        if (!of_fields.empty()) {
            return of_fields;
        }
        if (verdict_.sensor) {
            return (info(a_).def.sensor ? a_ : b_).name + " is a sensor, which never pushes";
        }
        if (verdict_.immovable) {
            const auto kind = [&](const Subject& one, const Subject&) {
                return one.body_name + (node(one).type == BodyType::fixed ? " is static" : " is kinematic");
            };
            return each_way(kind) + ", but only a dynamic body can be pushed";
        }
        if (is_vetoed()) {
            return "a begin listener vetoed the contact of " + both() + ", which stands until they part";
        }
        std::string reason = filter_reason();
        for (const Subject* subject : {&a_, &b_}) {
            if (info(*subject).def.rare().one_way) {
                reason +=
                    "; but " + subject->name + " is one-way, so it is solid only to what comes from its one_way side";
            }
            if (const Side side = solid_side(info(*subject)); side != Side::both) {
                reason += "; but " + subject->name + " is a chain that is solid only from its " +
                          (side == Side::left ? "left" : "right");
            }
        }
        return reason;
    }

    // The verdict names only the first obstacle. A change is of use only if it clears them all.
    [[nodiscard]] std::string how_to_end_silence() const {
        std::string text = each_way(
            [&](const Subject& one, const Subject&) { return node(one).enabled ? "" : "enable " + one.body_name; });
        if (a_.body == b_.body) {
            add_clause(text, "put the shapes on different bodies");
        }
        if (shared_group() < 0) {
            add_clause(text, "take " + b_.name + " out of group " + std::to_string(shared_group()));
        }
        for_each_joint(state_, a_.body, [&](std::uint32_t joint, std::uint32_t other) {
            if (other == b_.body && !state_.catalog->joints[joint].def.collide) {
                add_clause(text, "turn collide on for " + joint_name(joint));
            }
        });
        if (is_ignored(*state_.catalog, a_.body, b_.body)) {
            add_clause(text, "stop " + both_bodies() + " ignoring each other");
        }
        return text;
    }

    [[nodiscard]] std::string how_to_match_masks() const {
        return each_way([&](const Subject& one, const Subject& other) {
            return shared_group() > 0 ? "" : how_to_include(one, "mask", one.filter.mask, other);
        });
    }

    [[nodiscard]] std::string how_to_collide() const {
        std::string text = how_to_end_silence();
        add_clause(text, how_to_match_masks());
        add_clause(text, each_way([&](const Subject& one, const Subject&) {
                       const std::string field = has_field(one) ? "remove the field and " : "";
                       return info(one).def.sensor ? field + "turn sensor off for " + one.name : "";
                   }));
        if (verdict_.immovable) {
            add_clause(text, "make " + (node(a_).type == BodyType::fixed ? b_ : a_).body_name + " dynamic");
        }
        if (is_vetoed()) {
            add_clause(text, "let them part, and return true from the next begin");
        }
        return text;
    }

    [[nodiscard]] std::string how_to_filter_out() const {
        if (verdict_.collision == CollisionRule::positive_group) {
            const bool masks_match = accepted(a_, b_) != 0 && accepted(b_, a_) != 0;
            return masks_match ? "put " + both() + " in one negative group instead"
                               : "take " + b_.name + " out of group " + std::to_string(shared_group());
        }
        const bool a_is_less = std::popcount(accepted(a_, b_)) <= std::popcount(accepted(b_, a_));
        return a_is_less ? how_to_exclude(a_, "mask", accepted(a_, b_)) : how_to_exclude(b_, "mask", accepted(b_, a_));
    }

    [[nodiscard]] std::string report_reason() const {
        const ReportWhen when = state_.def.report_when;
        if (verdict_.report == ReportRule::silenced) {
            return filter_reason();
        }
        if (verdict_.report == ReportRule::listener) {
            return "a listener names " + both() + ", and they pass the groups and masks";
        }
        if (when == ReportWhen::colliding) {
            return "report_when is colliding, and " + filter_reason();
        }
        const std::string tests = each_way([&](const Subject& one, const Subject& other) {
            const bool decided = (watched(one, other) != 0) == verdict_.reports();
            return decided ? compare(one, "contact_test", one.filter.contact_test, other) : "";
        });
        if (when == ReportWhen::both) {
            return "report_when is both, and " + tests;
        }
        return tests + (is_named() && !verdict_.reports()
                            ? "; a listener names them, but hears only pairs that pass the masks"
                            : "");
    }

    [[nodiscard]] bool is_named() const { return rules_.is_named(a_.shape, b_.shape); }

    [[nodiscard]] std::string how_to_report() const {
        const auto ask = [&](const Subject& one, const Subject& other) {
            return how_to_include(one, "contact_test", one.filter.contact_test, other);
        };
        std::string text = how_to_end_silence();
        if (node(a_).type == BodyType::fixed && node(b_).type == BodyType::fixed) {
            add_clause(text, "make " + b_.body_name + " kinematic or dynamic");
        }
        if (const ReportWhen when = state_.def.report_when; when == ReportWhen::colliding) {
            add_clause(text, how_to_match_masks());
        } else if (when == ReportWhen::both) {
            add_clause(text, each_way(ask));
        } else if (watched(b_, a_) == 0 && !(is_named() && how_to_match_masks().empty())) {
            add_clause(text, ask(a_, b_));
        }
        return text;
    }

    [[nodiscard]] std::string how_to_silence() const {
        const auto unask = [&](const Subject& one, const Subject& other) {
            return how_to_exclude(one, "contact_test", watched(one, other));
        };
        if (const ReportWhen when = state_.def.report_when; when != ReportWhen::either) {
            return when == ReportWhen::both ? unask(a_, b_) : how_to_filter_out();
        }
        std::string text = each_way(unask);
        if (verdict_.passes() && is_named()) {
            add_clause(text, "remove the listeners that name them");
        }
        return text;
    }

    const State& state_;
    const PairRules& rules_;
    const Subject& a_;
    const Subject& b_;
    Verdict verdict_;
};

std::string overall_reason(const std::vector<PairExplanation>& pairs) {
    for (const PairExplanation& pair : pairs) {
        if (pair.collides) {
            return pair.reason;
        }
    }
    const std::string& first = pairs.front().reason;
    const bool same =
        std::all_of(pairs.begin(), pairs.end(), [&](const PairExplanation& pair) { return pair.reason == first; });
    return same ? first : "no pair of their shapes can push; for one, " + first;
}

}  // namespace

PairExplanation explain(const State& state, const PairRules& rules, ShapeId a, ShapeId b) {
    const auto subject = [&](ShapeId shape) {
        return subjects_of(state, state.catalog->shapes[shape.index].body, shape.index).front();
    };
    return Explainer(state, rules, subject(a), subject(b)).explain();
}

Explanation explain(const State& state, const PairRules& rules, BodyId a, BodyId b) {
    const Vector<Subject> shapes_a = subjects_of(state, a.index);
    const Vector<Subject> shapes_b = subjects_of(state, b.index);
    if (shapes_a.empty() || shapes_b.empty()) {
        return {.reason = body_name(state, shapes_a.empty() ? a.index : b.index) + " has no shapes"};
    }
    Explanation explanation;
    for (const Subject& shape_a : shapes_a) {
        for (const Subject& shape_b : shapes_b) {
            explanation.pairs.push_back(Explainer(state, rules, shape_a, shape_b).explain());
            explanation.collides |= explanation.pairs.back().collides;
            explanation.events |= explanation.pairs.back().events;
        }
    }
    explanation.reason = overall_reason(explanation.pairs);
    return explanation;
}

}  // namespace carom::detail
