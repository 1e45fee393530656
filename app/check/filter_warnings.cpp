#include <algorithm>
#include <bit>

#include "check/warnings.hpp"
#include "world/query/category_text.hpp"

namespace carom::app {
namespace {

bool accepts(const Kind& a, const Kind& b) { return (a.filter.mask & b.filter.category) != 0; }
bool watches(const Kind& a, const Kind& b) { return (a.filter.contact_test & b.filter.category) != 0; }
bool masks_match(const Kind& a, const Kind& b) { return accepts(a, b) && accepts(b, a); }

// A mask of a few bits was written out on purpose. One of most bits only says "anything else".
bool is_deliberate(Categories mask) { return std::popcount(mask) < 16; }

class FilterChecker {
  public:
    FilterChecker(const Census& census, std::vector<Warning>& warnings) : census_(census), warnings_(warnings) {}

    void check_one_sided_masks(const Kind& a) {
        for (const Kind& b : census_.kinds) {
            const bool either_moves = a.type != BodyType::fixed || b.type != BodyType::fixed;
            if (can_meet(a, b) && either_moves && is_deliberate(a.filter.mask) && accepts(a, b) && !accepts(b, a)) {
                warn("one_sided_mask", mask(a) + " asks for " + b.example + ", but " + mask(b) + " lacks " +
                                           category(a) + ", so they do not collide");
            }
        }
    }

    void check_hits_something(const Kind& a) {
        const auto notices = [&](const Kind& b) { return masks_match(a, b) || reports(a, b); };
        if (!a.grouped_with_others && any_other(a, [](const Kind&) { return true; }) && !any_other(a, notices)) {
            warn("hits_nothing", "a shape of " + a.example +
                                     " can hit nothing: no other shape matches both its category " +
                                     text(a.filter.category) + " and its mask " + text(a.filter.mask));
        }
    }

    void check_contact_test(const Kind& a) {
        if (a.filter.contact_test == 0) {
            return;
        }
        const auto warn_that = [&](const std::string& cause) {
            warn("contact_test_never_matches",
                 a.example + "'s contact_test " + text(a.filter.contact_test) + " can never match: " + cause);
        };
        if (census_.report_when == ReportWhen::colliding) {
            warn_that(R"(report_when is "colliding", which goes by masks alone)");
        } else if (!any_other(a, [&](const Kind& b) { return watches(a, b); })) {
            warn_that("no other body has a shape in such a category");
        } else if (!any_other(a, [&](const Kind& b) { return watches(a, b) && reports(a, b); })) {
            warn_that(R"(report_when is "both", and none of those shapes has )" + category(a) +
                      " in its own contact_test");
        } else if (a.type == BodyType::fixed && !any_other(a, [&](const Kind& b) {
                       return watches(a, b) && reports(a, b) && b.type != BodyType::fixed;
                   })) {
            warn_that("it is static, and so is everything that it watches for");
        }
    }

    // One warning is enough for a group.
    void check_group(std::int32_t group, const std::vector<Kind>& members) {
        for (const Kind& a : members) {
            for (const Kind& b : members) {
                if (const std::string conflict = can_meet(a, b) ? group_conflict(group, a, b) : ""; !conflict.empty()) {
                    warn("group_overrides_masks", "group " + std::to_string(group) + " makes " + a.example + " and " +
                                                      (&a == &b ? "its like" : b.example) + conflict);
                    return;
                }
            }
        }
    }

  private:
    [[nodiscard]] std::string group_conflict(std::int32_t group, const Kind& a, const Kind& b) const {
        if (group > 0) {
            return accepts(a, b) ? "" : " collide, although " + mask(a) + " lacks " + category(b);
        }
        if (masks_match(a, b) && is_deliberate(a.filter.mask)) {
            return " ignore each other, although " + mask(a) + " asks for " + category(b);
        }
        if (watches(a, b) && is_deliberate(a.filter.contact_test)) {
            return " report nothing, although " + a.example + "'s contact_test asks for " + category(b);
        }
        return {};
    }

    [[nodiscard]] bool reports(const Kind& a, const Kind& b) const {
        if (census_.report_when == ReportWhen::colliding) {
            return masks_match(a, b);
        }
        return census_.report_when == ReportWhen::both ? watches(a, b) && watches(b, a)
                                                       : watches(a, b) || watches(b, a);
    }

    template <class Test>
    [[nodiscard]] bool any_other(const Kind& a, Test test) const {
        return std::ranges::any_of(census_.kinds, [&](const Kind& b) { return can_meet(a, b) && test(b); });
    }

    [[nodiscard]] std::string text(Categories bits) const { return detail::category_text(bits, census_.layers); }
    [[nodiscard]] std::string mask(const Kind& kind) const {
        return kind.example + "'s mask " + text(kind.filter.mask);
    }
    [[nodiscard]] std::string category(const Kind& kind) const {
        return kind.example + "'s category " + text(kind.filter.category);
    }

    void warn(std::string_view code, std::string message) {
        if (static_cast<std::size_t>(std::ranges::count(warnings_, code, &Warning::code)) < max_warnings_per_check) {
            warnings_.push_back({code, std::move(message)});
        }
    }

    const Census& census_;
    std::vector<Warning>& warnings_;
};

}  // namespace

void check_filters(const Census& census, std::vector<Warning>& warnings) {
    FilterChecker checker(census, warnings);
    for (const Kind& kind : census.kinds) {
        checker.check_one_sided_masks(kind);
        // These two are claims about all other shapes.
        if (census.complete) {
            checker.check_hits_something(kind);
            checker.check_contact_test(kind);
        }
    }
    for (const auto& [group, members] : census.groups) {
        checker.check_group(group, members);
    }
    if (!census.complete) {
        warnings.push_back(
            {"incomplete", "only the first " + std::to_string(max_kinds) + " different filters were checked"});
    }
}

}  // namespace carom::app
