#include "world/contacts/seam_judge.hpp"

#include "geometry/distance.hpp"
#include "world/contacts/contact_view.hpp"
#include "world/contacts/materials.hpp"
#include "world/contacts/placed_hulls.hpp"
#include "world/contacts/supports.hpp"

namespace carom::detail {
namespace {

constexpr float widest_seam = 0.1F;  // In metres.

// In tolerances, from a surface to where a neighbour is looked for.
constexpr float probe_height = 1.5F;

// In thicknesses. It is a little more than a body sinks by when it lands.
constexpr float deepest_burial = 0.75F;

// The cosine within which a push counts as one on a face.
constexpr float nearly_square = 0.99F;

// Whether the part has an edge at that point that faces against `normal`.
bool abuts(const PlacedPart& part, Vec2 point, Vec2 normal, float tolerance) {
    const std::uint32_t edge = edge_facing(part, -normal);
    const Vec2 facing = normal_of(part, edge);
    const Vec2 offset = point - vertex(part, edge);
    return -dot(facing, normal) > same_direction && std::abs(dot(offset, facing) - part.hull.radius) <= tolerance &&
           cross(facing, offset) >= 0 && cross(facing, point - vertex(part, after(part, edge))) <= 0;
}

// Whether the part lies against a surface at that point. The probe allows for a gap, but goes right through a sliver.
bool covers(const PlacedPart& part, Vec2 point, Vec2 normal, float tolerance) {
    const float distance = distance_to(part, point + probe_height * tolerance * normal);
    return distance < 0 ||
           (distance < 2 * tolerance && part.hull.count > 2 && abuts(part, point, normal, 0.02F * tolerance));
}

// The nearest point of the edge that is `margin` from its ends, or else its middle.
Vec2 abreast_of(const PlacedPart& part, std::uint32_t edge, Vec2 point, float margin) {
    const Vec2 normal = normal_of(part, edge);
    const Vec2 tangent = perpendicular(normal);
    const Vec2 start = vertex(part, edge);
    const Vec2 middle = 0.5F * (start + vertex(part, after(part, edge)));
    const float reach = std::max(dot(middle - start, tangent) - margin, 0.0F);
    return middle + std::clamp(dot(point - middle, tangent), -reach, reach) * tangent + part.hull.radius * normal;
}

// How deep they get in each other goes with this. No sweep keeps a mover out of dynamic ground, which may also be
// what lands, on a thin peg.
float sinking_thickness(const State& state, const PlacedPart& ground, const PlacedPart& mover) {
    const Vector<Part>& parts = state.catalog->parts;
    return parts[mover.part].thickness +
           (state.is_dynamic(state.body_of(ground.part)) ? parts[ground.part].thickness : 0);
}

// One corner of the ground, and the parts that meet it.
struct Junction {
    const State& state;
    const PlacedPart& ground;
    const PlacedPart& mover;
    Neighbors neighbors;
    std::uint32_t corner;
    Vec2 point;
    float tolerance;

    template <class Test>
    [[nodiscard]] bool any_neighbor(Test test) const {
        return std::any_of(neighbors.begin(), neighbors.end(), test);
    }

    // Whether another neighbour lies against the part's edge, near the corner.
    [[nodiscard]] bool hides(const PlacedPart& part, std::uint32_t edge) const {
        const Vec2 normal = normal_of(part, edge);
        const Vec2 on_edge = abreast_of(part, edge, point, 3 * tolerance);
        return any_neighbor([&](const PlacedPart& neighbor) {
            // What stands on a floor under a one-way ramp is passing through that.
            const bool is_passed =
                state.is_one_way(neighbor.part) && one_way_blocks(state, neighbor.part, mover.part, normal);
            return neighbor.part != part.part && !is_passed && covers(neighbor, on_edge, normal, tolerance);
        });
    }

    // A corner can push along `normal` only if it is the farthest point of the whole surface that way.
    [[nodiscard]] bool is_overshadowed(Vec2 normal) const {
        return any_neighbor([&](const PlacedPart& neighbor) {
            const Vec2 beyond = farthest(neighbor, normal) - (point + ground.hull.radius * normal);
            const float height = dot(beyond, normal);
            // A little height may be only the neighbour's own copy of this corner, drawn out of place.
            const auto is_elsewhere = [&] {
                return length(beyond) > 3 * tolerance ||
                       farthest_vertex(neighbor, normal) != nearest_vertex(neighbor, point);
            };
            return height > tolerance || (height > 0.01F * tolerance && is_elsewhere());
        });
    }

    // Whether the surface goes on from the corner in that direction.
    [[nodiscard]] bool is_continued(Vec2 direction) const {
        return any_neighbor([&](const PlacedPart& neighbor) {
            return dot(farthest(neighbor, direction) - point, direction) > ground.hull.radius + tolerance;
        });
    }

    // Takes a neighbour's open edge that passes the corner, with all the ground behind it, if that holds the mover off
    // better.
    [[nodiscard]] Seam or_cover(Seam best) const {
        for (const PlacedPart& neighbor : neighbors) {
            for (std::uint32_t edge = 0; edge < neighbor.hull.count && neighbor.hull.count > 1; ++edge) {
                const Vec2 normal = normal_of(neighbor, edge);
                const Vec2 on_edge = vertex(neighbor, edge) + neighbor.hull.radius * normal;
                if (dot(point - on_edge, normal) + ground.hull.radius < -tolerance) {
                    continue;
                }
                const float separation = dot(farthest(mover, -normal) - on_edge, normal);
                // Of two edges that are flush, the ground's own is kept.
                const bool is_flush =
                    best.verdict == Seam::Verdict::use_edge && dot(normal, best.normal) > one_way_cosine;
                if (separation > best.separation + (is_flush ? tolerance : 0) &&
                    dot(farthest(ground, normal) - on_edge, normal) <= tolerance && !hides(neighbor, edge)) {
                    best = {Seam::Verdict::drop, 0, separation, normal};
                }
            }
        }
        return best;
    }

    // A one-way neighbour hides nothing from a body that is passing through it.
    [[nodiscard]] float deepest_plausible() const {
        const bool passable = !state.is_one_way(ground.part) &&
                              any_neighbor([&](const PlacedPart& neighbor) { return state.is_one_way(neighbor.part); });
        return passable ? 2 * tolerance : std::max(1.25F * sinking_thickness(state, ground, mover), 2 * tolerance);
    }

    // Whether the neighbours hide the edge or corner that pushes along `normal`, and what the true surface then is.
    [[nodiscard]] Seam judge_hidden(Vec2 normal) const {
        const std::array<std::uint32_t, 2> edges{before(ground, corner), corner};
        const auto face = std::find_if(edges.begin(), edges.end(), [&](std::uint32_t edge) {
            return dot(normal_of(ground, edge), normal) > same_direction;
        });
        if (face != edges.end() ? !hides(ground, *face) : !is_overshadowed(normal)) {
            return {};
        }

        Seam seam{Seam::Verdict::real, 0, -deepest_plausible()};
        for (const std::uint32_t edge : edges) {
            const float separation = separation_from(ground, edge, mover);
            if (separation > seam.separation && !hides(ground, edge)) {
                seam = {Seam::Verdict::use_edge, edge, separation, normal_of(ground, edge)};
            }
        }
        // Over the brow of a hill it is the neighbour's surface that carries the mover.
        seam = or_cover(seam);
        const bool may_interlock =
            state.is_dynamic(state.body_of(ground.part)) && has_seams(state, state.body_of(mover.part));
        return may_interlock && is_in_notch(normal, seam) ? Seam{} : seam;
    }

    // A body of many parts has corners that stand behind others and are open all the same. They catch only on a mover
    // that has really sunk as deep as the seam would have it, or that pushes from inside the body.
    [[nodiscard]] bool is_in_notch(Vec2 normal, const Seam& seam) const {
        const auto has_sunk = [&](const PlacedPart& neighbor) {
            return separation(neighbor.hull, neighbor.frame, mover.hull, mover.frame).distance <
                   seam.separation + tolerance;
        };
        const std::uint32_t edge = edge_facing(ground, normal);
        return !seam.is_real() && seam.separation < -tolerance &&
               !(dot(normal_of(ground, edge), normal) > nearly_square && hides(ground, edge)) &&
               !any_neighbor(has_sunk);
    }

    // A body lies a little way into a plank, or into the near side of a gap that it spans, so the next corner stands in
    // its path. If that corner is level with what holds the body, its top is the true surface.
    [[nodiscard]] Seam judge_lip(Vec2 normal) const {
        if (ground.hull.count < 3) {
            return {};
        }
        const std::uint32_t other = before(ground, corner);
        const std::uint32_t top =
            dot(normal_of(ground, other) - normal_of(ground, corner), normal) < 0 ? other : corner;
        const float separation = separation_from(ground, top, mover);
        const Vec2 up = normal_of(ground, top);
        const auto is_held = [&] {
            const Vec2 over_top = top == corner ? perpendicular(up) : -perpendicular(up);
            return depth_in_supports(state, ground.part, mover, up) > 0 ||
                   is_held_up_behind(state, ground.part, mover, up, over_top);
        };
        const bool is_lip = std::abs(separation) <= tolerance &&
                            (is_continued(normal) || (mover.hull.count > 1 && is_held())) && !hides(ground, top);
        return is_lip ? Seam{Seam::Verdict::use_edge, top, separation, up} : Seam{};
    }
};

// The parts around a mover that has sunk in, and so can meet a hidden edge anywhere along it. One-way parts do not
// count, since it may be that deep in them only because it is passing through.
struct Burial {
    const State& state;
    const PlacedPart& ground;
    const PlacedPart& mover;
    Neighbors neighbors;
    float tolerance;

    // Whether another part lies against the edge, abreast of that point.
    [[nodiscard]] bool hides_at(const PlacedPart& part, std::uint32_t edge, Vec2 point) const {
        const Vec2 on_edge = abreast_of(part, edge, point, tolerance);
        const auto by = [&](const PlacedPart& other) {
            return other.part != part.part && !state.is_one_way(other.part) &&
                   covers(other, on_edge, normal_of(part, edge), tolerance);
        };
        return std::any_of(neighbors.begin(), neighbors.end(), by) || by(ground);
    }

    // Whether other parts lie against all of the edge that the mover is abreast of.
    [[nodiscard]] bool hides(const PlacedPart& part, std::uint32_t edge) const {
        const Vec2 tangent = perpendicular(normal_of(part, edge));
        const Vec2 from = farthest(mover, -tangent);
        const Vec2 to = farthest(mover, tangent);
        return hides_at(part, edge, from) && hides_at(part, edge, to) && hides_at(part, edge, 0.5F * (from + to));
    }

    // Of the part's open edges that have all the ground behind them, takes any that holds the mover off better.
    void offer_edges(const PlacedPart& part, Seam::Verdict verdict, Seam& best) const {
        for (std::uint32_t edge = 0; edge < part.hull.count && part.hull.count > 1; ++edge) {
            const Vec2 normal = normal_of(part, edge);
            const float separation = separation_from(part, edge, mover);
            if (separation > best.separation &&
                dot(farthest(ground, normal) - vertex(part, edge), normal) <= part.hull.radius + tolerance &&
                !hides(part, edge)) {
                best = {verdict, edge, separation, normal};
            }
        }
    }

    [[nodiscard]] Seam judge(Vec2 normal) const {
        if (!hides(ground, edge_facing(ground, normal))) {
            return {};
        }
        Seam seam{Seam::Verdict::real, 0, -deepest_burial * sinking_thickness(state, ground, mover)};
        offer_edges(ground, Seam::Verdict::use_edge, seam);
        if (!seam.is_real()) {
            return seam;
        }
        for (const PlacedPart& neighbor : neighbors) {
            if (!state.is_one_way(neighbor.part)) {
                offer_edges(neighbor, Seam::Verdict::drop, seam);
            }
        }
        return seam;
    }
};

}  // namespace

// Hand-drawn tiles miss their cells by about a hundredth, so two of them by twice that. A step is real if it is more
// than that, or a good part of the mover's own size.
float seam_tolerance(const State& state, std::uint32_t ground, std::uint32_t mover) {
    const Tolerances& tolerances = state.tolerances();
    const Catalog& catalog = *state.catalog;
    const float size = std::min(2 * catalog.covers[ground].disc.reach,
                                std::max(2 * catalog.parts[ground].thickness, tolerances.meter));
    const float of_ground = std::clamp(0.024F * size, 2 * tolerances.slop, widest_seam * tolerances.meter);
    return std::min(of_ground, std::max(0.5F * catalog.parts[mover].thickness, tolerances.slop));
}

SeamJudge::SeamJudge(const State& state, const PlacedPart& ground, const PlacedPart& mover, const SeamContact& contact)
    : state_(state),
      ground_(ground),
      mover_(mover),
      contact_(contact),
      tolerance_(seam_tolerance(state, ground.part, mover.part)),
      // A body that comes at a slant is that much farther along the edge while there is still a gap.
      is_at_corner_(ground.hull.count > 1 && length(contact.point - vertex(ground, contact.corner)) <=
                                                 tolerance_ + ground.hull.radius + 2 * std::max(contact.gap, 0.0F)) {}

Bounds SeamJudge::near_box() const {
    return box_round(ground_, is_at_corner_ ? vertex(ground_, contact_.corner) : contact_.point, tolerance_);
}

Neighbors SeamJudge::keep_those_at_corner(Neighbors neighbors) const {
    const Vec2 corner = vertex(ground_, contact_.corner);
    const auto is_away = [&](const PlacedPart& part) {
        return distance_to(part, corner) > tolerance_ + ground_.hull.radius;
    };
    return {neighbors.begin(), std::remove_if(neighbors.begin(), neighbors.end(), is_away)};
}

Seam SeamJudge::judge_corner(Neighbors neighbors) const {
    const Junction junction{state_,    ground_, mover_, neighbors, contact_.corner, vertex(ground_, contact_.corner),
                            tolerance_};
    const Seam seam = neighbors.empty() ? Seam{} : junction.judge_hidden(contact_.normal);
    if (seam.verdict == Seam::Verdict::drop || !only_clips_corner()) {
        return seam;
    }
    const Seam lip = junction.judge_lip(seam.is_real() ? contact_.normal : seam.normal);
    return lip.is_real() ? seam : lip;
}

bool SeamJudge::is_buried(Neighbors neighbors) const {
    return may_be_buried() && !neighbors.empty() &&
           Burial{state_, ground_, mover_, neighbors, tolerance_}.hides_at(
               ground_, edge_facing(ground_, contact_.normal), contact_.point);
}

Bounds SeamJudge::burial_box() const {
    return inflated(bounds_of(mover_.hull, mover_.frame), 2 * probe_height * tolerance_);
}

Seam SeamJudge::judge_buried(Neighbors neighbors) const {
    return Burial{state_, ground_, mover_, neighbors, tolerance_}.judge(contact_.normal);
}

}  // namespace carom::detail
